//! Turns one file's syntax into edits and findings. Nothing here touches the file system.
//!
//! A file goes through three steps, and between them `project` carries facts along its includes:
//! [`Analysis::new`], [`Draft::new`] and [`Draft::finish`].

mod context;
mod fact_table;
mod facts;
mod guards;
mod opt_outs;
mod preamble;
mod program;
mod ptx;
mod rules;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use rustc_hash::FxHashSet;

pub use fact_table::{FactTable, Units};
pub use facts::{Fact, Facts, Include};
pub use opt_outs::OptOuts;
pub use preamble::Preamble;
pub use program::{IncludeTarget, Invocation, Program, RuntimeUse};

use crate::config::{Language, Options};
use crate::diagnostic::{Finding, Rule};
use crate::edit::EditSet;
use crate::names::compat::Parts;
use crate::names::torch::Files;
use crate::names::{Library, Vocabulary};
use crate::source::Source;
use crate::syntax::{Syntax, TokenId};
use context::Context;
use guards::Guards;

/// The words that a run with these options looks for.
pub fn vocabulary(options: &Options) -> Arc<Vocabulary> {
    // A program that translates many single files needs the usual one again and again.
    static USUAL: OnceLock<Arc<Vocabulary>> = OnceLock::new();
    let build = || Arc::new(build_vocabulary(options));
    if options.torch.is_none() && options.custom.is_empty() {
        USUAL.get_or_init(build).clone()
    } else {
        build()
    }
}

fn build_vocabulary(options: &Options) -> Vocabulary {
    let rules = rules::ALL.iter().filter(|rule| rule.runs.with(options));
    let words = rules
        .flat_map(|rule| rule.words)
        .chain(guards::WORDS)
        .chain(facts::WORDS)
        .chain(preamble::DEVICE_WORDS);
    let mut vocabulary = Vocabulary::new(words.copied());
    if rules::Runs::ForMeaning.with(options) || options.guards {
        vocabulary.add_toolkit();
        rules::TELLING.iter().for_each(|words| vocabulary.add_telling(words));
    }
    vocabulary.add_pairs(&options.custom);
    if let Some(tables) = &options.torch {
        vocabulary.add_pairs(tables.of(Files::Sparse));
    }
    vocabulary
}

/// What a file says by itself.
pub struct Analysis {
    syntax: Syntax,
    guards: Guards,
    opt_outs: OptOuts,
    locals: facts::Locals,
    language: Language,
}

impl Analysis {
    pub fn new(
        source: Source,
        language: Language,
        vocabulary: &Arc<Vocabulary>,
        options: &Options,
    ) -> Result<(Self, Facts)> {
        let syntax = Syntax::new(source, vocabulary.clone(), language.is_gpu())?;
        let opt_outs = OptOuts::new(syntax.source.text(), &syntax.comments);
        let guards = Guards::new(&syntax, &opt_outs, options.guards, language);
        let mut analysis = Self {
            syntax,
            guards,
            opt_outs,
            locals: facts::Locals::default(),
            language,
        };
        let facts = Facts::gather(&mut analysis, options);
        Ok((analysis, facts))
    }

    pub fn source(&self) -> &Source {
        &self.syntax.source
    }

    pub fn opt_outs(&self) -> &OptOuts {
        &self.opt_outs
    }

    pub fn finding_at(&self, token: TokenId, rule: Rule, message: String) -> Finding {
        Finding {
            span: self.syntax.span(token),
            rule,
            message,
        }
    }

    /// This file's calls of some macros, each with the macro's name.
    pub fn invocations(&self, macros: &FxHashSet<String>) -> Vec<(String, Invocation)> {
        rules::pasted_names::invocations(&self.syntax, macros)
    }
}

/// What `--statistics` counts an edit under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Library(Library),
    Includes,
    Launches,
    Guards,
    Warps,
    Language,
    Pairs,
    Build,
}

impl Topic {
    pub fn title(self) -> &'static str {
        match self {
            Self::Library(library) => library.title(),
            Self::Includes => "includes",
            Self::Launches => "launches",
            Self::Guards => "guards",
            Self::Warps => "warps",
            Self::Language => "language",
            Self::Pairs => "listed name pairs",
            Self::Build => "build files",
        }
    }
}

/// A file's edits and findings.
#[derive(Debug, Default)]
pub struct Draft {
    pub edits: EditSet,
    pub findings: Vec<Finding>,
    pub counts: BTreeMap<Topic, usize>,
    /// The parts of the compatibility header that its code needs.
    pub parts: Parts,
    /// Whether its code now has names that only those parts declare.
    pub names_parts: bool,
    /// Headers that its code needs, which CUDA's headers included and ROCm's don't.
    pub headers: Vec<&'static str>,
}

impl Draft {
    pub fn new(analysis: &Analysis, program: &Program, options: &Options) -> Self {
        let mut context = Context::new(analysis, program, options);
        for rule in rules::ALL.iter().filter(|rule| rule.runs.with(options)) {
            (rule.run)(&mut context);
        }
        context.draft
    }
}
