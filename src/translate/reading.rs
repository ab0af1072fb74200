//! What every file of a run is read with: the words that are watched, and the queries.

use std::sync::{Arc, LazyLock, OnceLock};

use super::runtime::DEVICE_WORDS;
use crate::config::Options;
use crate::engine::Rule;
use crate::names::torch::Files;
use crate::names::{HIP_MACROS, VECTOR_WORDS, Vocabulary};
use crate::rules;
use crate::semantic::{self, ATOMIC_TYPES, GPU_WORDS, ptx};
use crate::syntax::{Queries, Trigger};

pub static QUERIES: LazyLock<Queries> =
    LazyLock::new(|| Queries::new(semantic::QUERIES.into_iter().chain(rules::all().map(|rule| rule.query))));

/// The rules that run with some options, each with the triggers of its query.
pub fn rules_for(options: &Options) -> impl Iterator<Item = (&'static Rule, &'static [Trigger])> {
    let is_on = |rule: &Rule| options.runs(rule.job) && !options.disables(rule.name());
    all_rules().filter(move |(rule, _)| is_on(rule))
}

fn all_rules() -> impl Iterator<Item = (&'static Rule, &'static [Trigger])> {
    static TRIGGERS: LazyLock<Vec<Vec<Trigger>>> =
        LazyLock::new(|| rules::all().map(|it| it.query.triggers()).collect());
    rules::all().zip(TRIGGERS.iter().map(Vec::as_slice))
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
        semantic::guards::WORDS,
        semantic::READERS,
        semantic::POLLS,
        &[
            "arrive",
            "arrive_and_wait",
            "consumer_wait",
            "operator",
            Vocabulary::CUDNN,
        ],
    ];
    let for_torch = ["__syncthreads", "std"].iter().filter(|_| options.matches_torch());
    let of_rules = rules_for(options).flat_map(|(rule, triggers)| triggers.iter().map(|it| rule.watched(it)));
    let lists = of_rules.chain(for_model);
    let mut vocabulary = Vocabulary::new(lists.flatten().chain(for_torch).chain(HIP_MACROS.keys()).copied());
    vocabulary.add_toolkit();
    for (_, triggers) in all_rules().filter(|(rule, _)| rule.signals_cuda) {
        triggers.iter().for_each(|it| vocabulary.add_signals(&it.words));
    }
    vocabulary.add_pairs(&options.custom);
    if let Some(tables) = &options.torch {
        vocabulary.add_pairs(tables.of(Files::Sparse));
    }
    vocabulary
}
