//! The names that a file may declare in some way, by their tokens alone. The files of a program share them as facts.

use super::braces::Brace;
use crate::syntax::{Place, Syntax, TokenId, Tokens};

/// How far a declaration is followed.
const MAX_DECLARATION: usize = 300;

impl Syntax {
    /// The names that some code may declare for the code after it: its macros, and those outside its brackets.
    pub fn declared_in(&self, tokens: Tokens) -> impl Iterator<Item = TokenId> {
        let around = self.parent(tokens.first);
        let is_outermost = move |at: TokenId| {
            let is_enumerator = |open| self.brace(open) == Some(Brace::Enum) && self.parent(open) == around;
            self.parent(at) == around || self.parent(at).is_some_and(is_enumerator)
        };
        tokens
            .iter()
            .filter(move |&at| self.is_name(at))
            .filter(move |&at| match self.place(at) {
                Place::Code => is_outermost(at) && self.may_declare(at),
                Place::Head => self.may_declare(at),
                Place::Body => false,
            })
    }

    /// The names that may be declared after one of some watched words, in its statement or its list of parameters.
    pub fn declared_after<'a>(&'a self, words: &'a [&str]) -> impl Iterator<Item = TokenId> + 'a {
        let rest = move |word: TokenId| {
            let rest = self.following(word).take(MAX_DECLARATION);
            rest.take_while(move |&at| !self.is(at, ";"))
        };
        let names = self.occurrences_of(words).flat_map(rest);
        names.filter(|&at| self.is_name(at) && self.may_declare(at))
    }

    /// The tokens of some names that stand as the type of a declaration, or start its value.
    pub fn in_declarations(&self, names: &[&str]) -> Vec<TokenId> {
        let may_give_type = |&name: &TokenId| {
            let is_value = self.is_any(self.previous(self.operand_around(name).first), &["=", ":"]);
            is_value || self.is_name(self.next(name)) || self.is_any(self.next(name), &["&", "*", ">", "const"])
        };
        let tokens = self
            .spelled(names)
            .into_iter()
            .filter(|&name| self.place(name) != Place::Head);
        tokens.filter(may_give_type).collect()
    }

    /// Whether the declaration that a specifier starts gets to a value, a size or its end before any parameters.
    pub fn starts_variable(&self, specifier: TokenId) -> bool {
        let ends = ["=", "[", ";", "(", "{", "operator", "template"];
        let end = self.following(specifier).take(64).find(|&at| self.is_any(at, &ends));
        self.is_any(end, &ends[..3])
    }

    /// Whether the file may have a `static` variable on the GPU.
    pub fn has_static_symbol(&self) -> bool {
        let is_static = |qualifier: TokenId| {
            let mut near = self.head(qualifier).chain(self.following(qualifier).take(3));
            near.any(|at| self.is(at, "static"))
        };
        self.occurrences_of(&["__device__", "__constant__"])
            .any(|at| self.starts_variable(at) && is_static(at))
    }

    /// The name in each declaration of an array or a struct that has a value, `const` and a qualifier for the GPU.
    pub fn device_constants(&self) -> impl Iterator<Item = TokenId> {
        let declared = move |qualifier: TokenId| {
            let ends = |&at: &TokenId| {
                self.is_any(at, &["=", "{", ";"]) || self.is(at, "(") && self.is_name(self.previous(at))
            };
            let end = self.following(qualifier).take(24).find(ends)?;
            let is_constant = || self.head(end).any(|at| self.is_any(at, &["const", "constexpr"]));
            let has_list = self.is(end, "{") || self.is(end, "=") && self.is(self.next(end), "{");
            let name = self.preceding(end).find(|&at| !self.is(at, "["));
            name.filter(|&name| has_list && self.is_name(name) && is_constant())
        };
        self.occurrences_of(&["__device__", "__constant__"])
            .filter_map(declared)
    }
}
