//! What the rest of a run needs to know about a file, so that its tokens need not be kept.

use std::collections::BTreeMap;

use super::includes::{self, Include};
use super::{labels, runtime};
use crate::config::{Language, Options};
use crate::engine::OptOuts;
use crate::names::compat::{Part, Parts};
use crate::names::marks::is_mark;
use crate::names::{
    ForeignLibrary, Header, Libraries, Library, Outside, ThrustHeader, Vocabulary, Word, torch, vector_size,
};
use crate::rules;
use crate::semantic::Sharing;
use crate::semantic::{Fact, File, GPU_WORDS, Names, Program, RuntimeUse, WaveSigns};
use crate::syntax::{NameHash, OuterName, TokenId};

#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub includes: Vec<Include>,
    /// Whether it has kernels or device functions that every build sees.
    pub has_gpu_code: bool,
    /// Whether it has anything to translate or report, whatever includes it.
    pub is_of_interest: bool,
    /// Whether it has words that matter in a CUDA program's host files too.
    pub has_host_concerns: bool,
    /// Whether it may have a `static` variable on the GPU or copy a symbol, so that the build's flags matter.
    pub depends_on_build: bool,
    /// The first token that needs the runtime's header.
    pub first_runtime_use: Option<TokenId>,
    /// Whether it includes the runtime's header once it is translated.
    pub is_self_sufficient: bool,
    /// Whether CPU-only builds would read it too, if a file of its program defined the qualifiers.
    pub may_serve_cpu: bool,
    /// The parts of the compatibility header that it already asks for.
    pub requested: Parts,
    /// Macros that build a name of CUDA's with `##`.
    pub pasting_macros: Vec<String>,
    /// What it may declare for other files.
    pub outer_names: Vec<OuterName>,
    /// Where CUDA is kept, the watched words in what an AMD build compiles.
    pub words: Vec<Word>,
    /// Where CUDA is kept, the marks that it defines, each with the start of its `#define`.
    pub marks: BTreeMap<String, TokenId>,
    pub guards: Sharing,
    waves: WaveSigns,
    pub names: Names,
}

impl Summary {
    pub(super) fn new(file: &File, opt_outs: &OptOuts, names: Names, options: &Options) -> Self {
        let (syntax, outline) = (&file.syntax, &file.syntax.outline);
        let mut summary = Self {
            includes: includes::read(file, opt_outs),
            guards: file.sharing(),
            waves: WaveSigns::of(file),
            names,
            ..Self::default()
        };
        let macros = outline.macros();
        summary.requested = macros
            .filter_map(|name| Part::from_request(&syntax.text(name)))
            .collect();
        if options.keeps_cuda {
            let is_live = |tokens: &[TokenId]| tokens.iter().any(|&token| file.state(token).is_live());
            summary.words = syntax
                .index
                .words()
                .filter(|(_, tokens)| is_live(tokens))
                .map(|(word, _)| word)
                .collect();
            let definitions = outline
                .directives
                .iter()
                .filter_map(|it| Some((it.macro_name()?, it.tokens.first)));
            summary.marks = definitions
                .filter(|&(name, _)| !file.state(name).is_live())
                .map(|(name, start)| (syntax.text(name).into_owned(), start))
                .filter(|(name, _)| is_mark(name) && Part::from_request(name).is_none())
                .collect();
        }
        summary.outer_names = syntax.outer_names(|token| file.state(token).is_live());
        // No other file has the using-directives of a source.
        let directives = NameHash::of(b"namespace");
        summary
            .outer_names
            .retain(|it| it.name != directives || !file.language.is_compiled());
        let switches = file
            .guards
            .switches
            .iter()
            .map(|&name| Fact::NeedsSwitch(syntax.text(name).into_owned()));
        summary.names.facts.extend(
            summary
                .waves
                .facts
                .iter()
                .cloned()
                .chain(switches)
                .chain(file.merge_facts()),
        );
        let copies_symbol =
            |(_, tokens): (_, &[TokenId])| syntax.entry(tokens[0]).helper_in(Part::ThreadStreams).is_some();
        summary.depends_on_build = syntax.has_static_symbol() || syntax.index.words().any(copies_symbol);
        summary.pasting_macros = rules::pasting_macros(syntax.lexical());
        let mut gpu_tokens = syntax
            .occurrences_of(GPU_WORDS)
            .chain(syntax.index.launches.iter().copied())
            .peekable();
        let has_gpu_words = gpu_tokens.peek().is_some();
        let is_seen_by_all = |token| file.state(token).is_unconditional && !outline.is_in_macro(token);
        summary.has_gpu_code = file.language.is_gpu() || gpu_tokens.any(is_seen_by_all);
        summary.note_kind(file);
        summary.may_serve_cpu = runtime::serves_cpu(file, true);
        summary.first_runtime_use = runtime::uses(file).next();
        summary.is_self_sufficient = summary.has_gpu_code && !opt_outs.skips_file && runtime::is_self_sufficient(file);

        let entries = || syntax.index.words().map(|(_, tokens)| syntax.entry(tokens[0]));
        let is_concern = |word: &str| {
            matches!(
                word,
                "operator"
                    | "unifiedAddressing"
                    | "register"
                    | "dim3"
                    | "warpSize"
                    | "major"
                    | "minor"
                    | "ptxVersion"
                    | "binaryVersion"
                    | "half"
                    | "half2"
            ) || vector_size(word).is_some()
        };
        summary.has_host_concerns = entries().any(|entry| is_concern(&entry.text));
        let is_listed = |include: &Include| options.torch.is_some() && rules::may_be_torchs(include.text());
        summary.is_of_interest = summary.has_gpu_code
            || has_gpu_words
            || summary.includes.iter().any(|include| {
                include.header.is_some()
                    || include.is_compat()
                    || ForeignLibrary::of_header(include.text()).is_some()
                    || is_listed(include)
            })
            || file.guards.has_work()
            || !summary.pasting_macros.is_empty()
            || !summary.requested.is_empty()
            || !rules::kept_marks(syntax.lexical()).is_empty()
            || labels::mistakes(opt_outs).next().is_some()
            || entries().any(|entry| entry.signals_cuda || matches!(&*entry.text, "__syncthreads" | Vocabulary::CUDNN))
            || !rules::suspect_strings(syntax.lexical()).is_empty();
        summary
    }

    /// Notes whether it is C, CUDA with nothing of HIP's, or code for both vendors.
    fn note_kind(&mut self, file: &File) {
        let ported = || {
            self.includes
                .iter()
                .filter(|include| Header::libraries_of_hip(include.text()).is_some())
        };
        let has_hip = self.names.facts.contains(&Fact::IsHip) || ported().next().is_some();
        let facts = [
            (file.language == Language::Cuda && !has_hip).then_some(Fact::HasPlainCuFile),
            ported()
                .any(|include| file.state(include.token).is_amd_only)
                .then_some(Fact::ChoosesVendor),
            (file.language == Language::C).then_some(Fact::IsC),
            runtime::defines_qualifiers(file).then_some(Fact::DefinesQualifiers),
        ];
        self.names.facts.extend(facts.into_iter().flatten());
    }

    /// Whether it has something of CUDA's by itself.
    pub fn is_cuda(&self) -> bool {
        let has_header = self
            .includes
            .iter()
            .any(|include| include.header.is_some() && include.is_live);
        has_header
            || [Fact::IsCuda, Fact::HasPlainCuFile]
                .iter()
                .any(|fact| self.names.facts.contains(fact))
    }

    /// Whether it has been ported, or was written for HIP.
    pub fn is_hip(&self) -> bool {
        self.includes
            .iter()
            .any(|include| include.is_live && Header::libraries_of_hip(include.text()).is_some())
    }

    /// Whether it has one of HIP's names, with or without a header.
    pub fn has_hip_names(&self) -> bool {
        self.names.facts.contains(&Fact::IsHip)
    }

    /// The facts to share, once it is known which includes are the project's own files.
    pub fn shared(&self, is_own: impl Fn(usize) -> bool) -> Vec<Fact> {
        let mut facts: Vec<_> = self.names.facts.iter().cloned().collect();
        let libraries = |libraries: Libraries| {
            Library::ALL
                .iter()
                .copied()
                .filter(move |&library| libraries.has(library))
        };
        facts.extend(
            self.requested
                .contains(&Part::BlasLegacy)
                .then_some(Fact::HasLegacyBlas),
        );
        facts.extend(
            self.requested
                .contains(&Part::Cudnn)
                .then_some(Fact::Uses(Library::Cudnn)),
        );
        let is_nvml = |it: &Include| it.text() == "nvml.h" && it.is_live && !it.is_optional;
        facts.extend(
            (self.requested.contains(&Part::Nvml) || self.includes.iter().any(is_nvml)).then_some(Fact::HasNvml),
        );
        let is_own_thrust = |(index, it): (usize, &Include)| ThrustHeader::find(it.text()).is_some() && is_own(index);
        facts.extend((self.includes.iter().enumerate().any(is_own_thrust)).then_some(Fact::HasOwnThrust));
        facts.extend(
            self.includes
                .iter()
                .any(|it| torch::is_header(it.text()))
                .then_some(Fact::HasTorch),
        );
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
                facts.extend((header.cuda == "cublas.h" && include.is_live).then_some(Fact::HasLegacyBlas));
                facts.extend((header.cuda == "cublas_v2.h" && include.is_live).then_some(Fact::HasNewBlas));
            } else if let Some(ported) = Header::libraries_of_hip(include.text()) {
                facts.extend(libraries(ported).map(Fact::Uses).chain([Fact::IsHip]));
            } else if include.is_compat() {
                facts.push(Fact::IsCuda);
            } else if include.is_live
                && !include.is_template_library()
                && Outside::of(include.text()) > Outside::Harmless
            {
                facts.push(Fact::HasUnreadHeader);
            }
            facts.extend(
                rules::implicit_header(include.hip_header())
                    .filter(|_| include.is_live)
                    .map(Fact::Includes),
            );
        }
        facts
    }

    pub fn width_evidence(&self, program: &Program) -> Option<TokenId> {
        self.waves.evidence(self.names.shim, program)
    }

    /// The global names that are the project's own, given which of the toolkit's headers it sees.
    pub fn owned<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = Fact> + 'a {
        self.names.owned(program)
    }

    /// Whether an include of the toolkit's gives the runtime's header, and whether it expects it.
    pub fn toolkit_runtime_use(&self, index: usize) -> RuntimeUse {
        runtime::use_by(self.includes[index].hip_header())
    }
}
