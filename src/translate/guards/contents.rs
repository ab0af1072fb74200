//! What a branch holds, as far as it decides whether an AMD build should take it.

use rustc_hash::FxHashSet;

use super::{Macro, Tests};
use crate::diagnostic::Rule;
use crate::names::{Header, Port};
use crate::syntax::{BranchId, Declared, DirectiveKind, Kind, Place, Role, Scope, Syntax, TokenId};
use crate::translate::ptx::{self, Asm};
use crate::translate::rules::{namespaces, vectors};

#[derive(Clone, Copy, Debug, Default)]
pub struct Contents {
    /// Statements or declarations, or includes.
    pub has_code: bool,
    pub has_macros: bool,
    /// Nothing but `assert(0)`, a trap or the like.
    pub only_fails: bool,
    /// `#error`, or something that ROCm lacks.
    pub is_unportable: bool,
    /// A stand-in for something that ROCm has.
    pub is_polyfill: bool,
    /// PTX, for all of which there is an equivalent.
    pub has_known_ptx: bool,
    pub needs_rocm_7: bool,
    /// `__device__` as a macro's body or on its own.
    pub has_qualifiers: bool,
    /// Kernels, device functions or launches.
    pub has_gpu_code: bool,
    pub uses_toolkit: bool,
}

pub struct Reader<'a> {
    syntax: &'a Syntax,
    tests: &'a [Tests<'a>],
    /// The file's functions and macros that hold PTX with no equivalent, and the macros that switch it on.
    tainted: FxHashSet<&'a [u8]>,
}

impl<'a> Reader<'a> {
    pub fn new(syntax: &'a Syntax, tests: &'a [Tests<'a>]) -> Self {
        let is_stuck = |&token: &TokenId| Asm::at(syntax, token).is_some_and(|asm| !asm.has_equivalent());
        // A function with a guard inside it has a fallback of its own.
        let holder = |token: TokenId| match syntax.directive(token) {
            Some(directive) => Some(directive.tokens.first + 2),
            None => syntax
                .function_body(token)
                .filter(|&body| syntax.branch(body) == syntax.branch(token))
                .and_then(|body| syntax.function_name(body)),
        };
        let feature = |token: TokenId| {
            let branch = syntax.branch(token)?;
            let test = &tests[syntax.outline.branches[branch].conditional];
            test.feature()
                .filter(|_| test.branches[0] == branch && !test.mentions(|_| true))
        };
        let stuck = syntax.occurrences_of(ptx::WORDS).filter(is_stuck);
        let tainted = stuck
            .flat_map(|token| [holder(token).map(|name| syntax.bytes(name)), feature(token)])
            .flatten()
            .collect();
        Self { syntax, tests, tainted }
    }

    /// Nested conditionals on CUDA's macros are left out, since each makes its own choice.
    pub fn read(&self, branch: BranchId) -> Contents {
        let syntax = self.syntax;
        let mut contents = Contents::default();
        let Some(body) = syntax.branch_body(branch) else {
            return contents;
        };
        let (mut token, mut code_tokens, mut fails, mut has_block) = (body.first, 0, false, false);
        while token <= body.last {
            if let Some(directive) = syntax
                .directive(token)
                .filter(|directive| directive.tokens.first == token)
            {
                let nested = directive
                    .conditional
                    .filter(|&id| self.tests[id].mentions(Macro::is_cuda) || self.tests[id].knows_hip);
                if let Some(id) = nested {
                    contents.has_code = true;
                    token = syntax.outline.conditionals[id].tokens.last + 1;
                    continue;
                }
                contents.has_macros |= directive.kind == DirectiveKind::Define;
                contents.has_code |= directive.kind == DirectiveKind::Include;
                contents.is_unportable |=
                    directive.kind == DirectiveKind::Error && syntax.branch(token) == Some(branch);
            }
            if syntax.place(token) == Place::Code {
                code_tokens += 1;
                has_block |= syntax.is_any(token, &["{", ";"]);
                fails |= is_failure(syntax, token);
            }
            self.note(token, &mut contents);
            token += 1;
        }
        contents.has_code |= code_tokens > 0;
        contents.only_fails = fails && code_tokens < 32;
        contents.has_qualifiers |= contents.has_gpu_code && !has_block;
        contents
    }

    fn note(&self, token: TokenId, contents: &mut Contents) {
        let syntax = self.syntax;
        match syntax.kind(token) {
            Kind::LaunchOpen => contents.has_gpu_code = true,
            Kind::HeaderName => {
                let port = Header::find(syntax.text(token).trim_matches(['"', '<', '>'])).map(|header| header.port);
                contents.uses_toolkit |= port.is_some();
                contents.is_unportable |= matches!(port, Some(Port::Reported(_)));
            }
            Kind::Identifier => {
                contents.is_unportable |= !self.tainted.is_empty() && self.tainted.contains(syntax.bytes(token));
                if !syntax.entry(token).text.is_empty()
                    && syntax
                        .directive(token)
                        .is_none_or(|directive| directive.conditional.is_none())
                {
                    self.note_word(token, contents);
                }
            }
            _ => {}
        }
    }

    fn note_word(&self, token: TokenId, contents: &mut Contents) {
        let syntax = self.syntax;
        let entry = syntax.entry(token);
        let is_builtin = entry.cuda.is_some()
            || entry.helper.is_some()
            || entry.hip.is_some()
            || entry.is_keyword && entry.text.starts_with("__");
        if (is_builtin || vectors::elements(&entry.text).is_some() || entry.text == "dim3") && syntax.may_declare(token)
        {
            let is_definition = matches!(
                syntax.role(token),
                Role::Declares(Declared::Function | Declared::Macro | Declared::Type)
            );
            if is_definition && syntax.scope(token) == Scope::File || syntax.place(token) == Place::Head {
                contents.is_polyfill = true;
                return;
            }
        }
        match &*entry.text {
            "__device__" if syntax.is_in_macro(token) => contents.has_qualifiers = true,
            "__device__" | "__global__" => contents.has_gpu_code = true,
            word if ptx::WORDS.contains(&word) => match Asm::at(syntax, token) {
                Some(asm) if asm.has_equivalent() => contents.has_known_ptx = true,
                Some(_) => contents.is_unportable = true,
                None => {}
            },
            _ => {
                contents.is_unportable |=
                    matches!(namespaces::unported(syntax, token), Some(Rule::Wmma | Rule::Libcudacxx))
            }
        }
        if let Some(name) = entry.name().filter(|_| entry.helpers.is_empty()) {
            contents.uses_toolkit = true;
            contents.needs_rocm_7 |= name.needs_rocm_7;
            contents.is_unportable |= name.hip.is_none() && !syntax.is(syntax.previous(token), "case");
        }
    }
}

fn is_failure(syntax: &Syntax, token: TokenId) -> bool {
    let first_argument = || syntax.next(token).and_then(|open| syntax.next(open));
    match syntax.bytes(token) {
        b"__trap" | b"__builtin_trap" | b"abort" | b"throw" | b"\"trap;\"" => true,
        name => name.to_ascii_lowercase().ends_with(b"assert") && syntax.is_any(first_argument(), &["0", "false", "!"]),
    }
}
