//! What every file of a run is read with: the words that are watched, and the queries.

use std::sync::{Arc, LazyLock, OnceLock};

use super::runtime::DEVICE_WORDS;
use crate::config::Options;
use crate::engine::Rule;
use crate::names::torch::Files;
use crate::names::{HIP_MACROS, VECTOR_WORDS, Vocabulary};
use crate::rules;
use crate::semantic::{self, GPU_WORDS, ptx};
use crate::syntax::{ATOMIC_TYPES, Queries};

pub static QUERIES: LazyLock<Queries> =
    LazyLock::new(|| Queries::new(semantic::QUERIES.into_iter().chain(rules::all().map(|rule| rule.query))));

/// Builds the query now, for a caller that has a thread to spare.
pub fn prepare() {
    QUERIES.prepare();
}

/// The rules that run with some options, each with the words that its query asks for.
pub fn rules_for(options: &Options) -> impl Iterator<Item = (&'static Rule, &'static [&'static str])> {
    static WORDS: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| rules::all().map(|rule| rule.words()).collect());
    let is_on = |rule: &Rule| options.runs(rule.job) && !options.disables(rule.name());
    rules::all()
        .zip(WORDS.iter().map(Vec::as_slice))
        .filter(move |(rule, _)| is_on(rule))
}

/// The words that a run with these options looks for.
pub fn vocabulary(options: &Options) -> Arc<Vocabulary> {
    // A program that translates many single files needs the usual one again and again.
    static USUAL: OnceLock<Arc<Vocabulary>> = OnceLock::new();
    let build = || Arc::new(build_vocabulary(options));
    let is_usual = options.torch.is_none() && options.custom.is_empty() && options.disabled.is_empty();
    if is_usual {
        USUAL.get_or_init(build).clone()
    } else {
        build()
    }
}

fn build_vocabulary(options: &Options) -> Vocabulary {
    let for_model = [
        GPU_WORDS,
        DEVICE_WORDS,
        VECTOR_WORDS,
        ptx::WORDS,
        ATOMIC_TYPES,
        semantic::HALF_SWITCHES,
        &["volatile", Vocabulary::CUDNN],
    ];
    let for_torch = ["__syncthreads", "std"].iter().filter(|_| options.matches_torch());
    let lists = rules_for(options).map(|(_, words)| words).chain(for_model);
    let mut vocabulary = Vocabulary::new(lists.flatten().chain(for_torch).chain(HIP_MACROS.keys()).copied());
    vocabulary.add_toolkit();
    rules::all()
        .filter(|rule| rule.is_telling)
        .for_each(|rule| vocabulary.add_telling(&rule.query.words()));
    vocabulary.add_pairs(&options.custom);
    if let Some(tables) = &options.torch {
        vocabulary.add_pairs(tables.of(Files::Sparse));
    }
    vocabulary
}
