//! Picks the few tokens around a place, and writes them out for tree-sitter.
//!
//! A window has no comments, and one spelling for all names, all numbers and all strings. Bracketed
//! groups that don't hold the place are emptied. So layout can't change a reading, and most windows
//! have been parsed before.

use super::parser::{Parsed, Slot};
use super::{Kind, Place, Scope, Syntax, TokenId, Tokens};

/// The most tokens in one window. Error recovery is superlinear, and real statements are shorter.
pub const MAX_TOKENS: usize = 400;
/// How far a statement is followed to each side of the place.
const REACH: usize = 64;

pub struct Window<'a> {
    syntax: &'a Syntax,
    text: Vec<u8>,
    slots: Vec<Slot>,
}

impl<'a> Window<'a> {
    pub fn new(syntax: &'a Syntax) -> Self {
        Self {
            syntax,
            text: Vec::with_capacity(128),
            slots: Vec::with_capacity(32),
        }
    }

    /// Adds text that stands for a token, or for none.
    pub fn write(&mut self, text: &[u8], token: Option<TokenId>) {
        self.slots.push(Slot {
            offset: self.text.len(),
            token,
        });
        self.text.extend_from_slice(text);
        self.text.push(b' ');
    }

    pub fn fill(&mut self, text: &str) {
        self.write(text.as_bytes(), None);
    }

    pub fn token(&mut self, token: TokenId) {
        let syntax = self.syntax;
        let text: &[u8] = match syntax.kind(token) {
            Kind::Identifier if syntax.entry(token).is_keyword => syntax.entry(token).text.as_bytes(),
            Kind::Identifier => b"x",
            Kind::Number | Kind::Character => b"0",
            Kind::String | Kind::Unterminated => b"\"\"",
            Kind::HeaderName => b"<x>",
            Kind::LaunchOpen => b"<<<",
            Kind::Open | Kind::Close | Kind::Punctuation | Kind::DirectiveStart => syntax.bytes(token),
        };
        let touches_angle = || syntax.is(token - 1, ">") && syntax.span(token - 1).end() == syntax.span(token).start();
        if text.starts_with(b">") && self.text.ends_with(b"> ") && touches_angle() {
            self.text.pop();
        }
        match text {
            // A pasted name is one name, and a stringified one is a name too.
            b"##" | b"#" => {}
            b"x" | b"0" if self.text.ends_with(b"x ") && syntax.is(syntax.previous(token), "##") => {}
            _ => self.write(text, Some(token)),
        }
    }

    /// Adds a token, or a whole group if the token opens one. Only a group around `focus` is filled.
    pub fn item(&mut self, token: TokenId, focus: TokenId) {
        let syntax = self.syntax;
        self.token(token);
        if !syntax.opens(token) {
            return;
        }
        let group = syntax.group(token);
        if group.map_or(token <= focus, |group| group.contains(focus)) {
            for child in syntax.children(token) {
                if self.is_full() {
                    return;
                }
                self.item(child, focus);
            }
        } else if let Some(filler) = self.filler(token) {
            self.fill(filler);
        }
        let close: &[u8] = match syntax.bytes(token) {
            b"(" => b")",
            b"[" => b"]",
            _ => b"}",
        };
        self.write(close, group.map(|group| group.last));
    }

    /// The least that keeps an emptied group valid.
    fn filler(&self, open: TokenId) -> Option<&'static str> {
        let syntax = self.syntax;
        let before = syntax.previous(open);
        match syntax.bytes(open) {
            b"{" => None,
            _ if syntax.next(open) == syntax.partner(open) => None,
            b"[" if syntax.is(syntax.next(open), "[") => Some("[ x ]"),
            b"(" if syntax.is(before, "for") => Some("; ;"),
            b"(" if syntax.is_any(before, &["__attribute__", "__attribute"]) => Some("( x )"),
            b"(" if syntax.is_name(before) => None,
            _ => Some("x"),
        }
    }

    /// Adds the tokens of a range that starts and ends in the same brackets.
    pub fn range(&mut self, range: Tokens, focus: TokenId) {
        let syntax = self.syntax;
        let tokens = std::iter::once(range.first).chain(syntax.following(range.first));
        for token in tokens.take_while(|&token| token <= range.last).take(MAX_TOKENS + 1) {
            self.item(token, focus);
        }
    }

    fn is_full(&self) -> bool {
        self.slots.len() > MAX_TOKENS
    }

    /// `None` if the window grew too large.
    pub fn parse(self) -> Option<Parsed> {
        (!self.is_full()).then(|| Parsed::new(self.syntax.grammar, &self.text, self.slots))
    }
}

impl Syntax {
    /// Parses the statement or declaration that holds a token.
    pub fn parse_statement(&self, focus: TokenId) -> Option<Parsed> {
        let statement = self.statement(focus);
        let (before, after) = match self.parent(statement.first).map(|open| self.scope_of_brace(open)) {
            Some(Scope::Class) => ("struct x {", "; } ;"),
            Some(Scope::Enum) => ("enum x {", "} ;"),
            Some(Scope::Block) => ("{", "; }"),
            _ => ("", ";"),
        };
        self.parse_range(before, statement, after, focus)
    }

    /// Parses some tokens, between fillers that make them a whole statement.
    pub fn parse_range(&self, before: &str, range: Tokens, after: &str, focus: TokenId) -> Option<Parsed> {
        let mut window = Window::new(self);
        window.fill(before);
        window.range(range, focus);
        window.fill(after);
        window.parse()
    }

    /// Parses a directive's keyword and its first operand, such as an include's path.
    pub fn parse_directive(&self, keyword: &str, operand: TokenId, after: &str) -> Option<Parsed> {
        let mut window = Window::new(self);
        window.fill(keyword);
        window.token(operand);
        window.fill(after);
        window.parse()
    }

    /// The statement or declaration that holds a token, without its semicolon.
    pub fn statement(&self, token: TokenId) -> Tokens {
        if self.place(token) == Place::Head {
            return token.into();
        }
        let is_inner = |&open: &TokenId| !self.is(open, "{") || self.scope_of_brace(open) == Scope::List;
        let outer = self.ancestors(token).take_while(is_inner).last().unwrap_or(token);
        let in_enum = self
            .parent(outer)
            .is_some_and(|open| self.scope_of_brace(open) == Scope::Enum);
        let is_body = |at: TokenId| {
            self.is(at, "{") && !matches!(self.scope_of_brace(at), Scope::List | Scope::Class | Scope::Enum)
        };
        let ends = |at: TokenId| self.is(at, if in_enum { "," } else { ";" });
        let is_label = |at: TokenId| {
            self.is(at, ":") && self.is_any(self.previous(at), &["public", "protected", "private", "default"])
        };
        let starts_after = |at: TokenId| ends(at) || is_body(at) || is_label(at) || self.is_any(at, &["else", "do"]);

        let first = self
            .preceding(outer)
            .take(REACH)
            .take_while(|&at| !starts_after(at))
            .last()
            .unwrap_or(outer);
        let mut last = outer;
        for at in self.following(outer).take(REACH).take_while(|&at| !ends(at)) {
            last = at;
            if is_body(at) {
                break;
            }
        }
        Tokens::new(first, self.end_of(last))
    }
}
