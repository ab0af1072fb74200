//! Which of the toolkit's names a file uses, and which it declares for itself.

use rustc_hash::FxHashSet;

use super::handles;
use crate::names::compat::Part;
use crate::names::{Entry, Library, NameKind, Word, absent_members, vector_size};
use crate::semantic::{Binding, Declared, Fact, File, Program, ptx};
use crate::syntax::{Node, Place, TokenId};

/// How many of a word's declarations in one file are set apart from its uses.
const MAX_BINDINGS: usize = 64;
/// The macros that take operators and conversions away from HIP's half types.
pub const HALF_SWITCHES: &[&str] = &["__HIP_NO_HALF_CONVERSIONS__", "__HIP_NO_HALF_OPERATORS__"];
pub const ATOMIC_TYPES: &[&str] = &["atomic", "atomic_ref"];
const EARLY_LAUNCH: &str = "cudaLaunchAttributeProgrammaticStreamSerialization";

/// A global name that is the project's own only if the toolkit's header doesn't declare it too.
#[derive(Clone, Debug)]
struct Overload {
    word: Word,
    library: Library,
    /// No toolkit header can stand beside it, so it is part of a copy of one.
    is_enumerator: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Names {
    pub facts: FxHashSet<Fact>,
    /// The first macro that gives a toolkit name a meaning for AMD.
    pub shim: Option<TokenId>,
    /// The names of CUDA's that every build compiles and that HIP lacks under that spelling, each at its first use.
    pub unconditional: Vec<(Word, TokenId)>,
    /// Whether every build compiles one of HIP's names.
    pub needs_hip: bool,
    overloads: Vec<Overload>,
}

impl Names {
    pub fn read(file: &mut File) -> Self {
        let (mut names, mut declared, mut doubtful) = (Self::default(), FxHashSet::default(), Vec::new());
        let syntax = &file.syntax;
        for (word, tokens) in syntax.index.words() {
            let entry = syntax.entry(tokens[0]);
            let declarers = tokens
                .iter()
                .filter(|&&token| !entry.is_keyword && syntax.may_declare(token));
            let bindings: Vec<_> = declarers
                .filter_map(|&token| Binding::at_token(syntax, token))
                .collect();
            declared.extend((!bindings.is_empty()).then_some(word));
            for &binding in bindings.iter().filter(|&&binding| !file.is_local(binding)) {
                let state = file.state(binding.name.first_token());
                if state.is_live() {
                    names.declare(file, binding);
                } else if state.is_for_cpu() {
                    names.facts.insert(Fact::StandsIn(word));
                    names
                        .facts
                        .extend(vector_size(&entry.text).map(|_| Fact::StandsInForVectors));
                }
            }
            if entry.is_renamed() || entry.helper_in(Part::Warp).is_some() {
                names
                    .facts
                    .extend(bindings.iter().flat_map(|&binding| file.facts_for_macros(binding)));
                let is_unread = |token: &&TokenId| syntax.may_declare_past_limit(**token);
                doubtful.extend(tokens.iter().find(is_unread).map(|&token| (word, token)));
            }
            // Where a word is the name of a local or a member, it says nothing about the program.
            let own = bindings
                .iter()
                .take(MAX_BINDINGS)
                .filter(|binding| binding.kind != Declared::Using);
            let reach = |binding: &Binding| {
                if file.is_global(*binding) {
                    binding.name.tokens()
                } else {
                    binding.reach()
                }
            };
            let reaches: Vec<_> = own.map(reach).collect();
            let is_use =
                |&token: &TokenId| !syntax.follows_dot(token) && !reaches.iter().any(|reach| reach.contains(token));
            names.note_uses(file, entry, tokens.iter().copied().filter(is_use));
        }
        names.facts.extend(handles::facts(file));
        let tables = syntax.device_constants().map(|name| syntax.text(name).into_owned());
        names.facts.extend(tables.map(Fact::MayBeDeviceTable));
        let volatile = syntax
            .declared_after(&["volatile"])
            .chain(syntax.declared_after(ATOMIC_TYPES));
        names
            .facts
            .extend(volatile.map(|name| Fact::MayBeVolatile(syntax.text(name).into_owned())));
        let in_macros = syntax
            .occurrences("__global__")
            .iter()
            .filter_map(|&at| syntax.outline.macro_at(at));
        names
            .facts
            .extend(in_macros.map(|name| Fact::MakesKernel(syntax.text(name).into_owned())));
        let one_pass = file.guards.one_pass_macros.values();
        names
            .facts
            .extend(one_pass.map(|it| Fact::IsOnePassMacro(syntax.text(it.name).into_owned())));
        names
            .facts
            .extend(file.guards.may_lose_code().then_some(Fact::LosesCode));
        names.facts.extend(file.hidden_functions().map(Fact::Hides));
        (file.declared, file.doubtful) = (declared, doubtful);
        names
    }

    fn note_uses(&mut self, file: &File, entry: &Entry, mut uses: impl Iterator<Item = TokenId> + Clone) {
        let syntax = &file.syntax;
        let small_float = entry
            .name()
            .filter(|name| matches!(name.library, Library::Half | Library::Bf16));
        if let Some(name) = small_float {
            let is_type = |token| syntax.node_at(token).is_some_and(|it| it.kind() == "type_identifier");
            self.facts.extend(match name.kind {
                NameKind::Function => (name.library == Library::Half).then_some(Fact::CallsHalfFunction),
                _ if name.cuda == "half" => uses.clone().any(is_type).then_some(Fact::NamesPlainHalf),
                _ => uses.clone().next().map(|_| Fact::Names(name.library)),
            });
        }
        self.facts.extend(vector_size(&entry.text).map(|_| Fact::HasVectors));
        self.facts.extend((entry.text == "wmma").then_some(Fact::HasFragments));
        let waits = matches!(&*entry.text, "arrive" | "arrive_and_wait" | "consumer_wait");
        self.facts.extend(waits.then_some(Fact::HasBarriers));
        self.facts.extend(may_poll(&entry.text).then_some(Fact::MayPoll));
        let may_give_capability = [
            "hipDeviceProp_t",
            "hipFuncAttributes",
            "hipDeviceAttributeComputeCapability",
        ];
        let asks = may_give_capability
            .iter()
            .any(|start| entry.hip_text().starts_with(start));
        self.facts.extend(asks.then_some(Fact::AsksCapability));
        let is_raw_half = matches!(entry.hip_text(), "__half_raw" | "__half2_raw");
        self.facts.extend(is_raw_half.then_some(Fact::HasRawHalves));
        let is_half_switch = HALF_SWITCHES.contains(&&*entry.text);
        let is_set = |token| {
            let keyword = syntax.outline.directive(token).map(|directive| directive.keyword());
            syntax.is_any(keyword, &["define", "undef"])
        };
        self.facts
            .extend((is_half_switch && uses.clone().any(is_set)).then_some(Fact::SetsHalfSwitch));
        let hip = entry.name().map(|name| name.hip.unwrap_or(name.cuda));
        let hip = hip.or(entry.helper.map(|helper| helper.cuda));
        let lacking = hip.filter(|hip| absent_members(hip).next().is_some());
        self.facts.extend(lacking.map(Fact::HasLackingStruct));
        self.facts
            .extend((entry.text == EARLY_LAUNCH).then_some(Fact::HasEarlyLaunch));
        if entry.members.is_some() {
            let live = uses.clone().find(|&token| file.state(token).is_live());
            self.facts
                .extend(live.map(|token| Fact::SpellsStruct(syntax.word(token))));
        }
        let is_in_every_build = |token| file.state(token).is_unconditional && syntax.place(token) == Place::Code;
        if entry.is_renamed() {
            let first = uses.clone().find(|&token| is_in_every_build(token));
            self.unconditional
                .extend(first.map(|token| (syntax.word(token), token)));
        }
        match entry.cuda {
            Some(name) if !name.is_kept() && uses.any(|token| file.state(token).is_live()) => {
                self.facts.extend([Fact::IsCuda])
            }
            None if entry.hip.is_some() && entry.helpers.is_empty() && uses.clone().next().is_some() => {
                self.facts.insert(Fact::IsHip);
                self.needs_hip |= uses.any(is_in_every_build);
            }
            _ => {}
        }
    }

    fn declare(&mut self, file: &File, binding: Binding) {
        let (word, entry) = (binding.name.word(), binding.name.entry());
        self.facts.insert(Fact::Declares(word));
        if !file.is_global(binding) || binding.kind == Declared::Using || entry.cuda.is_none() && entry.hip.is_some() {
            return;
        }
        self.facts
            .extend(vector_size(&entry.text).map(|_| Fact::DeclaresVectors));
        let is_shim = binding.kind == Declared::Macro && is_shim(file, binding.name);
        self.facts.extend(is_shim.then_some(Fact::HasShims));
        self.shim = self
            .shim
            .into_iter()
            .chain(is_shim.then(|| binding.name.first_token()))
            .min();
        let library = match entry.cuda {
            Some(name) if name.hip.is_some() || binding.is_function() && !entry.helpers.is_empty() => {
                Some(name.library)
            }
            _ if binding.kind == Declared::Namespace => Library::from_key(&entry.text),
            _ if vector_size(&entry.text).is_some() || entry.text == "dim3" => Some(Library::Runtime),
            _ => None,
        };
        match library.filter(|_| !is_shim) {
            Some(_) if restates_toolkit(binding) => {}
            Some(library) => self.overloads.push(Overload {
                word,
                library,
                is_enumerator: binding.kind == Declared::Enumerator,
            }),
            None => self.facts.extend([Fact::Owns(word)]),
        }
    }

    /// The global names that are the project's own, given which of the toolkit's headers it sees.
    pub fn owned<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = Fact> + 'a {
        let own = self.overloads.iter().filter(|own| !program.sees_toolkit(own.library));
        own.map(|own| {
            if own.is_enumerator {
                Fact::OwnsLibrary(own.library)
            } else {
                Fact::Owns(own.word)
            }
        })
    }
}

/// The reads of what another thread writes that no table of names has.
pub const POLLS: &[&str] = &[
    "volatile",
    "ThreadLoad",
    "__nv_atomic_load",
    "__nv_atomic_load_n",
    "__atomic_load",
    "__atomic_load_n",
];

/// Whether code with a watched word may be reading what another thread writes.
pub fn may_poll(word: &str) -> bool {
    let starts = ["atomic", "__nv_atomic", "__atomic", "hipify_ptx", "__ldcg", "__ldcv"];
    starts.iter().any(|start| word.starts_with(start)) || POLLS.contains(&word) || ptx::WORDS.contains(&word)
}

fn is_shim(file: &File, name: Node) -> bool {
    let (syntax, token) = (&file.syntax, name.first_token());
    let body = syntax.outline.body_at(token);
    let names_hip = body.is_some_and(|body| {
        syntax
            .index
            .watched_in(body)
            .iter()
            .any(|&at| syntax.entry(at).hip.is_some())
    });
    name.entry().cuda.is_some() && (file.state(token).is_amd_only || names_hip)
}

/// `typedef struct CUstream_st* cudaStream_t;` and `cudaError_t cudaFree(void*);` spare an include.
fn restates_toolkit(binding: Binding) -> bool {
    let written = binding.written_type();
    let names = written
        .filter(|written| written.field("body").is_none())
        .into_iter()
        .flat_map(Node::descendants);
    names
        .filter(|other| other.word() != binding.name.word())
        .filter_map(|other| other.entry().cuda)
        .any(|other| match binding.kind {
            Declared::Alias => other.kind == NameKind::Tag,
            Declared::Prototype => matches!(other.cuda, "cudaError_t" | "cudaError" | "CUresult"),
            _ => false,
        })
}
