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
        self.0.text(token)
    }

    pub fn span(self, token: TokenId) -> Span {
        self.0.span(token)
    }

    pub fn spelling(self, tokens: Tokens) -> String {
        self.0.spelling(tokens)
    }

    pub fn is(self, token: impl Into<Option<TokenId>>, text: &str) -> bool {
        let token = token.into().filter(|&token| token < self.0.count());
        self.0.is(token, text)
    }

    pub fn next(self, token: TokenId) -> Option<TokenId> {
        self.0.next(token)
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
            .filter(move |&token| self.0.entry(token).starts_pair)
    }

    pub fn occurrences(self, word: &str) -> &'a [TokenId] {
        self.0.occurrences(word)
    }

    /// Each `operator` whose symbol starts as one of some do, or is a macro's parameter. Those for streams are left out.
    pub fn operators(self, symbols: &[&str]) -> Vec<TokenId> {
        let syntax = self.0;
        let is_wanted = |keyword: TokenId| {
            let list = syntax.following(keyword).take(8).find(|&at| syntax.is(at, "("))?;
            let symbol = syntax.next(keyword).filter(|&symbol| symbol < list)?;
            let spelled = syntax.spelling(Tokens::new(symbol, list - 1));
            let is_listed = symbols.iter().any(|start| spelled.starts_with(start));
            let is_other = ["->", "&&", "||"].iter().any(|start| spelled.starts_with(start));
            let is_for_streams = syntax.children(list).any(|at| syntax.bytes(at).ends_with(b"stream"));
            Some((is_listed || self.macro_parameter(symbol).is_some()) && !is_other && !is_for_streams)
        };
        let keywords = self.occurrences("operator").iter().copied();
        keywords.filter(|&keyword| is_wanted(keyword) == Some(true)).collect()
    }

    /// The tokens of the value that a macro or a variable gets where its name stands.
    pub fn rest_of_definition(self, name: TokenId) -> impl Iterator<Item = TokenId> {
        let syntax = self.0;
        let body = syntax
            .outline
            .directive(name)
            .filter(|it| it.macro_name() == Some(name))
            .and_then(|it| it.body);
        let is_assigned = syntax.is_any(syntax.next(name), &["=", "{"]);
        let assigned =
            (name + 1..self.0.count()).take_while(move |&at| is_assigned && !syntax.is_any(at, &[";", ",", "}"]));
        body.into_iter().flat_map(Tokens::iter).chain(assigned).take(MAX_CHAIN)
    }

    /// The uses of those macros of the file whose names start as a mark's does, and pass a test.
    pub fn uses_of_own_macros(self, is_wanted: impl Fn(&str) -> bool) -> Vec<TokenId> {
        let syntax = self.0;
        let defined = syntax.outline.macros();
        let is_mark = |&name: &TokenId| {
            syntax
                .bytes(name)
                .get(..7)
                .is_some_and(|it| it.eq_ignore_ascii_case(b"hipify_"))
        };
        let names: Vec<_> = defined
            .filter(is_mark)
            .filter(|&name| is_wanted(&syntax.text(name)))
            .map(|it| syntax.bytes(it))
            .collect();
        let is_use = |&at: &TokenId| syntax.place(at) != Place::Head && names.contains(&syntax.bytes(at));
        (0..if names.is_empty() { 0 } else { syntax.count() })
            .filter(is_use)
            .collect()
    }

    /// Each `<<<` that has spaces in its brackets, or braces between them.
    pub fn irregular_launches(self) -> Vec<TokenId> {
        let syntax = self.0;
        let is_plain = |open: TokenId, close: Tokens| {
            syntax.span(close).range().len() == 3 && !(open..close.first).any(|at| syntax.is(at, "{"))
        };
        let is_regular =
            |open| syntax.is(open, "<<<") && syntax.launch_close(open).is_none_or(|close| is_plain(open, close));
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
            .map(move |&token| (token, self.0.bytes(token)))
    }

    /// The identifiers outside `#error` and `#warning`.
    pub fn identifiers(self) -> Vec<TokenId> {
        let syntax = self.0;
        let is_message = |token: TokenId| {
            let keyword = || syntax.outline.directive(token).map(|directive| directive.keyword());
            syntax.place(token) == Place::Head && syntax.is_any(keyword(), &["error", "warning"])
        };
        let identifiers = (0..self.0.count()).filter(|&at| syntax.kind(at) == Kind::Identifier);
        identifiers.filter(|&at| !is_message(at)).collect()
    }

    /// The identifiers and `::` that touch a token, and each other.
    pub fn chain(self, token: TokenId) -> Tokens {
        let syntax = self.0;
        let is_link = |at: TokenId| syntax.kind(at) == Kind::Identifier || syntax.is(at, "::");
        let joins = |left: TokenId| {
            left + 1 < syntax.count() && syntax.touch(left, left + 1) && is_link(left) && is_link(left + 1)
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
        let syntax = self.0;
        let word = syntax
            .next(string)
            .filter(|&word| syntax.kind(word) == Kind::Identifier && syntax.touch(string, word));
        word.filter(|_| !syntax.is(syntax.previous(string), "operator"))
    }

    /// The strings that stand right before a string, and are one literal with it. The nearest comes first.
    pub fn strings_before(self, string: TokenId) -> impl Iterator<Item = TokenId> {
        (0..string).rev().take_while(move |&at| self.0.kind(at) == Kind::String)
    }

    /// The function whose first argument starts with a token.
    pub fn callee_of_first(self, token: TokenId) -> Option<&'a [u8]> {
        let syntax = self.0;
        let open = syntax.parent(token).filter(|&open| open + 1 == token)?;
        Some(syntax.bytes(syntax.previous(open)?))
    }

    pub fn pastes(self) -> impl Iterator<Item = Paste> {
        let syntax = self.0;
        let starts_name = |&at: &TokenId| syntax.is_name(at) && !syntax.is(syntax.previous(at), "##");
        let prefixes = self
            .0
            .index
            .pastes
            .iter()
            .filter_map(|&mark| syntax.previous(mark))
            .filter(starts_name);
        prefixes.filter_map(move |prefix| self.paste(prefix))
    }

    /// The name that is built from a token on.
    pub fn paste(self, prefix: TokenId) -> Option<Paste> {
        let syntax = self.0;
        let next_piece = |&piece: &TokenId| syntax.next(syntax.next(piece).filter(|&mark| syntax.is(mark, "##"))?);
        let rest = std::iter::successors(next_piece(&prefix), next_piece).collect();
        let directive = syntax.outline.directive(prefix)?;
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
        let syntax = self.0;
        let spell = |argument: &[TokenId]| match argument.first() {
            Some(&first) if self.macro_parameter(first).is_some() => None,
            Some(&first) if matches!(syntax.kind(first), Kind::Identifier | Kind::Number) => {
                Some(syntax.text(first).into_owned())
            }
            _ => Some(String::new()),
        };
        let call = |name: TokenId| {
            let open = syntax
                .next(name)
                .filter(|&open| syntax.is(open, "(") && is_wanted(&syntax.text(name)))?;
            let tokens: Vec<_> = syntax.children(open).collect();
            Some((
                syntax.text(name).into_owned(),
                tokens.split(|&at| syntax.is(at, ",")).map(spell).collect(),
            ))
        };
        (0..self.0.count())
            .filter(|&at| syntax.is_name(at) && syntax.place(at) != Place::Head)
            .filter_map(call)
            .collect()
    }
}
