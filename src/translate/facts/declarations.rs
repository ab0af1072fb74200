//! Which of the toolkit's names a file uses, and which it declares for itself.

use rustc_hash::FxHashMap;

use super::{Fact, Facts};
use crate::names::{Library, NameKind, Vocabulary, Word};
use crate::syntax::{Declared, Role, Scope, Syntax, TokenId, Tokens};
use crate::translate::Analysis;
use crate::translate::guards::State;

/// A global name that is the project's own only if the toolkit's header doesn't declare it too.
#[derive(Clone, Debug)]
pub struct Overload {
    pub word: Word,
    pub library: Library,
    /// It only repeats the toolkit's declaration, to spare an include.
    pub is_restated: bool,
    /// No toolkit header can stand beside it, so it is part of a copy of one.
    pub is_enumerator: bool,
}

/// Where the file's local names can be seen.
#[derive(Debug, Default)]
pub struct Locals(FxHashMap<Word, Vec<Tokens>>);

impl Locals {
    pub fn hides(&self, word: Word, token: TokenId) -> bool {
        let Some(reaches) = self.0.get(&word) else { return false };
        let before = &reaches[..reaches.partition_point(|reach| reach.first <= token)];
        before.last().is_some_and(|reach| reach.contains(token))
    }

    fn add(&mut self, word: Word, reach: Tokens) {
        if !self.hides(word, reach.first) {
            self.0.entry(word).or_default().push(reach);
        }
    }
}

impl Facts {
    pub(super) fn read_names(&mut self, analysis: &Analysis) -> Locals {
        let syntax = &analysis.syntax;
        let mut locals = Locals::default();
        let (mut is_cuda, mut is_hip) = (false, false);
        for &token in &syntax.marks.watched {
            let entry = syntax.entry(token);
            if let Some(name) = entry
                .name()
                .filter(|name| matches!(name.library, Library::Half | Library::Bf16) && name.kind != NameKind::Function)
            {
                let is_type = name.cuda != "half"
                    || syntax.is_name(syntax.next(token))
                    || syntax.is_any(syntax.next(token), &["*", ">", "&"]);
                self.shared.extend(is_type.then_some(Fact::Names(name.library)));
            }
            if entry.text == Vocabulary::CUDNN
                && syntax.may_declare(token)
                && matches!(syntax.role(token), Role::Declares(_))
            {
                self.shared.insert(Fact::OwnsCudnnName(syntax.text(token).into_owned()));
            }
            if entry.cuda.is_none() && entry.helpers.is_empty() && !entry.is_ownable {
                is_hip |= entry.hip.is_some();
                continue;
            }
            let state = analysis.guards.state(syntax, token);
            let role = if syntax.may_declare(token) {
                syntax.role(token)
            } else {
                Role::Use
            };
            if let Role::Declares(declared) = role {
                self.declare(syntax, token, declared, state, &mut locals);
            } else if entry.cuda.is_some_and(|name| !name.is_kept()) && state.is_live() {
                is_cuda = true;
                if syntax.is(syntax.next(token), ";") && syntax.is(syntax.statement(token).first, "using") {
                    self.shared.insert(Fact::Exports(syntax.word(token)));
                }
            }
        }
        self.shared.extend(
            [is_cuda.then_some(Fact::IsCuda), is_hip.then_some(Fact::IsHip)]
                .into_iter()
                .flatten(),
        );
        locals
    }

    fn declare(&mut self, syntax: &Syntax, token: TokenId, declared: Declared, state: State, locals: &mut Locals) {
        let (word, entry) = (syntax.word(token), syntax.entry(token));
        let in_brackets = syntax.is(syntax.parent(token), "(") && declared == Declared::Variable;
        let is_local = in_brackets || syntax.function_body(token).is_some() || syntax.is_in_macro(token);
        if is_local && declared != Declared::Macro {
            return locals.add(word, syntax.reach_of_local(token));
        }
        if !state.is_live() {
            return;
        }
        let owner = syntax
            .qualifier(token)
            .filter(|&scope| scope != token)
            .or_else(|| owner(syntax, token));
        let owner = owner
            .filter(|_| declared != Declared::Macro)
            .map(|owner| syntax.text(owner).into_owned());
        let is_shim = declared == Declared::Macro && is_shim(syntax, token, state);
        if is_shim {
            self.shared.insert(Fact::HasShims);
        }
        if declared == Declared::Macro {
            self.shared.insert(Fact::Defines(word));
        }
        let is_function = matches!(declared, Declared::Function | Declared::Prototype);
        let library = match entry.cuda {
            Some(name) if name.hip.is_some() || is_function && !entry.helpers.is_empty() => Some(name.library),
            _ if declared == Declared::Namespace => Library::from_key(&entry.text),
            _ => None,
        };
        match library {
            Some(library) if owner.is_none() && !is_shim => {
                let (is_restated, is_enumerator) = (
                    restates_toolkit(syntax, token, declared),
                    declared == Declared::Enumerator,
                );
                self.overloads.push(Overload {
                    word,
                    library,
                    is_restated,
                    is_enumerator,
                });
            }
            _ => {
                self.shared.insert(Fact::Owns { word, owner });
            }
        }
    }
}

/// The name of the class, namespace or scoped enum that a declaration stands in.
fn owner(syntax: &Syntax, token: TokenId) -> Option<TokenId> {
    syntax.braces(token).find_map(|open| {
        let scope = syntax.scope_of_brace(open);
        let keyword = syntax
            .head(open)
            .find(|&at| syntax.is_any(at, &["namespace", "class", "struct", "union"]));
        let is_named_scope = matches!(scope, Scope::Namespace | Scope::Class | Scope::Enum);
        let head = syntax
            .following(keyword.filter(|_| is_named_scope)?)
            .take_while(|&at| at < open && !syntax.is_any(at, &[":", "<"]));
        head.filter(|&at| syntax.is_name(at)).last().or(keyword)
    })
}

fn is_shim(syntax: &Syntax, name: TokenId, state: State) -> bool {
    let body = syntax.directive(name).and_then(|directive| directive.body);
    let names_hip = body.is_some_and(|body| {
        syntax
            .watched_in(body)
            .iter()
            .any(|&token| syntax.entry(token).hip.is_some())
    });
    syntax.entry(name).cuda.is_some() && (state.is_amd_only || names_hip)
}

/// `typedef struct CUstream_st* cudaStream_t;` and `cudaError_t cudaFree(void*);` spare an include.
fn restates_toolkit(syntax: &Syntax, token: TokenId, declared: Declared) -> bool {
    let is_toolkit_type = |other: TokenId| {
        let is_type = syntax.entry(other).cuda.is_some_and(|name| match declared {
            Declared::Type => name.kind == NameKind::Tag,
            _ => matches!(name.cuda, "cudaError_t" | "cudaError" | "CUresult"),
        });
        is_type && !syntax.is(syntax.next(other), "{") && syntax.bytes(other) != syntax.bytes(token)
    };
    let before = || syntax.watched_in(Tokens::new(syntax.statement(token).first, token));
    matches!(declared, Declared::Type | Declared::Prototype) && before().iter().any(|&other| is_toolkit_type(other))
}
