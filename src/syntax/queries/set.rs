//! A set of queries, with the shapes that they have been run on.

use std::sync::Arc;

use super::joined::Joined;
use super::query::{Grammar, Query};
use crate::syntax::parsing::excerpt::Excerpt;
use crate::syntax::parsing::shape::{Shape, Shapes};

/// One for each grammar.
pub struct Queries([(Joined, Shapes); 2]);

#[cfg(test)]
thread_local! {
    /// A pattern that matches nothing on this thread: its query's name, and its text.
    pub static MUTED: std::cell::Cell<Option<(&'static str, &'static str)>> = const { std::cell::Cell::new(None) };
}

impl Queries {
    pub fn new(queries: impl IntoIterator<Item = Query>) -> Self {
        let patterns = queries.into_iter().flat_map(Query::patterns);
        let (code, directives) = patterns.partition(|it| matches!(it.grammar, Grammar::Code));
        let both = [(Grammar::Code, code), (Grammar::Directives, directives)];
        Self(both.map(|(grammar, patterns)| (Joined::new(grammar, patterns), Shapes::default())))
    }

    pub(in crate::syntax) fn of(&self, grammar: Grammar) -> &Joined {
        &self.0[grammar as usize].0
    }

    pub(in crate::syntax) fn shape(&'static self, grammar: Grammar, excerpt: &Excerpt) -> Arc<Shape> {
        let (joined, shapes) = &self.0[grammar as usize];
        shapes.of(joined, excerpt)
    }

    /// The work of building each query, which its first use does otherwise.
    pub fn builders(&'static self) -> impl Iterator<Item = impl FnOnce() + Send> {
        self.0.iter().map(|(joined, _)| || _ = joined.query())
    }

    /// Each pattern, with its query's name.
    #[cfg(test)]
    pub fn patterns(&self) -> Vec<(&'static str, &'static str)> {
        let patterns = self.0.iter().flat_map(|(joined, _)| {
            assert_eq!(
                joined.query().pattern_count(),
                joined.patterns.len(),
                "a blank line must end each pattern"
            );
            joined.patterns.iter().flatten()
        });
        patterns.map(|pattern| (pattern.query, pattern.text)).collect()
    }
}
