//! What a file tells the other files of its program.

use bstr::ByteSlice;
use rustc_hash::{FxHashMap, FxHashSet};

use super::guards::State;
use super::rules::{launches, merged_names, pasted_names, strings, torch, vectors, warps};
use super::{Analysis, Program, preamble};
use crate::config::{Language, Options};
use crate::names::compat::{self, Part, Parts};
use crate::names::{Header, Libraries, Library, NameKind, Port, Vocabulary, Word};
use crate::syntax::{Declared, DirectiveKind, Kind, Role, Scope, Syntax, TokenId, Tokens};

/// The words that make a file GPU code.
pub const WORDS: &[&str] = &["__global__", "__device__", "__host__", "__shared__", "__constant__", "__managed__"];

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Fact {
    /// Some of the code that an AMD build compiles is CUDA, or was translated from it.
    IsCuda,
    IsHip,
    /// It has a `.cu` file with nothing of HIP's in it. Its headers may have been ported before it.
    HasPlainCuFile,
    /// A C compiler reads it.
    IsC,
    /// It includes HIP's headers for AMD builds only.
    ChoosesVendor,
    /// It has `#define cudaMalloc hipMalloc` or the like.
    HasShims,
    /// It has code for AMD that minds the width of a wave.
    KnowsWaves,
    /// It passes a 32-bit mask to a warp function.
    HasNarrowMasks,
    /// A header of this library is included, in either spelling.
    Uses(Library),
    /// NVIDIA's header of this library is included.
    Sees(Library),
    /// This header of ROCm's or C's is included, or will be.
    Includes(&'static str),
    /// The project declares this name: globally, or in the class or namespace called `owner`.
    Owns {
        word: Word,
        owner: Option<String>,
    },
    /// The project has its own copy of this library's header, and all of the library's names are that copy's.
    OwnsLibrary(Library),
    /// Without this macro of the project's, it includes NVIDIA's headers.
    NeedsSwitch(String),
    /// Defining this macro gives a function two definitions, since their types merge in HIP.
    Merges {
        switch: String,
        function: String,
    },
    /// The project defines this name as a macro.
    Defines(Word),
    /// The project declares this name, which looks like cuDNN's.
    OwnsCudnnName(String),
    /// It names a type or function of this library. Only the small floats are tracked.
    Names(Library),
    /// A `using` declaration gives this name of the toolkit's a second qualifier.
    Exports(Word),
    /// A variable, field or parameter that holds a device's properties.
    Properties(String),
    /// Another name for a vector type, with its number of elements.
    VectorAlias(String, usize),
    /// A kernel, with each parameter's type if it is a plain scalar.
    Kernel(String, Vec<Option<String>>),
}

#[derive(Clone, Debug)]
pub struct Include {
    pub token: TokenId,
    /// Without its quotes or angle brackets.
    pub path: Vec<u8>,
    pub is_angled: bool,
    /// The toolkit's header of that name, though the project may have its own.
    pub header: Option<&'static Header>,
    /// An AMD build may compile it.
    pub is_live: bool,
    /// Every AMD build compiles it.
    pub is_certain: bool,
    /// It stands in a function, a class or a namespace, where the included file can include nothing.
    pub is_nested: bool,
    /// It is a macro's string, which may be included somewhere.
    pub is_string: bool,
    /// The path can't be edited: it is a macro's string, or the tool is switched off there.
    pub is_fixed: bool,
}

impl Include {
    pub fn text(&self) -> &str {
        self.path.to_str().unwrap_or_default()
    }

    pub fn is_compat(&self) -> bool {
        matches!(self.path.strip_suffix(compat::FILE_NAME.as_bytes()), Some([] | [.., b'/']))
    }

    /// The header that an AMD build includes here, if the path is not the project's own.
    pub fn hip_header(&self) -> &str {
        match self.header.map(|header| header.port) {
            Some(Port::Becomes(header)) => header,
            _ => self.text(),
        }
    }
}

/// A global name that is the project's own only if the toolkit's header doesn't declare it too.
#[derive(Clone, Debug)]
struct Overload {
    word: Word,
    library: Library,
    /// It only repeats the toolkit's declaration, to spare an include.
    is_restated: bool,
    /// No toolkit header can stand beside it, so it is part of a copy of one.
    is_enumerator: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Facts {
    pub includes: Vec<Include>,
    /// Whether it has kernels or device functions that every build sees.
    pub has_gpu_code: bool,
    /// Whether it has anything to translate or report, whatever includes it.
    pub is_of_interest: bool,
    /// Whether a rule watches any word in it.
    pub has_watched_words: bool,
    /// Whether it has words that matter in a CUDA program's host files too.
    pub has_host_concerns: bool,
    /// The first token that needs the runtime's header.
    pub first_runtime_use: Option<TokenId>,
    /// Whether it includes the runtime's header once it is translated.
    pub is_self_sufficient: bool,
    /// The parts of the compatibility header that it already asks for.
    pub requested: Parts,
    /// Macros that build a name of CUDA's with `##`.
    pub pasting_macros: Vec<String>,
    shared: FxHashSet<Fact>,
    overloads: Vec<Overload>,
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
    pub(super) fn gather(analysis: &mut Analysis, options: &Options) -> Self {
        let mut facts = Self::default();
        facts.read_directives(analysis);
        let is_plain = options.torch.is_none() || options.compat;
        if is_plain {
            analysis.locals = facts.read_names(analysis);
            facts.shared.extend(warps::facts(analysis));
            facts.shared.extend(vectors::facts(&analysis.syntax));
            facts.shared.extend(
                analysis.guards.switches.iter().map(|&name| Fact::NeedsSwitch(analysis.syntax.text(name).into_owned())),
            );
            facts.shared.extend(merged_names::facts(analysis));
            facts.pasting_macros = pasted_names::macros(&analysis.syntax);
        }
        let syntax = &analysis.syntax;
        if options.static_casts {
            facts.shared.extend(launches::facts(syntax));
        }
        let gpu_tokens = || syntax.occurrences_of(WORDS).chain(syntax.marks.launches.iter().copied());
        facts.has_gpu_code = analysis.language.is_gpu()
            || gpu_tokens()
                .any(|token| analysis.guards.state(syntax, token).is_unconditional && !syntax.is_in_macro(token));
        let ported = || facts.includes.iter().filter(|include| Header::libraries_of_hip(include.text()).is_some());
        let is_plain_cu =
            analysis.language == Language::Cuda && !facts.shared.contains(&Fact::IsHip) && ported().next().is_none();
        let chooses = ported().any(|include| analysis.guards.state(syntax, include.token).is_amd_only);
        facts.shared.extend(
            [
                is_plain_cu.then_some(Fact::HasPlainCuFile),
                chooses.then_some(Fact::ChoosesVendor),
                (analysis.language == Language::C).then_some(Fact::IsC),
            ]
            .into_iter()
            .flatten(),
        );
        facts.first_runtime_use = preamble::runtime_uses(analysis).next();
        facts.is_self_sufficient = facts.has_gpu_code && preamble::is_self_sufficient(analysis);
        facts.has_watched_words = !syntax.marks.watched.is_empty();
        let is_concern = |word: &str| {
            matches!(word, "register" | "dim3" | "warpSize" | "major" | "half" | "half2")
                || vectors::elements(word).is_some()
        };
        facts.has_host_concerns = syntax.marks.watched.iter().any(|&token| is_concern(&syntax.entry(token).text));
        facts.is_of_interest |= facts.has_gpu_code
            || gpu_tokens().next().is_some()
            || options.torch.is_some() && facts.includes.iter().any(|include| torch::may_change(include.text()))
            || syntax.occurrences_of(&["__syncthreads"]).next().is_some()
            || analysis.guards.has_work()
            || !facts.pasting_macros.is_empty()
            || !analysis.opt_outs.mistakes.is_empty()
            || syntax.marks.watched.iter().any(|&token| syntax.entry(token).is_telling)
            || strings::suspects(syntax).next().is_some();
        facts
    }

    /// The facts to share, once it is known which includes are the project's own files.
    pub fn shared(&self, is_own: impl Fn(usize) -> bool) -> Vec<Fact> {
        let mut facts: Vec<_> = self.shared.iter().cloned().collect();
        let libraries =
            |libraries: Libraries| Library::ALL.iter().copied().filter(move |&library| libraries.has(library));
        if self.has_gpu_code {
            facts.extend(libraries(Libraries::IMPLICIT).map(Fact::Sees));
        }
        for (_, include) in
            self.includes.iter().enumerate().filter(|(index, include)| include.is_compat() || !is_own(*index))
        {
            if let Some(header) = include.header {
                facts
                    .extend(libraries(header.libraries).flat_map(|library| [Fact::Sees(library), Fact::Uses(library)]));
                facts.extend(include.is_live.then_some(Fact::IsCuda));
            } else if let Some(ported) = Header::libraries_of_hip(include.text()) {
                facts.extend(libraries(ported).map(Fact::Uses).chain([Fact::IsHip]));
            } else if include.is_compat() {
                facts.push(Fact::IsCuda);
            }
            facts.extend(
                super::rules::implicit_headers::known(include.hip_header())
                    .filter(|_| include.is_live)
                    .map(Fact::Includes),
            );
        }
        facts
    }

    /// The global names that are the project's own, given which of the toolkit's headers it sees.
    pub fn owned<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = Fact> + 'a {
        let own = self.overloads.iter().filter(|own| !own.is_restated && !program.sees_toolkit(own.library));
        own.map(|own| match own.is_enumerator {
            true => Fact::OwnsLibrary(own.library),
            false => Fact::Owns { word: own.word, owner: None },
        })
    }

    fn read_directives(&mut self, analysis: &Analysis) {
        let syntax = &analysis.syntax;
        for directive in &syntax.outline.directives {
            let tokens = directive.tokens;
            if directive.kind == DirectiveKind::Define {
                self.requested.extend(Part::from_request(&syntax.text(tokens.first + 2)));
            }
            // `#define KERNELS "kernels.cuh"` may be included, and a string never changes.
            let is_string = |body: Tokens| {
                body.single()
                    .is_some_and(|only| syntax.bytes(only).starts_with(b"\"") && syntax.kind(only) == Kind::String)
            };
            let is_macro = directive.kind == DirectiveKind::Define && directive.body.is_some_and(is_string);
            let paths = tokens
                .iter()
                .filter(|&token| syntax.kind(token) == Kind::HeaderName || is_macro && token == tokens.last);
            for token in paths {
                let (text, state) = (syntax.bytes(token), analysis.guards.state(syntax, token));
                let is_included = directive.kind == DirectiveKind::Include;
                let path = &text[1..text.len() - 1];
                let include = Include {
                    token,
                    path: path.to_vec(),
                    header: path.to_str().ok().and_then(Header::find),
                    is_angled: text.starts_with(b"<"),
                    is_live: is_included && state.is_live(),
                    is_certain: is_included && state.is_certain,
                    is_nested: syntax.parent(tokens.first).is_some(),
                    is_string: is_macro,
                    is_fixed: is_macro || analysis.opt_outs.is_off(syntax.span(token).start()),
                };
                if !is_macro || include.path.contains(&b'.') && include.header.is_none() {
                    self.is_of_interest |= include.header.is_some() || include.is_compat();
                    self.includes.push(include);
                }
            }
        }
    }

    fn read_names(&mut self, analysis: &Analysis) -> Locals {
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
            let role = if syntax.may_declare(token) { syntax.role(token) } else { Role::Use };
            if let Role::Declares(declared) = role {
                self.declare(syntax, token, declared, state, &mut locals);
            } else if entry.cuda.is_some_and(|name| !name.is_kept()) && state.is_live() {
                is_cuda = true;
                if syntax.is(syntax.next(token), ";") && syntax.is(syntax.statement(token).first, "using") {
                    self.shared.insert(Fact::Exports(syntax.word(token)));
                }
            }
        }
        self.shared.extend([is_cuda.then_some(Fact::IsCuda), is_hip.then_some(Fact::IsHip)].into_iter().flatten());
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
        let owner = syntax.qualifier(token).filter(|&scope| scope != token).or_else(|| owner(syntax, token));
        let owner = owner.filter(|_| declared != Declared::Macro).map(|owner| syntax.text(owner).into_owned());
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
                let (is_restated, is_enumerator) =
                    (restates_toolkit(syntax, token, declared), declared == Declared::Enumerator);
                self.overloads.push(Overload { word, library, is_restated, is_enumerator });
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
        let keyword = syntax.head(open).find(|&at| syntax.is_any(at, &["namespace", "class", "struct", "union"]));
        let is_named_scope = matches!(scope, Scope::Namespace | Scope::Class | Scope::Enum);
        let head = syntax
            .following(keyword.filter(|_| is_named_scope)?)
            .take_while(|&at| at < open && !syntax.is_any(at, &[":", "<"]));
        head.filter(|&at| syntax.is_name(at)).last().or(keyword)
    })
}

fn is_shim(syntax: &Syntax, name: TokenId, state: State) -> bool {
    let body = syntax.directive(name).and_then(|directive| directive.body);
    let names_hip =
        body.is_some_and(|body| syntax.watched_in(body).iter().any(|&token| syntax.entry(token).hip.is_some()));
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
