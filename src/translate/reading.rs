//! What every file of a run is read with: the words that are watched, and the queries.

use std::sync::{Arc, LazyLock, OnceLock};

use super::runtime::DEVICE_WORDS;
use crate::config::{Job, Options};
use crate::engine::Rule;
use crate::names::torch::Files;
use crate::names::{VECTOR_WORDS, Vocabulary};
use crate::rules;
use crate::semantic::{self, GPU_WORDS, ptx};
use crate::syntax::Queries;

pub static QUERIES: LazyLock<Queries> =
    LazyLock::new(|| Queries::new(semantic::QUERIES.into_iter().chain(rules::all().map(|rule| rule.query))));

/// Builds the query now, for a caller that has a thread to spare.
pub fn prepare() {
    QUERIES.prepare();
}

/// The rules that run with some options, each with the words that its query asks for.
pub fn rules_for(options: &Options) -> impl Iterator<Item = (&'static Rule, &'static [&'static str])> {
    static WORDS: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| rules::all().map(|rule| rule.words()).collect());
    let is_on = |rule: &Rule| options.does(rule.job) && !options.disables(rule.name());
    rules::all()
        .zip(WORDS.iter().map(Vec::as_slice))
        .filter(move |(rule, _)| is_on(rule))
}

/// The words that a run with these options looks for.
pub fn vocabulary(options: &Options) -> Arc<Vocabulary> {
    // A program that translates many single files needs the usual one again and again.
    static USUAL: OnceLock<Arc<Vocabulary>> = OnceLock::new();
    let build = || Arc::new(build_vocabulary(options));
    let is_usual = options.does(Job::OwnTables) && options.custom.is_empty() && options.disabled.is_empty();
    if is_usual {
        USUAL.get_or_init(build).clone()
    } else {
        build()
    }
}

fn build_vocabulary(options: &Options) -> Vocabulary {
    let for_meaning = [VECTOR_WORDS, ptx::WORDS, crate::syntax::ATOMIC_TYPES, &["volatile"]]
        .into_iter()
        .filter(|_| options.does(Job::Meaning));
    let lists = rules_for(options)
        .map(|(_, words)| words)
        .chain([GPU_WORDS, DEVICE_WORDS])
        .chain(for_meaning);
    let by_job = [
        (Job::OwnTables, &[Vocabulary::CUDNN][..]),
        (Job::TorchTables, &["__syncthreads", "std"]),
    ];
    let others = by_job
        .into_iter()
        .filter(|&(job, _)| options.does(job))
        .flat_map(|(_, words)| words);
    let mut vocabulary = Vocabulary::new(lists.flatten().chain(others).copied());
    if options.does(Job::Meaning) || options.guards {
        vocabulary.add_toolkit();
        rules::all()
            .filter(|rule| rule.is_telling)
            .for_each(|rule| vocabulary.add_telling(&rule.query.words()));
    }
    vocabulary.add_pairs(&options.custom);
    if let Some(tables) = &options.torch {
        vocabulary.add_pairs(tables.of(Files::Sparse));
    }
    vocabulary
}
