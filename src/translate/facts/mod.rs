//! What a file tells the other files of its program.

mod declarations;
mod includes;

use rustc_hash::FxHashSet;

pub use declarations::Locals;
pub use includes::Include;

use super::rules::{implicit_headers, launches, merged_names, pasted_names, strings, torch, vectors, warps};
use super::{Analysis, Program, preamble};
use crate::config::{Language, Options};
use crate::names::compat::Parts;
use crate::names::{Header, Libraries, Library, Vocabulary, Word};
use crate::syntax::TokenId;
use declarations::Overload;

/// The words that make a file GPU code.
pub const WORDS: &[&str] = &[
    "__global__",
    "__device__",
    "__host__",
    "__shared__",
    "__constant__",
    "__managed__",
];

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
                analysis
                    .guards
                    .switches
                    .iter()
                    .map(|&name| Fact::NeedsSwitch(analysis.syntax.text(name).into_owned())),
            );
            facts.shared.extend(merged_names::facts(analysis));
            facts.pasting_macros = pasted_names::macros(&analysis.syntax);
        }
        let syntax = &analysis.syntax;
        if options.static_casts {
            facts.shared.extend(launches::facts(syntax));
        }
        let gpu_tokens = || {
            syntax
                .occurrences_of(WORDS)
                .chain(syntax.marks.launches.iter().copied())
        };
        facts.has_gpu_code = analysis.language.is_gpu()
            || gpu_tokens()
                .any(|token| analysis.guards.state(syntax, token).is_unconditional && !syntax.is_in_macro(token));
        let ported = || {
            facts
                .includes
                .iter()
                .filter(|include| Header::libraries_of_hip(include.text()).is_some())
        };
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
        facts.has_host_concerns = syntax
            .marks
            .watched
            .iter()
            .any(|&token| is_concern(&syntax.entry(token).text));
        facts.is_of_interest |= facts.has_gpu_code
            || gpu_tokens().next().is_some()
            || options.torch.is_some() && facts.includes.iter().any(|include| torch::may_change(include.text()))
            || syntax.occurrences_of(&["__syncthreads"]).next().is_some()
            || analysis.guards.has_work()
            || !facts.pasting_macros.is_empty()
            || !analysis.opt_outs.mistakes.is_empty()
            || syntax.marks.watched.iter().any(|&token| syntax.entry(token).is_telling)
            || !syntax.occurrences(Vocabulary::CUDNN).is_empty()
            || strings::suspects(syntax).next().is_some();
        facts
    }

    /// The facts to share, once it is known which includes are the project's own files.
    pub fn shared(&self, is_own: impl Fn(usize) -> bool) -> Vec<Fact> {
        let mut facts: Vec<_> = self.shared.iter().cloned().collect();
        let libraries = |libraries: Libraries| {
            Library::ALL
                .iter()
                .copied()
                .filter(move |&library| libraries.has(library))
        };
        if self.has_gpu_code {
            facts.extend(libraries(Libraries::IMPLICIT).map(Fact::Sees));
        }
        for (_, include) in self
            .includes
            .iter()
            .enumerate()
            .filter(|(index, include)| include.is_compat() || !is_own(*index))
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
                implicit_headers::known(include.hip_header())
                    .filter(|_| include.is_live)
                    .map(Fact::Includes),
            );
        }
        facts
    }

    /// The global names that are the project's own, given which of the toolkit's headers it sees.
    pub fn owned<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = Fact> + 'a {
        let own = self
            .overloads
            .iter()
            .filter(|own| !own.is_restated && !program.sees_toolkit(own.library));
        own.map(|own| match own.is_enumerator {
            true => Fact::OwnsLibrary(own.library),
            false => Fact::Owns {
                word: own.word,
                owner: None,
            },
        })
    }
}
