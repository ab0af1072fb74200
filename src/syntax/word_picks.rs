//! Picks the words in declarations and values that some rules ask about.

use super::{Kind, Place, Syntax, TokenId};

impl Syntax {
    /// Each of some watched words that no `.` follows.
    pub fn whole_values(&self, words: &[&str]) -> Vec<TokenId> {
        self.occurrences_of(words)
            .filter(|&at| !self.stream.is(self.stream.next(at), "."))
            .collect()
    }

    /// Each of some watched words that follows no `*`, and that one follows before the declaration's name.
    pub fn words_before_pointers(&self, words: &[&str]) -> Vec<TokenId> {
        let stream = &self.stream;
        let is_early = |&at: &TokenId| {
            let end = stream
                .following(at)
                .take(8)
                .find(|&it| stream.kind(it) != Kind::Identifier && !stream.is(it, "::"));
            !stream.is(stream.previous(at), "*") && stream.is(end, "*")
        };
        self.occurrences_of(words).filter(is_early).collect()
    }

    /// The names in each declaration that has `static`, a qualifier for the GPU, and no parameters.
    pub fn static_symbols(&self) -> impl Iterator<Item = TokenId> {
        let stream = &self.stream;
        let is_wanted = move |&qualifier: &TokenId| {
            let has_static = || {
                stream
                    .head(qualifier)
                    .chain(stream.following(qualifier).take(3))
                    .any(|at| stream.is(at, "static"))
            };
            stream.place(qualifier) == Place::Code
                && has_static()
                && stream.is_at_namespace_scope(qualifier)
                && self.starts_variable(qualifier)
        };
        let names = move |qualifier: TokenId| {
            let rest = stream.following(qualifier).take_while(move |&at| !stream.is(at, ";"));
            rest.filter(move |&at| stream.is_name(at) && stream.is_any(stream.next(at), &["=", "[", ";", ","]))
        };
        self.occurrences_of(&["__device__", "__constant__"])
            .filter(is_wanted)
            .flat_map(names)
    }
}
