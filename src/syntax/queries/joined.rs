//! Joins the patterns for one grammar into one tree-sitter query.
//!
//! tree-sitter walks the whole grammar for each query that it builds, which takes 10 to 25 ms, so there is only one. A
//! parent with many shapes, such as `declaration` or `call_expression`, costs several more, and so does `(_ …)` whose
//! first child has a kind. Fields name the same nodes for nothing.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};
use tree_sitter::Language;

use super::query::{Grammar, Pattern};

pub(in crate::syntax) struct Joined {
    pub grammar: Grammar,
    pub language: Language,
    source: String,
    /// For each pattern of `source`, those that have its structure.
    pub patterns: Vec<Vec<Pattern>>,
    /// The queries with a pattern that looks beyond a single name.
    pub structural: FxHashSet<&'static str>,
    built: OnceLock<tree_sitter::Query>,
}

impl Joined {
    pub fn new(grammar: Grammar, all: Vec<Pattern>) -> Self {
        let structural = all.iter().filter(|it| !it.is_one_name()).map(|it| it.query).collect();
        let (mut source, mut patterns, mut known) = (String::new(), Vec::new(), FxHashMap::default());
        for pattern in all {
            let index = *known.entry(pattern.structure.clone()).or_insert_with(|| {
                source.extend([&pattern.structure, "\n"]);
                patterns.push(Vec::new());
                patterns.len() - 1
            });
            patterns[index].push(pattern);
        }
        let language = match grammar {
            Grammar::Code => tree_sitter_cuda::LANGUAGE.into(),
            Grammar::Directives => tree_sitter_cpp::LANGUAGE.into(),
        };
        Self {
            grammar,
            language,
            source,
            patterns,
            structural,
            built: OnceLock::new(),
        }
    }

    /// It is built when a match is first asked for.
    pub fn query(&self) -> &tree_sitter::Query {
        let build = || tree_sitter::Query::new(&self.language, &self.source).expect("a test builds both queries");
        self.built.get_or_init(build)
    }
}
