//! Picks the piece of code around a token that is parsed as one: a statement, or an element of a long list.

use super::braces::Brace;
use crate::names::NameKind;
use crate::syntax::{Kind, Syntax, TokenId, Tokens};

/// A group with more tokens than this is parsed element by element.
const MAX_GROUP: usize = 600;
/// How far a statement is followed to each side, with each group as one token.
const MAX_REACH: usize = 1000;

/// What can follow a function's parameters, and so starts no statement.
const TRAILING: &[&str] = &[
    "const",
    "volatile",
    "noexcept",
    "override",
    "final",
    "try",
    "throw",
    "requires",
    "mutable",
    "asm",
    "__asm__",
    "__attribute__",
];

impl Syntax {
    /// Whether a group is left empty in the piece around it, and its contents are pieces of their own.
    pub(in crate::syntax) fn is_cut(&self, open: TokenId) -> bool {
        self.is_body(open) || self.is_long(open)
    }

    pub(in crate::syntax) fn is_body(&self, open: TokenId) -> bool {
        self.brace(open).is_some_and(|brace| brace != Brace::List)
    }

    fn is_long(&self, open: TokenId) -> bool {
        let (mut at, end) = (open, self.end_of(open));
        if end - open <= MAX_GROUP {
            return false;
        }
        for _ in 0..MAX_GROUP {
            at = if self.is_body(at) { self.end_of(at) } else { at } + 1;
            if at >= end {
                return false;
            }
        }
        true
    }

    /// The nearest group in which a token is cut off or folded, and the token or bracket directly in it that holds the token.
    pub(in crate::syntax) fn container(&self, token: TokenId) -> (Option<TokenId>, TokenId) {
        let mut inner = self.partner(token).map_or(token, |other| other.min(token));
        for open in self.ancestors(token) {
            if self.is_cut(open) || !self.is_watched(token) && self.is_folded(inner, open) {
                return (Some(open), inner);
            }
            inner = open;
        }
        (None, inner)
    }

    /// The statement or element that a token is directly in. None if it is too long.
    pub(in crate::syntax) fn piece_around(&self, token: TokenId) -> Option<Tokens> {
        let holds_statements = |open| self.is_body(open) && self.brace(open) != Some(Brace::Enum);
        if self.parent(token).is_none_or(holds_statements) {
            self.reach(token, |left, right| self.parts_statements(left, right))
        } else {
            self.reach(token, |left, right| self.is(left, ",") || self.is(right, ","))
        }
    }

    /// From a token to the borders on both its sides.
    fn reach(&self, token: TokenId, is_border: impl Fn(TokenId, TokenId) -> bool) -> Option<Tokens> {
        let (mut first, mut last) = (token, token);
        for (steps, before) in self.preceding(token).enumerate() {
            if is_border(before, first) {
                break;
            }
            first = (steps < MAX_REACH).then_some(before)?;
        }
        for (steps, after) in self.following(token).enumerate() {
            if is_border(last, after) {
                break;
            }
            last = (steps < MAX_REACH).then_some(after)?;
        }
        Some(Tokens::new(first, self.end_of(last)))
    }

    /// `else`, `do` and labels stand alone, so that no chain of them makes one long statement.
    fn parts_statements(&self, left: TokenId, right: TokenId) -> bool {
        let is_lone = |at| self.is_any(at, &["else", "do"]);
        match self.bytes(left) {
            b";" => true,
            b"{" => {
                matches!(self.brace(left), Some(Brace::Block | Brace::Namespace)) && !self.is_any(right, &["catch"])
            }
            b":" => self.ends_label(left),
            b"(" if self.is_macro_statement(left, right) => true,
            _ => self.is_lone_macro(left, right) || is_lone(left) || is_lone(right) || self.is(right, "case"),
        }
    }

    fn ends_label(&self, colon: TokenId) -> bool {
        let is_keyword = self.is_any(self.previous(colon), &["public", "protected", "private", "default"]);
        let mut value = self
            .preceding(colon)
            .take(16)
            .take_while(|&at| !self.is_any(at, &[";", ":", "?", "{"]));
        is_keyword || value.any(|at| self.is(at, "case"))
    }

    /// `CHECK_ERRORS` with no semicolon, before what can only start a statement.
    fn is_lone_macro(&self, name: TokenId, right: TokenId) -> bool {
        if self.kind(right) != Kind::Identifier || !self.is_name(name) || !self.looks_like_macro(name) {
            return false;
        }
        let is_api_call = || {
            let is_function = self
                .entry(right)
                .name()
                .is_some_and(|name| name.kind == NameKind::Function);
            is_function
                && self
                    .parent(right)
                    .is_some_and(|open| matches!(self.brace(open), Some(Brace::Block | Brace::Lambda)))
        };
        let goes_on =
            |next| self.kind(next) == Kind::LaunchOpen || self.is_any(next, &[".", "->", "+=", "-=", "<<", "++"]);
        let starts_statement =
            self.is_any(right, &["if", "for", "while", "switch", "return"]) || self.next(right).is_some_and(goes_on);
        (starts_statement || is_api_call())
            && self
                .previous(name)
                .is_none_or(|before| self.is_any(before, &[";", "{", "}"]))
    }

    /// `DECLARE(x)` with no semicolon, before the next statement.
    fn is_macro_statement(&self, open: TokenId, right: TokenId) -> bool {
        if self.kind(right) != Kind::Identifier || self.is_any(right, TRAILING) {
            return false;
        }
        let Some(name) = self.previous(open).filter(|&name| self.is_name(name)) else {
            return false;
        };
        let starts_statement = |before| self.is_any(before, &[";", "{", "}", ")", ":", "else"]);
        !self.bytes(name).starts_with(b"__") && self.previous(name).is_none_or(starts_statement)
    }

    /// The token or bracket that holds a token, and is directly in a statement or in an element of a long list.
    pub(in crate::syntax) fn outermost(&self, token: TokenId) -> TokenId {
        self.ancestors(token)
            .take_while(|&open| !self.is_cut(open))
            .last()
            .unwrap_or(token)
    }

    /// Where the statement around a token starts, or one of which it may be a part through `else` or `do`.
    pub(in crate::syntax) fn statement_start(&self, token: TokenId) -> TokenId {
        let start = |token| {
            self.piece_around(self.outermost(token))
                .map_or(token, |piece| piece.first)
        };
        let earlier = |&first: &TokenId| {
            let before = self.preceding(first).next()?;
            let ends_loop = self.is(first, "while") && self.is(self.following(first).nth(1), ";");
            let is_joined = [before, first].iter().any(|&at| self.is_any(at, &["else", "do"]));
            (is_joined || ends_loop).then(|| start(before))
        };
        std::iter::successors(Some(start(token)), earlier)
            .take(MAX_REACH)
            .last()
            .unwrap_or(token)
    }

    /// The last token of the statement that starts at one, with its `else` and its inner statements.
    pub fn statement_end(&self, first: TokenId) -> Option<TokenId> {
        let semicolon = |from: TokenId| {
            let mut rest = std::iter::once(from).chain(self.following(from)).take(MAX_REACH);
            rest.find(|&at| self.is(at, ";"))
        };
        let (mut at, mut unfinished) = (first, Vec::new());
        'statements: for _ in 0..MAX_REACH {
            unfinished.extend(Some(at).filter(|&it| self.is_any(it, &["if", "do"])));
            let mut last = match self.bytes(at) {
                b"if" | b"for" | b"while" | b"switch" => {
                    at = self.after(self.following(at).take(2).find(|&it| self.is(it, "("))?)?;
                    continue;
                }
                b"do" => {
                    at = self.next(at)?;
                    continue;
                }
                b"{" => self.end_of(at),
                _ => semicolon(at)?,
            };
            while let Some(keyword) = unfinished.pop() {
                match self.next(last) {
                    Some(next) if self.is(keyword, "do") => last = semicolon(next)?,
                    Some(next) if self.is(next, "else") => {
                        at = self.next(next)?;
                        continue 'statements;
                    }
                    _ => {}
                }
            }
            return Some(last);
        }
        None
    }

    /// A token with the names, `::`, `.` and arguments that cling to it. This is what is left to parse where a
    /// statement is too long or too broken.
    pub(in crate::syntax) fn operand_around(&self, token: TokenId) -> Tokens {
        let is_link = |at| self.is_any(at, &["::", ".", "->", "##"]);
        let is_apart = |left, right| {
            let is_called = self.is_name(left) && self.is_any(right, &["(", "["]);
            let is_launch = self.kind(right) == Kind::LaunchOpen;
            let is_operand = self.is_name(left) || self.is_any(left, &["(", "[", "this"]);
            !(is_link(left) || is_operand && is_link(right) || is_called || is_launch)
        };
        let operand = self.reach(token, is_apart).unwrap_or(token.into());
        let close = (self.kind(operand.last) == Kind::LaunchOpen)
            .then(|| self.launch_close(operand.last))
            .flatten();
        let Some(close) = close else { return operand };
        let arguments = self.next(close.last).filter(|&open| self.is(open, "("));
        Tokens::new(operand.first, arguments.map_or(close.last, |open| self.end_of(open)))
    }
}
