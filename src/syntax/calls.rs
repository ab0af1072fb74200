//! Argument lists and kernel launches, by `queries/calls.scm` and `launches.scm`.

use super::window::{MAX_TOKENS, Window};
use super::{Kind, Syntax, TokenId, Tokens};

/// What stands between a pair of brackets, split at its own commas.
#[derive(Debug)]
pub struct Arguments {
    pub open: TokenId,
    pub close: TokenId,
    pub items: Vec<Tokens>,
}

#[derive(Debug)]
pub struct Launch {
    /// Absent in a macro that holds only the brackets.
    pub kernel: Option<Tokens>,
    pub open: TokenId,
    /// The three `>`.
    pub close: Tokens,
    /// Grid, block, and perhaps shared memory and stream. Empty if they could not be told apart.
    pub configuration: Vec<Tokens>,
    /// The `(` of the arguments.
    pub arguments: Option<TokenId>,
}

impl Syntax {
    /// The arguments of the call whose function's name is this token.
    pub fn call(&self, name: TokenId) -> Option<Arguments> {
        self.arguments(self.next(name).filter(|&open| self.is(open, "("))?)
    }

    /// The expressions in `(…)` or `{…}`.
    pub fn arguments(&self, open: TokenId) -> Option<Arguments> {
        let before = if self.is(open, "{") { "x x =" } else { "x = x" };
        self.list(before, self.group(open)?, ";", "argument")
    }

    /// The parameter declarations in `(…)`.
    pub fn parameters(&self, open: TokenId) -> Option<Arguments> {
        self.list("void x", self.group(open)?, "{ }", "parameter")
    }

    /// The template arguments after a name.
    pub fn template_arguments(&self, name: TokenId) -> Option<Arguments> {
        let open = self.next(name).filter(|&open| self.is(open, "<"))?;
        let close = self.matching_angle(self.following(open), ">", "<")?;
        self.list("using x = x", Tokens::new(open, close), ";", "argument")
    }

    fn list(&self, before: &str, brackets: Tokens, after: &str, capture: &str) -> Option<Arguments> {
        let parsed = self.parse_range(before, brackets, after, brackets.first)?;
        let items = self.tile(parsed.all(capture).collect(), brackets.first, brackets.last)?;
        Some(Arguments {
            open: brackets.first,
            close: brackets.last,
            items,
        })
    }

    /// The captures that fill the space between two tokens, with only commas between them.
    fn tile(&self, captures: Vec<Tokens>, open: TokenId, close: TokenId) -> Option<Vec<Tokens>> {
        let mut items = Vec::new();
        let mut at = self.next(open)?;
        while at != close {
            let item = *captures
                .iter()
                .filter(|item| item.first == at)
                .max_by_key(|item| item.last)?;
            items.push(item);
            at = self.next(item.last)?;
            if at != close {
                at = self.next(at).filter(|_| self.is(at, ","))?;
            }
        }
        Some(items)
    }

    pub fn matching_angle(&self, tokens: impl Iterator<Item = TokenId>, wanted: &str, other: &str) -> Option<TokenId> {
        let mut depth = 1;
        tokens
            .take(MAX_TOKENS)
            .take_while(|&at| !self.is_any(at, &[";", "{"]))
            .find(|&at| {
                depth += i32::from(self.is(at, other)) - i32::from(self.is(at, wanted));
                depth == 0
            })
    }

    /// The launch that opens at a `<<<`.
    pub fn launch(&self, open: TokenId) -> Option<Launch> {
        let close = self.launch_close(open)?;
        let kernel = self.previous(open).and_then(|last| self.postfix_expression(last));
        let arguments = self.next(close.last).filter(|&at| self.is(at, "("));

        // The grammar has no braced lists in a configuration, and knows nothing of macros.
        let mut window = Window::new(self);
        window.fill("x = x");
        window.token(open);
        for at in self.following(open).take_while(|&at| at < close.first) {
            let is_bare_list = self.is(at, "{")
                && self
                    .previous(at)
                    .is_some_and(|before| before == open || self.is(before, ","));
            if is_bare_list {
                window.write(b"(", Some(at));
                window.fill("x");
                window.write(b")", self.partner(at));
            } else {
                window.item(at, open);
            }
        }
        window.write(b">>>", Some(close.last));
        window.fill("( ) ;");
        let parsed = window.parse()?;
        parsed.holding("launch", open)?;
        let items = self.tile(parsed.all("launch.configuration").collect(), open, close.first);
        let configuration = items.filter(|_| !parsed.has_error()).unwrap_or_default();
        Some(Launch {
            kernel,
            open,
            close,
            configuration,
            arguments,
        })
    }

    fn launch_close(&self, open: TokenId) -> Option<Tokens> {
        let mut depth = 0;
        let mut found = None;
        for at in self
            .following(open)
            .take(MAX_TOKENS)
            .take_while(|&at| !self.is(at, ";") && self.kind(at) != Kind::LaunchOpen)
        {
            depth += i32::from(self.is(at, "<")) - i32::from(self.is(at, ">"));
            let is_third = at >= open + 3 && (at - 2..=at).all(|angle| self.is(angle, ">"));
            if is_third && !self.is(self.next(at), ">") {
                found = Some(Tokens::new(at - 2, at));
                // Otherwise these close templates, unless a `<` was a comparison and no others follow.
                if depth <= -3 {
                    break;
                }
            }
        }
        found
    }

    /// The expression that ends at a token and binds tighter than any operator: `a::b<c>`, `(*f)`, `t[i].k`.
    pub fn postfix_expression(&self, last: TokenId) -> Option<Tokens> {
        let mut at = last;
        for _ in 0..MAX_TOKENS {
            let first = match self.bytes(at) {
                b")" | b"]" => self.partner(at)?,
                b">" => self.matching_angle(self.preceding(at), "<", ">")?,
                _ if self.is_name(at) || self.is(at, "this") || self.kind(at) == Kind::Number => at,
                _ => return None,
            };
            let Some(mut before) = self.previous(first) else {
                return Some(Tokens::new(first, last));
            };
            if self.is(before, "template") {
                before = self.previous(before)?;
            }
            let is_call = self.is(first, "(") && (self.is_name(before) || self.is_any(before, &["]", ">"]));
            at = if self.is_any(first, &["[", "<"]) || is_call {
                before
            } else if self.is_any(before, &[".", "->", "##", "::"]) {
                match self.previous(before) {
                    Some(owner) if !self.is(before, "::") || self.is_name(owner) || self.is(owner, ">") => owner,
                    _ => return Some(Tokens::new(before, last)),
                }
            } else {
                return Some(Tokens::new(first, last));
            };
        }
        None
    }
}
