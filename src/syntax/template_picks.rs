//! Picks the places where nvcc reads templates and execution spaces more loosely than clang does.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::braces::Brace;
use super::{Kind, NameHash, Place, Syntax, TokenId};

/// The most tokens before a function's name that are taken for its head.
const MAX_HEAD: usize = 48;

impl Syntax {
    /// Each name between `>::`, `.` or `->`, and `<…>(`.
    pub fn called_member_templates(&self) -> Vec<TokenId> {
        let stream = &self.stream;
        let is_member = |name: TokenId| {
            let before = stream.previous(name);
            self.follows_dot(name) || stream.is(before, "::")
        };
        let is_called = |open: TokenId| {
            stream
                .closing_angle(open)
                .is_some_and(|close| stream.is(stream.next(close), "("))
        };
        let angles = self.after_templates().filter(|&at| stream.is(at, "<"));
        angles
            .filter(|&at| stream.is_name(at - 1) && is_member(at - 1) && is_called(at))
            .map(|at| at - 1)
            .collect()
    }

    /// The lexer lists no keyword's tokens.
    fn keywords(&self, keyword: &str) -> impl Iterator<Item = TokenId> {
        let word = self.stream.vocabulary.word(keyword.as_bytes());
        (0..self.stream.count()).filter(move |&at| self.stream.word(at) == word)
    }

    /// The tokens from the first template on.
    fn after_templates(&self) -> Range<TokenId> {
        self.keywords("template")
            .next()
            .map_or(0..0, |first| first + 1..self.stream.count())
    }

    /// Each name after `::` whose scope may be a template's parameter, and that no `typename` leads to.
    pub fn members_of_parameters(&self) -> Vec<TokenId> {
        let stream = &self.stream;
        let declared = self
            .keywords("typename")
            .chain(self.keywords("class"))
            .filter_map(|keyword| stream.next(keyword));
        let is_parameter = |&name: &TokenId| stream.is_name(name) && stream.is_any(stream.next(name), &[",", ">", "="]);
        let parameters: FxHashSet<_> = declared.filter(is_parameter).map(|name| stream.bytes(name)).collect();
        let is_bare =
            |scope: TokenId| parameters.contains(stream.bytes(scope)) && !stream.is(stream.previous(scope), "typename");
        let colons = self
            .marks
            .scopes
            .iter()
            .filter(|&&at| stream.previous(at).is_some_and(is_bare));
        let is_used =
            |&name: &TokenId| stream.is_name(stream.next(name)) || stream.is_any(stream.next(name), &["(", "*", "&"]);
        colons.filter_map(|&at| stream.next(at)).filter(is_used).collect()
    }

    /// The bare names in the functions of each class that has a template for a base.
    pub fn names_in_derived_templates(&self) -> Vec<TokenId> {
        let stream = &self.stream;
        let has_such_base = |open: TokenId| {
            stream.kind(open) == Kind::Open
                && stream.is(stream.previous(open), ">")
                && stream.brace(open) == Some(Brace::Class)
        };
        let is_bare = |&at: &TokenId| {
            let is_in_function = || {
                stream
                    .ancestors(at)
                    .any(|open| stream.brace(open) == Some(Brace::Block))
            };
            stream.is_name(at) && !self.follows_dot(at) && !stream.is(stream.previous(at), "::") && is_in_function()
        };
        let classes: Vec<_> = self.after_templates().filter(|&open| has_such_base(open)).collect();
        let names: Vec<_> = classes
            .iter()
            .flat_map(|&open| stream.head(open))
            .filter(|&at| stream.is_name(at))
            .map(|at| stream.bytes(at))
            .collect();
        let defines_member = |open: TokenId| {
            let is_class = |at: TokenId| stream.is(stream.next(at), "<") && names.contains(&stream.bytes(at));
            !names.is_empty()
                && stream.is(open, "{")
                && stream.is_at_namespace_scope(open)
                && stream.brace(open) == Some(Brace::Block)
                && stream.head(open).any(is_class)
        };
        let members = self.after_templates().filter(|&open| defines_member(open));
        members
            .chain(classes.iter().copied())
            .flat_map(|open| open..stream.end_of(open))
            .filter(is_bare)
            .collect()
    }

    /// The name of the function in whose head a token stands.
    fn function_name_after(&self, first: TokenId) -> Option<TokenId> {
        let stream = &self.stream;
        let mut head = std::iter::successors(Some(first), |&at| stream.after(at)).take(MAX_HEAD);
        let is_attribute = |name: TokenId| stream.bytes(name).starts_with(b"__");
        let is_list = |&at: &TokenId| !stream.is(at, "(") || !stream.previous(at).is_some_and(is_attribute);
        let open = head
            .find(|at| stream.is_any(*at, &["(", ";", "{", "="]) && is_list(at))
            .filter(|&at| stream.is(at, "("))?;
        let has_arguments =
            |name: &TokenId| stream.next(*name).and_then(|at| stream.closing_angle(at)) == stream.previous(open);
        let plain = stream.previous(open).filter(|&name| stream.is_name(name));
        plain.or_else(|| {
            (first..open)
                .rev()
                .filter(|&at| stream.is_name(at) && stream.is(stream.next(at), "<"))
                .find(has_arguments)
        })
    }

    /// Whether a token is code outside every class and function.
    fn is_free(&self, token: TokenId) -> bool {
        self.stream.place(token) == Place::Code && self.stream.is_at_namespace_scope(token)
    }

    /// The names of the free functions with one of `__host__` and `__device__`.
    fn functions_with(&self, qualifier: &str) -> impl Iterator<Item = TokenId> {
        let qualifiers = self.occurrences(qualifier).iter().filter(|&&at| self.is_free(at));
        qualifiers.filter_map(|&at| self.function_name_after(at))
    }

    /// The names of the free functions with both.
    pub fn functions_for_both_sides(&self) -> impl Iterator<Item = NameHash> {
        let on_host: FxHashSet<_> = self.functions_with("__host__").collect();
        let on_gpu = (!on_host.is_empty()).then(|| self.functions_with("__device__"));
        let both = on_gpu.into_iter().flatten().filter(move |name| on_host.contains(name));
        both.map(|name| NameHash::of(self.stream.bytes(name)))
    }

    /// The names of the explicit specializations, and of the free functions that lack `__host__` or `__device__` here,
    /// and have both somewhere else.
    pub fn functions_with_other_spaces(&self, is_for_both: impl Fn(NameHash) -> bool) -> Vec<TokenId> {
        let stream = &self.stream;
        let is_explicit = |&keyword: &TokenId| stream.is(stream.next(keyword).and_then(|at| stream.next(at)), ">");
        let specializations = self.keywords("template").filter(is_explicit);
        let [host, device] = ["__host__", "__device__"].map(|word| FxHashSet::from_iter(self.functions_with(word)));
        let has_list = |&name: &TokenId| {
            stream.kind(name + 1) == Kind::Open && stream.is_at_namespace_scope(name) && stream.is(name + 1, "(")
        };
        let lacks_one = |&name: &TokenId| stream.is_name(name) && !(host.contains(&name) && device.contains(&name));
        let is_free = |&name: &TokenId| stream.place(name) == Place::Code && !stream.is(stream.previous(name), "::");
        let functions = (0..stream.count().saturating_sub(1))
            .filter(has_list)
            .filter(lacks_one)
            .filter(is_free);
        let differing = functions.filter(|&name| is_for_both(NameHash::of(stream.bytes(name))));
        let mut names: Vec<_> = differing
            .chain(specializations.filter_map(|keyword| self.function_name_after(keyword)))
            .collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The names of the free function templates with `static`.
    pub fn static_templates(&self) -> impl Iterator<Item = TokenId> {
        let stream = &self.stream;
        self.keywords("template")
            .filter(|&at| self.is_free(at))
            .filter_map(|keyword| {
                let end = stream.closing_angle(stream.next(keyword)?)?;
                let name = self.function_name_after(stream.next(end)?)?;
                (end..name).any(|at| stream.is(at, "static")).then_some(name)
            })
    }

    /// The names that are called in the bodies of functions with a `__host__`.
    pub fn calls_for_both_sides(&self) -> Vec<TokenId> {
        let stream = &self.stream;
        let body_after = |&qualifier: &TokenId| {
            let mut head = std::iter::successors(Some(qualifier), |&at| stream.after(at)).take(MAX_HEAD);
            head.find(|&at| stream.is_any(at, &["{", ";"]))
                .filter(|&at| stream.is(at, "{"))
        };
        let is_call = |&at: &TokenId| {
            stream.is_name(at)
                && stream.word(at) == Default::default()
                && stream.is(stream.next(at), "(")
                && !self.follows_dot(at)
        };
        let bodies = self
            .occurrences("__host__")
            .iter()
            .filter(|&&at| stream.place(at) == Place::Code)
            .filter_map(body_after);
        bodies
            .flat_map(|open| open..stream.end_of(open))
            .filter(is_call)
            .collect()
    }

    /// Each name that is all of a statement's value, after `=`.
    pub fn lone_values(&self) -> Vec<TokenId> {
        let stream = &self.stream;
        let is_alone = |&at: &TokenId| stream.is_name(at) && stream.is(at - 1, "=") && stream.is(stream.next(at), ";");
        (1..stream.count()).filter(is_alone).collect()
    }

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

    /// Each `__shared__` that may declare objects of a class.
    pub fn shared_objects(&self) -> Vec<TokenId> {
        let stream = &self.stream;
        let is_own_type = |&at: &TokenId| {
            stream
                .next(at)
                .is_some_and(|it| stream.is_name(it) && stream.word(it) == Default::default())
        };
        self.occurrences("__shared__")
            .iter()
            .copied()
            .filter(is_own_type)
            .collect()
    }
}
