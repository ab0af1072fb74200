//! Picks the places where nvcc reads templates and execution spaces more loosely than clang does.

use rustc_hash::FxHashSet;

use super::braces::Brace;
use super::{Kind, NameHash, Place, Syntax, TokenId, Tokens};

/// The most tokens before a function's name that are taken for its head.
const MAX_HEAD: usize = 48;
/// The most tokens from `template` to its body, with each group as one.
const MAX_TEMPLATE_HEAD: usize = 1000;

impl Syntax {
    /// Each name between `::`, `.` or `->`, and `<…>(`, in a template or a macro.
    pub fn called_member_templates(&self) -> Vec<TokenId> {
        let stream = &self.stream;
        // `std::get<0>(…)`. A parameter or an alias in lower case would be declared in this file.
        let is_namespace = |scope: TokenId| {
            let is_defined = |at: TokenId| !stream.is(stream.previous(at), "namespace");
            stream.is_name(scope)
                && !stream
                    .bytes(scope)
                    .iter()
                    .any(|byte| byte.is_ascii_uppercase() || *byte == b'_')
                && !stream.is(stream.previous(scope), "::")
                && !self.all_declarers(&stream.text(scope)).any(is_defined)
        };
        let is_member = |name: TokenId| {
            let colons = stream.previous(name).filter(|&at| stream.is(at, "::"));
            self.follows_dot(name)
                || colons
                    .and_then(|at| stream.previous(at))
                    .is_some_and(|it| !is_namespace(it))
        };
        let is_called = |open: TokenId| {
            stream
                .closing_angle(open)
                .is_some_and(|close| stream.is(stream.next(close), "("))
        };
        let angles = self
            .templates()
            .into_iter()
            .flat_map(Tokens::iter)
            .filter(|&at| stream.is(at, "<"));
        angles
            .filter(|&at| stream.is_name(at - 1) && is_called(at) && is_member(at - 1))
            .map(|at| at - 1)
            .collect()
    }

    /// The outermost templates, each from its keyword to its end. One in a macro, or with no clear end, may go on
    /// to the end of the file.
    fn templates(&self) -> Vec<Tokens> {
        let (stream, mut templates) = (&self.stream, Vec::<Tokens>::new());
        for &keyword in &self.marks.templates {
            if !stream.is(stream.next(keyword), "<") || templates.last().is_some_and(|it| it.contains(keyword)) {
                continue;
            }
            let is_end = |&at: &TokenId| stream.is(at, ";") || stream.is_body(at);
            let end = stream.following(keyword).take(MAX_TEMPLATE_HEAD).find(is_end);
            let last = end.and_then(|at| {
                if stream.is(at, ";") {
                    Some(at)
                } else {
                    stream.partner(at)
                }
            });
            templates.push(Tokens::new(keyword, last.unwrap_or(stream.count() - 1)));
        }
        templates
    }

    /// Each name after `::` whose scope may be a template's parameter, and that no `typename` leads to.
    pub fn members_of_parameters(&self) -> Vec<TokenId> {
        let stream = &self.stream;
        let list = |&keyword: &TokenId| {
            let close = stream.closing_angle(stream.next(keyword).filter(|&open| stream.is(open, "<"))?)?;
            Some(keyword..close)
        };
        let keywords = self.marks.templates.iter().filter_map(list).flatten();
        let declared = keywords
            .filter(|&at| stream.is_any(at, &["typename", "class"]))
            .filter_map(|keyword| stream.next(keyword));
        let is_parameter = |&name: &TokenId| stream.is_name(name) && stream.is_any(stream.next(name), &[",", ">", "="]);
        let parameters: FxHashSet<_> = declared.filter(is_parameter).map(|name| stream.bytes(name)).collect();
        let is_bare = |scope: TokenId| {
            !parameters.is_empty()
                && parameters.contains(stream.bytes(scope))
                && !stream.is(stream.previous(scope), "typename")
        };
        let colons = self
            .marks
            .scopes
            .iter()
            .filter(|&&at| stream.previous(at).is_some_and(is_bare));
        let is_used =
            |&name: &TokenId| stream.is_name(stream.next(name)) || stream.is_any(stream.next(name), &["(", "*", "&"]);
        colons.filter_map(|&at| stream.next(at)).filter(is_used).collect()
    }

    /// The bare names in the GPU's functions of each class that has a template for a base, apart from the functions'
    /// and the class's own.
    pub fn names_in_derived_templates(&self) -> Vec<TokenId> {
        let stream = &self.stream;
        let Some(&first) = self.marks.templates.first() else {
            return Vec::new();
        };
        let braces = Tokens::new(first, stream.count()).slice_of(&self.marks.braces);
        let has_such_base =
            |&&open: &&TokenId| stream.is(stream.previous(open), ">") && stream.brace(open) == Some(Brace::Class);
        let classes: Vec<_> = braces.iter().filter(has_such_base).copied().collect();
        let heads = classes.iter().flat_map(|&open| stream.head(open));
        let names: FxHashSet<_> = heads
            .filter(|&at| stream.is_name(at))
            .map(|at| stream.bytes(at))
            .collect();
        let is_member = |open: TokenId| {
            let is_class = |at: TokenId| stream.is(stream.next(at), "<") && names.contains(stream.bytes(at));
            stream
                .parent(open)
                .is_some_and(|class| classes.binary_search(&class).is_ok())
                || stream.is_at_namespace_scope(open) && stream.head(open).any(is_class)
        };
        let is_wanted = |&&open: &&TokenId| {
            !classes.is_empty()
                && is_member(open)
                && stream.brace(open) == Some(Brace::Block)
                && self.may_be_on_gpu(open + 1)
        };
        let is_bare = |&at: &TokenId| {
            stream.is_name(at)
                && stream.word(at) == Default::default()
                && !stream.is_any(stream.previous(at), &[".", "->", "::"])
                && !stream.is(stream.next(at), "::")
        };
        let bodies = braces
            .iter()
            .filter(|&&open| stream.partner(open).is_some())
            .filter(is_wanted);
        let names = bodies.flat_map(|&open| open..stream.end_of(open)).filter(is_bare);
        names.filter(|&name| !self.is_declared_around(name)).collect()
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
        let specializations = self.marks.templates.iter().copied().filter(is_explicit);
        let with = |word| FxHashSet::from_iter(self.functions_with(word));
        let qualified = std::cell::LazyCell::new(|| ["__host__", "__device__"].map(with));
        let is_function = |&name: &TokenId| {
            stream.is_name(name) && stream.is(stream.next(name), "(") && !stream.is(stream.previous(name), "::")
        };
        let differing = self
            .outer_tokens()
            .filter(|name| is_function(name) && is_for_both(NameHash::of(stream.bytes(*name))))
            .filter(|name| self.is_free(*name) && !qualified.iter().all(|names| names.contains(name)));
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
        self.marks
            .templates
            .iter()
            .copied()
            .filter(|&at| self.is_free(at))
            .filter_map(|keyword| {
                let end = stream.closing_angle(stream.next(keyword)?)?;
                let name = self.function_name_after(stream.next(end)?)?;
                (end..name).any(|at| stream.is(at, "static")).then_some(name)
            })
    }

    /// The names that pass a test, and are called in the bodies of functions with a `__host__`.
    pub fn calls_for_both_sides(&self, is_wanted: impl Fn(NameHash) -> bool) -> Vec<TokenId> {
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
                && is_wanted(NameHash::of(stream.bytes(at)))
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
