//! What the tokens beside one rule out, so that it needs no parse.

use super::braces::Brace;
use crate::syntax::{Place, Syntax, TokenId, Tokens};

impl Syntax {
    /// Whether `::` stands before a token in its statement, outside all brackets.
    pub fn has_colons_before(&self, token: TokenId) -> bool {
        let outermost = self
            .stream
            .ancestors(token)
            .take_while(|&open| !self.stream.is_body(open))
            .last()
            .unwrap_or(token);
        self.stream.head(outermost).any(|at| self.stream.is(at, "::"))
    }

    /// Whether a token stands in brackets of any kind. A directive's `#` has those around the directive.
    pub fn is_nested(&self, token: TokenId) -> bool {
        self.stream.parent(token).is_some()
    }

    /// Whether two tokens stand directly in the same brackets.
    pub fn are_in_one_group(&self, one: TokenId, other: TokenId) -> bool {
        self.stream.parent(one) == self.stream.parent(other)
    }

    /// Whether `.` or `->` stands before a token, which vetoes taking it for anything but a member.
    pub fn follows_dot(&self, token: TokenId) -> bool {
        self.stream.is_any(self.stream.previous(token), &[".", "->"])
    }

    /// Whether a token starts a later argument of a function or macro.
    pub(in crate::syntax) fn follows_comma_of(&self, token: TokenId, function: &str) -> bool {
        let stream = &self.stream;
        stream.is(stream.previous(token), ",")
            && stream.is(stream.parent(token).and_then(|open| stream.previous(open)), function)
    }

    pub fn follows_tag(&self, token: TokenId) -> bool {
        self.stream
            .is_any(self.stream.previous(token), &["struct", "union", "enum"])
    }

    /// Whether a type's last word stands before a token. In code that did not parse, it may then be declared.
    pub fn follows_word(&self, token: TokenId) -> bool {
        let before = self.stream.previous(token);
        self.stream.is_name(before)
            || self
                .stream
                .is_any(before, &["int", "unsigned", "long", "float", "double", "auto"])
    }

    /// The name in capitals to which a token is a whole argument, and which argument it is.
    pub fn macro_argument(&self, token: TokenId) -> Option<(TokenId, usize)> {
        let stream = &self.stream;
        let is_whole =
            stream.is_any(stream.previous(token), &["(", ","]) && stream.is_any(stream.next(token), &[",", ")"]);
        let name = stream.previous(stream.parent(token).filter(|&open| is_whole && stream.is(open, "("))?)?;
        let index = || {
            stream
                .preceding(token)
                .take(256)
                .filter(|&at| stream.is(at, ","))
                .count()
        };
        (stream.is_name(name) && !stream.is_watched(name) && stream.looks_like_macro(name)).then(|| (name, index()))
    }

    /// Which parameter of the macro around it a token names.
    pub fn macro_parameter(&self, token: TokenId) -> Option<usize> {
        let stream = &self.stream;
        let directive = (stream.place(token) == Place::Body).then(|| stream.outline.directive(token))??;
        let head = directive.macro_name()? + 1..directive.body?.first;
        head.take(256)
            .filter(|&at| stream.is_name(at))
            .position(|at| stream.bytes(at) == stream.bytes(token))
    }

    /// The open braces of the functions, lambdas and blocks around a token whose heads have one of some words.
    pub fn bodies_headed_by(&self, token: TokenId, words: &[&str]) -> impl Iterator<Item = TokenId> {
        let stream = &self.stream;
        stream
            .ancestors(token)
            .filter(move |&open| stream.is_body(open) && stream.head(open).any(|at| stream.is_any(at, words)))
    }

    /// The part of its statement that a token is in, up to the bodies on both its sides.
    pub fn beside(&self, token: TokenId) -> Tokens {
        let stream = &self.stream;
        let whole = stream
            .piece_around(stream.outermost(token))
            .unwrap_or_else(|| stream.operand_around(token));
        let is_inside = |&at: &TokenId| !stream.is_body(stream.partner(at).map_or(at, |other| other.min(at)));
        let first = (whole.first..token).rev().take_while(is_inside).last();
        let last = (token..=whole.last).take_while(is_inside).last();
        Tokens::new(first.unwrap_or(token), last.unwrap_or(token))
    }

    /// The open braces of the namespaces around a token, innermost first.
    pub fn namespace_bodies(&self, token: TokenId) -> impl Iterator<Item = TokenId> {
        self.stream
            .ancestors(token)
            .filter(|&open| self.stream.brace(open) == Some(Brace::Namespace))
    }
}
