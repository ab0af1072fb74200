//! What the tokens beside one rule out, so that it needs no parse.

use super::braces::Brace;
use crate::syntax::{Place, Syntax, TokenId, Tokens};

impl Syntax {
    /// Whether `::` stands before a token in its statement, outside all brackets.
    pub fn has_colons_before(&self, token: TokenId) -> bool {
        let outermost = self
            .ancestors(token)
            .take_while(|&open| !self.is_body(open))
            .last()
            .unwrap_or(token);
        self.head(outermost).any(|at| self.is(at, "::"))
    }

    /// Whether a token stands in brackets of any kind. A directive's `#` has those around the directive.
    pub fn is_nested(&self, token: TokenId) -> bool {
        self.parent(token).is_some()
    }

    /// Whether two tokens stand directly in the same brackets.
    pub fn are_in_one_group(&self, one: TokenId, other: TokenId) -> bool {
        self.parent(one) == self.parent(other)
    }

    /// Whether `.` or `->` stands before a token, which vetoes taking it for anything but a member.
    pub fn follows_dot(&self, token: TokenId) -> bool {
        self.is_any(self.previous(token), &[".", "->"])
    }

    /// Whether a token starts a later argument of a function or macro.
    pub(in crate::syntax) fn follows_comma_of(&self, token: TokenId, function: &str) -> bool {
        self.is(self.previous(token), ",") && self.is(self.parent(token).and_then(|open| self.previous(open)), function)
    }

    pub fn follows_tag(&self, token: TokenId) -> bool {
        self.is_any(self.previous(token), &["struct", "union", "enum"])
    }

    /// Whether a type's last word stands before a token. In code that did not parse, it may then be declared.
    pub fn follows_word(&self, token: TokenId) -> bool {
        let before = self.previous(token);
        self.is_name(before) || self.is_any(before, &["int", "unsigned", "long", "float", "double", "auto"])
    }

    /// The name in capitals to which a token is a whole argument, and which argument it is.
    pub fn macro_argument(&self, token: TokenId) -> Option<(TokenId, usize)> {
        let is_whole = self.is_any(self.previous(token), &["(", ","]) && self.is_any(self.next(token), &[",", ")"]);
        let name = self.previous(self.parent(token).filter(|&open| is_whole && self.is(open, "("))?)?;
        let index = || self.preceding(token).take(256).filter(|&at| self.is(at, ",")).count();
        (self.is_name(name) && !self.is_watched(name) && self.looks_like_macro(name)).then(|| (name, index()))
    }

    /// Which parameter of the macro around it a token names.
    pub fn macro_parameter(&self, token: TokenId) -> Option<usize> {
        let directive = (self.place(token) == Place::Body).then(|| self.outline.directive(token))??;
        let head = directive.macro_name()? + 1..directive.body?.first;
        head.take(256)
            .filter(|&at| self.is_name(at))
            .position(|at| self.bytes(at) == self.bytes(token))
    }

    /// The open braces of the functions, lambdas and blocks around a token whose heads have one of some words.
    pub fn bodies_headed_by(&self, token: TokenId, words: &[&str]) -> impl Iterator<Item = TokenId> {
        self.ancestors(token)
            .filter(move |&open| self.is_body(open) && self.head(open).any(|at| self.is_any(at, words)))
    }

    /// The part of its statement that a token is in, up to the bodies on both its sides.
    pub fn beside(&self, token: TokenId) -> Tokens {
        let whole = self
            .piece_around(self.outermost(token))
            .unwrap_or_else(|| self.operand_around(token));
        let is_inside = |&at: &TokenId| !self.is_body(self.partner(at).map_or(at, |other| other.min(at)));
        let first = (whole.first..token).rev().take_while(is_inside).last();
        let last = (token..=whole.last).take_while(is_inside).last();
        Tokens::new(first.unwrap_or(token), last.unwrap_or(token))
    }

    /// The open braces of the namespaces around a token, innermost first.
    pub fn namespace_bodies(&self, token: TokenId) -> impl Iterator<Item = TokenId> {
        self.ancestors(token)
            .filter(|&open| self.brace(open) == Some(Brace::Namespace))
    }
}
