//! The names that a file may declare in some way, by their tokens alone. The files of a program share them as facts.

use super::braces::Brace;
use crate::syntax::{Place, Syntax, TokenId, Tokens};

/// How far a declaration is followed.
const MAX_DECLARATION: usize = 300;

impl Syntax {
    /// The names that some code may declare for the code after it: its macros, and those outside its brackets.
    pub fn declared_in(&self, tokens: Tokens) -> impl Iterator<Item = TokenId> {
        let stream = &self.stream;
        let around = stream.parent(tokens.first);
        let is_outermost = move |at: TokenId| {
            let is_enumerator = |open| stream.brace(open) == Some(Brace::Enum) && stream.parent(open) == around;
            stream.parent(at) == around || stream.parent(at).is_some_and(is_enumerator)
        };
        tokens
            .iter()
            .filter(move |&at| stream.is_name(at))
            .filter(move |&at| match stream.place(at) {
                Place::Code => is_outermost(at) && stream.may_declare(at),
                Place::Head => stream.may_declare(at),
                Place::Body => false,
            })
    }

    /// The names that may be declared after one of some watched words, in its statement or its list of parameters.
    pub fn declared_after<'a>(&'a self, words: &'a [&str]) -> impl Iterator<Item = TokenId> + 'a {
        let stream = &self.stream;
        let rest = move |word: TokenId| {
            let rest = stream.following(word).take(MAX_DECLARATION);
            rest.take_while(move |&at| !stream.is(at, ";"))
        };
        let names = self.occurrences_of(words).flat_map(rest);
        names.filter(|&at| stream.is_name(at) && stream.may_declare(at))
    }

    /// The tokens of some names that stand as the type of a declaration, or start its value.
    pub fn in_declarations(&self, names: &[&str]) -> Vec<TokenId> {
        let stream = &self.stream;
        let may_give_type = |&name: &TokenId| {
            let is_value = stream.is_any(stream.previous(stream.operand_around(name).first), &["=", ":"]);
            is_value || stream.is_name(stream.next(name)) || stream.is_any(stream.next(name), &["&", "*", ">", "const"])
        };
        let tokens = self
            .spelled(names)
            .into_iter()
            .filter(|&name| stream.place(name) != Place::Head);
        tokens.filter(may_give_type).collect()
    }

    /// Whether the declaration that a specifier starts gets to a value, a size or its end before any parameters.
    pub fn starts_variable(&self, specifier: TokenId) -> bool {
        let stream = &self.stream;
        let ends = ["=", "[", ";", "(", "{", "operator", "template"];
        let end = stream
            .following(specifier)
            .take(64)
            .find(|&at| stream.is_any(at, &ends));
        stream.is_any(end, &ends[..3])
    }

    /// Whether the file may have a `static` variable on the GPU.
    pub fn has_static_symbol(&self) -> bool {
        let stream = &self.stream;
        let is_static = |qualifier: TokenId| {
            let mut near = stream.head(qualifier).chain(stream.following(qualifier).take(3));
            near.any(|at| stream.is(at, "static"))
        };
        self.occurrences_of(&["__device__", "__constant__"])
            .any(|at| self.starts_variable(at) && is_static(at))
    }

    /// The name in each declaration of an array or a struct that has a value, `const` and a qualifier for the GPU.
    pub fn device_constants(&self) -> impl Iterator<Item = TokenId> {
        let stream = &self.stream;
        let declared = move |qualifier: TokenId| {
            let ends = |&at: &TokenId| {
                stream.is_any(at, &["=", "{", ";"]) || stream.is(at, "(") && stream.is_name(stream.previous(at))
            };
            let end = stream.following(qualifier).take(24).find(ends)?;
            let is_constant = || stream.head(end).any(|at| stream.is_any(at, &["const", "constexpr"]));
            let has_list = stream.is(end, "{") || stream.is(end, "=") && stream.is(stream.next(end), "{");
            let name = stream.preceding(end).find(|&at| !stream.is(at, "["));
            name.filter(|&name| has_list && stream.is_name(name) && is_constant())
        };
        self.occurrences_of(&["__device__", "__constant__"])
            .filter_map(declared)
    }
}
