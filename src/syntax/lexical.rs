//! What the few lexical rules see: strings, pasted names and listed pairs, of which no tree says anything.

use std::borrow::Cow;

use super::{Kind, Place, Syntax, TokenId, Tokens};
use crate::edit::Span;
use crate::names::vector_size;

/// The most tokens in one qualified name.
const MAX_CHAIN: usize = 32;

#[derive(Clone, Copy)]
pub struct Lexical<'a>(&'a Syntax);

/// A name that a macro builds with `##`.
pub struct Paste {
    pub macro_name: TokenId,
    pub prefix: TokenId,
    pub rest: Vec<TokenId>,
}

impl Syntax {
    pub fn lexical(&self) -> Lexical<'_> {
        Lexical(self)
    }
}

impl<'a> Lexical<'a> {
    pub fn text(self, token: TokenId) -> Cow<'a, str> {
        self.0.stream.text(token)
    }

    pub fn span(self, token: TokenId) -> Span {
        self.0.stream.span(token)
    }

    pub fn spelling(self, tokens: Tokens) -> String {
        self.0.stream.spelling(tokens)
    }

    pub fn is(self, token: impl Into<Option<TokenId>>, text: &str) -> bool {
        let token = token.into().filter(|&token| token < self.0.stream.count());
        self.0.stream.is(token, text)
    }

    pub fn next(self, token: TokenId) -> Option<TokenId> {
        self.0.stream.next(token)
    }

    pub fn macro_parameter(self, token: TokenId) -> Option<usize> {
        self.0.macro_parameter(token)
    }

    /// The watched identifiers with which a listed pair starts.
    pub fn starts_of_pairs(self) -> impl Iterator<Item = TokenId> {
        self.0
            .marks
            .watched
            .iter()
            .copied()
            .filter(move |&token| self.0.stream.entry(token).starts_pair)
    }

    pub fn occurrences(self, word: &str) -> &'a [TokenId] {
        self.0.occurrences(word)
    }

    /// Each `operator` of a free function for the GPU in a macro, whose symbol or vector type is a parameter.
    pub fn stamped_operators(self) -> Vec<TokenId> {
        let (syntax, stream) = (self.0, &self.0.stream);
        let is_vector = |at: TokenId| vector_size(&stream.entry(at).text).is_some();
        let is_stamped = |&keyword: &TokenId| {
            let directive = syntax
                .outline()
                .directive(keyword)
                .filter(|_| stream.parent(keyword).is_none())?;
            let (name, body) = directive.macro_name().zip(directive.body)?;
            let head = || (stream.statement_start(keyword).max(body.first)..keyword).rev();
            let is_plain = !head().any(|at| stream.is_any(at, &["template", "friend", "::", "HIPIFY_OVERRIDE"]));
            let is_for_gpu =
                head().any(|at| stream.is(at, "__device__") || stream.is_name(at) && stream.is_specifier_macro(at));
            let list = stream
                .following(keyword)
                .take(8)
                .find(|&at| stream.is(at, "("))
                .filter(|_| is_plain && is_for_gpu)?;
            let uses = syntax.uses_of_macro(name);
            let is_free = uses.iter().all(|&at| stream.is_at_namespace_scope(at));
            let passes_vector =
                |&at: &TokenId| stream.next(at).is_some_and(|open| stream.children(open).any(is_vector));
            let is_on_vectors = match stream.children(list).any(is_vector) {
                true => syntax.macro_parameter(keyword + 1).is_some(),
                false => {
                    uses.iter().any(passes_vector)
                        && stream.children(list).any(|at| syntax.macro_parameter(at).is_some())
                }
            };
            Some(is_free && is_on_vectors)
        };
        syntax
            .occurrences("operator")
            .iter()
            .copied()
            .filter(|at| is_stamped(at) == Some(true))
            .collect()
    }

    pub fn has_launch(self) -> bool {
        !self.0.marks.launches.is_empty()
    }

    pub fn strings(self) -> impl Iterator<Item = (TokenId, &'a [u8])> {
        self.0
            .marks
            .strings
            .iter()
            .map(move |&token| (token, self.0.stream.bytes(token)))
    }

    /// The identifiers outside `#error` and `#warning`.
    pub fn identifiers(self) -> Vec<TokenId> {
        let stream = &self.0.stream;
        let is_message = |token: TokenId| {
            let keyword = || stream.outline.directive(token).map(|directive| directive.keyword());
            stream.place(token) == Place::Head && stream.is_any(keyword(), &["error", "warning"])
        };
        let identifiers = (0..stream.count()).filter(|&at| stream.kind(at) == Kind::Identifier);
        identifiers.filter(|&at| !is_message(at)).collect()
    }

    /// The identifiers and `::` that touch a token, and each other.
    pub fn chain(self, token: TokenId) -> Tokens {
        let stream = &self.0.stream;
        let is_link = |at: TokenId| stream.kind(at) == Kind::Identifier || stream.is(at, "::");
        let joins = |left: TokenId| {
            left + 1 < stream.count() && stream.touch(left, left + 1) && is_link(left) && is_link(left + 1)
        };
        let before = (token.saturating_sub(MAX_CHAIN)..token)
            .rev()
            .take_while(|&left| joins(left));
        Tokens::new(
            before.last().unwrap_or(token),
            (token..token + MAX_CHAIN).find(|&left| !joins(left)).unwrap_or(token),
        )
    }

    /// The identifier that touches the end of a string, unless it names a literal operator.
    pub fn suffix(self, string: TokenId) -> Option<TokenId> {
        let stream = &self.0.stream;
        let word = stream
            .next(string)
            .filter(|&word| stream.kind(word) == Kind::Identifier && stream.touch(string, word));
        word.filter(|_| !stream.is(stream.previous(string), "operator"))
    }

    /// The strings that stand right before a string, and are one literal with it. The nearest comes first.
    pub fn strings_before(self, string: TokenId) -> impl Iterator<Item = TokenId> {
        (0..string)
            .rev()
            .take_while(move |&at| self.0.stream.kind(at) == Kind::String)
    }

    /// The function whose first argument starts with a token.
    pub fn callee_of_first(self, token: TokenId) -> Option<&'a [u8]> {
        let stream = &self.0.stream;
        let open = stream.parent(token).filter(|&open| open + 1 == token)?;
        Some(stream.bytes(stream.previous(open)?))
    }

    pub fn pastes(self) -> impl Iterator<Item = Paste> {
        let stream = &self.0.stream;
        let starts_name = |&at: &TokenId| stream.is_name(at) && !stream.is(stream.previous(at), "##");
        let prefixes = self
            .0
            .marks
            .pastes
            .iter()
            .filter_map(|&mark| stream.previous(mark))
            .filter(starts_name);
        prefixes.filter_map(move |prefix| self.paste(prefix))
    }

    /// The name that is built from a token on, unless that is a parameter.
    pub fn paste(self, prefix: TokenId) -> Option<Paste> {
        let stream = &self.0.stream;
        let next_piece = |&piece: &TokenId| stream.next(stream.next(piece).filter(|&mark| stream.is(mark, "##"))?);
        let rest = std::iter::successors(next_piece(&prefix), next_piece).collect();
        let macro_name = stream.outline.directive(prefix)?.macro_name()?;
        self.macro_parameter(prefix).is_none().then_some(Paste {
            macro_name,
            prefix,
            rest,
        })
    }

    /// The calls of some macros: the name, and each argument's first word. That is None for a parameter.
    pub fn macro_calls(self, is_wanted: impl Fn(&str) -> bool) -> Vec<(String, Vec<Option<String>>)> {
        let stream = &self.0.stream;
        let spell = |argument: &[TokenId]| match argument.first() {
            Some(&first) if self.macro_parameter(first).is_some() => None,
            Some(&first) if matches!(stream.kind(first), Kind::Identifier | Kind::Number) => {
                Some(stream.text(first).into_owned())
            }
            _ => Some(String::new()),
        };
        let call = |name: TokenId| {
            let open = stream
                .next(name)
                .filter(|&open| stream.is(open, "(") && is_wanted(&stream.text(name)))?;
            let tokens: Vec<_> = stream.children(open).collect();
            Some((
                stream.text(name).into_owned(),
                tokens.split(|&at| stream.is(at, ",")).map(spell).collect(),
            ))
        };
        (0..stream.count())
            .filter(|&at| stream.is_name(at) && stream.place(at) != Place::Head)
            .filter_map(call)
            .collect()
    }
}
