//! What the few lexical rules see: strings, pasted names and listed pairs, of which no tree says anything.

use std::borrow::Cow;

use crate::edit::Span;
use crate::syntax::{Kind, Place, Syntax, TokenId, Tokens};

/// The most tokens in one qualified name.
const MAX_CHAIN: usize = 32;

#[derive(Clone, Copy)]
pub struct Lexical<'a>(&'a Syntax);

/// A name that a macro builds with `##`.
pub struct Paste {
    pub directive: Tokens,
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
            .index
            .watched
            .iter()
            .copied()
            .filter(move |&token| self.0.stream.entry(token).starts_pair)
    }

    pub fn occurrences(self, word: &str) -> &'a [TokenId] {
        self.0.occurrences(word)
    }

    /// Each `operator` whose symbol starts as one of some do, or is a macro's parameter. Those for streams are left out.
    pub fn operators(self, symbols: &[&str]) -> Vec<TokenId> {
        let stream = &self.0.stream;
        let is_wanted = |keyword: TokenId| {
            let list = stream.following(keyword).take(8).find(|&at| stream.is(at, "("))?;
            let symbol = stream.next(keyword).filter(|&symbol| symbol < list)?;
            let spelled = stream.spelling(Tokens::new(symbol, list - 1));
            let is_listed = symbols.iter().any(|start| spelled.starts_with(start));
            let is_other = ["->", "&&", "||"].iter().any(|start| spelled.starts_with(start));
            let is_for_streams = stream.children(list).any(|at| stream.bytes(at).ends_with(b"stream"));
            Some((is_listed || self.macro_parameter(symbol).is_some()) && !is_other && !is_for_streams)
        };
        let keywords = self.occurrences("operator").iter().copied();
        keywords.filter(|&keyword| is_wanted(keyword) == Some(true)).collect()
    }

    /// The tokens of the value that a macro or a variable gets where its name stands.
    pub fn rest_of_definition(self, name: TokenId) -> impl Iterator<Item = TokenId> {
        let stream = &self.0.stream;
        let body = stream
            .outline
            .directive(name)
            .filter(|it| it.macro_name() == Some(name))
            .and_then(|it| it.body);
        let is_assigned = stream.is_any(stream.next(name), &["=", "{"]);
        let assigned =
            (name + 1..stream.count()).take_while(move |&at| is_assigned && !stream.is_any(at, &[";", ",", "}"]));
        body.into_iter().flat_map(Tokens::iter).chain(assigned).take(MAX_CHAIN)
    }

    /// The uses of those macros of the file whose names start as a mark's does, and pass a test.
    pub fn uses_of_own_macros(self, is_wanted: impl Fn(&str) -> bool) -> Vec<TokenId> {
        let stream = &self.0.stream;
        let defined = stream
            .outline
            .directives
            .iter()
            .filter_map(|directive| directive.macro_name());
        let is_mark = |&name: &TokenId| {
            stream
                .bytes(name)
                .get(..7)
                .is_some_and(|it| it.eq_ignore_ascii_case(b"hipify_"))
        };
        let names: Vec<_> = defined
            .filter(is_mark)
            .filter(|&name| is_wanted(&stream.text(name)))
            .map(|it| stream.bytes(it))
            .collect();
        let is_use = |&at: &TokenId| stream.place(at) != Place::Head && names.contains(&stream.bytes(at));
        (0..if names.is_empty() { 0 } else { stream.count() })
            .filter(is_use)
            .collect()
    }

    /// Each `<<<` that has spaces in its brackets, or braces between them.
    pub fn irregular_launches(self) -> Vec<TokenId> {
        let stream = &self.0.stream;
        let is_plain = |open: TokenId, close: Tokens| {
            stream.span(close).range().len() == 3 && !(open..close.first).any(|at| stream.is(at, "{"))
        };
        let is_regular =
            |open| stream.is(open, "<<<") && stream.launch_close(open).is_none_or(|close| is_plain(open, close));
        self.0
            .index
            .launches
            .iter()
            .copied()
            .filter(|&open| !is_regular(open))
            .collect()
    }

    pub fn has_launch(self) -> bool {
        !self.0.index.launches.is_empty()
    }

    pub fn strings(self) -> impl Iterator<Item = (TokenId, &'a [u8])> {
        self.0
            .index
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
            .index
            .pastes
            .iter()
            .filter_map(|&mark| stream.previous(mark))
            .filter(starts_name);
        prefixes.filter_map(move |prefix| self.paste(prefix))
    }

    /// The name that is built from a token on.
    pub fn paste(self, prefix: TokenId) -> Option<Paste> {
        let stream = &self.0.stream;
        let next_piece = |&piece: &TokenId| stream.next(stream.next(piece).filter(|&mark| stream.is(mark, "##"))?);
        let rest = std::iter::successors(next_piece(&prefix), next_piece).collect();
        let directive = stream.outline.directive(prefix)?;
        Some(Paste {
            directive: directive.tokens,
            macro_name: directive.macro_name()?,
            prefix,
            rest,
        })
    }

    /// The name that a paste gives for one call of its macro, if the call spells out each piece.
    pub fn built(self, paste: &Paste, arguments: &[Option<String>]) -> Option<String> {
        let piece = |&token: &TokenId| match self.macro_parameter(token) {
            Some(index) => arguments.get(index)?.clone(),
            None => Some(self.text(token).into_owned()),
        };
        std::iter::once(&paste.prefix).chain(&paste.rest).map(piece).collect()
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
