//! Steps from token to token, on one path through the conditionals.

use super::token::NO_TOKEN;
use crate::syntax::{DirectiveKind, Kind, Place, Syntax, TokenId, Tokens};

/// No statement has this many directives in a row. Walks end there, so that each takes bounded time.
const MAX_SKIPPED: usize = 256;
/// The most tokens between a template's angle brackets, with each group as one.
const MAX_ANGLED: usize = 400;

impl Syntax {
    /// The open bracket that holds a token. A directive's `#` has the one that holds the directive.
    #[inline]
    pub(in crate::syntax) fn parent(&self, token: TokenId) -> Option<TokenId> {
        Some(self.tokens[token].parent())
            .filter(|&id| id != NO_TOKEN)
            .map(|id| id as TokenId)
    }

    pub(in crate::syntax) fn ancestors(&self, token: TokenId) -> impl Iterator<Item = TokenId> {
        std::iter::successors(self.parent(token), |&open| self.parent(open))
    }

    #[inline]
    pub(in crate::syntax) fn partner(&self, bracket: TokenId) -> Option<TokenId> {
        Some(self.tokens[bracket].partner())
            .filter(|&id| id != NO_TOKEN)
            .map(|id| id as TokenId)
    }

    /// The last token of what starts at a token: the token, or the bracket that closes it.
    #[inline]
    pub(in crate::syntax) fn end_of(&self, token: TokenId) -> TokenId {
        self.partner(token).map_or(token, |close| close.max(token))
    }

    /// It never leaves or enters a directive.
    #[inline(always)]
    pub(in crate::syntax) fn next(&self, token: TokenId) -> Option<TokenId> {
        match (self.place(token), self.tokens.get(token + 1)?.place()) {
            (Place::Code, Place::Code) | (Place::Head | Place::Body, Place::Body) => Some(token + 1),
            (Place::Code, _) => self.code_from(token + 1),
            _ => None,
        }
    }

    fn code_from(&self, mut at: TokenId) -> Option<TokenId> {
        for _ in 0..MAX_SKIPPED {
            if self.tokens.get(at)?.place() == Place::Code {
                return Some(at);
            }
            at = self.skipped(at)?.last + 1;
        }
        None
    }

    #[inline(always)]
    pub(in crate::syntax) fn previous(&self, token: TokenId) -> Option<TokenId> {
        match (self.place(token), self.place(token.checked_sub(1)?)) {
            (Place::Code, Place::Code) | (Place::Body, Place::Body) => Some(token - 1),
            (Place::Code, _) => self.code_back_from(token - 1),
            _ => None,
        }
    }

    fn code_back_from(&self, mut at: TokenId) -> Option<TokenId> {
        for _ in 0..MAX_SKIPPED {
            if self.place(at) == Place::Code {
                return Some(at);
            }
            at = self.skipped(at)?.first.checked_sub(1)?;
        }
        None
    }

    /// The next token, past the group if the token opens one.
    pub(in crate::syntax) fn after(&self, token: TokenId) -> Option<TokenId> {
        self.next(self.end_of(token))
    }

    /// What a walk jumps over at a directive: the directive, or at a branch's border the whole conditional.
    fn skipped(&self, token: TokenId) -> Option<Tokens> {
        let directive = self.outline.directive(token)?;
        let is_border = matches!(directive.kind, DirectiveKind::Elif | DirectiveKind::Else);
        let conditional = directive.conditional.filter(|_| is_border);
        Some(conditional.map_or(directive.tokens, |id| self.outline.conditionals[id].tokens))
    }

    /// The tokens that follow in the same brackets. A nested group appears as its open bracket.
    pub(in crate::syntax) fn following(&self, token: TokenId) -> impl Iterator<Item = TokenId> {
        let step = move |&at: &TokenId| {
            let end = if self.kind(at) == Kind::Open {
                self.partner(at)?
            } else {
                at
            };
            self.next(end).filter(|&next| self.kind(next) != Kind::Close)
        };
        std::iter::successors(step(&token), step)
    }

    /// The tokens before it in the same brackets, nearest first, with groups as in `following`.
    pub(in crate::syntax) fn preceding(&self, token: TokenId) -> impl Iterator<Item = TokenId> {
        let step = move |&at: &TokenId| {
            let before = self.previous(at)?;
            match self.kind(before) {
                Kind::Close => self.partner(before),
                Kind::Open => None,
                _ => Some(before),
            }
        };
        std::iter::successors(step(&token), step)
    }

    /// The first token in a group, and those that follow it there.
    pub(in crate::syntax) fn children(&self, open: TokenId) -> impl Iterator<Item = TokenId> {
        let first = self.next(open).filter(|&first| self.kind(first) != Kind::Close);
        first
            .into_iter()
            .flat_map(|first| std::iter::once(first).chain(self.following(first)))
    }

    /// The `>` that would close a `<`, if that opens a template's arguments.
    pub(in crate::syntax) fn closing_angle(&self, open: TokenId) -> Option<TokenId> {
        let mut depth = 1;
        let inside = self
            .following(open)
            .take(MAX_ANGLED)
            .take_while(|&at| !self.is_any(at, &[";", "{"]));
        inside.into_iter().find(|&at| {
            depth += i32::from(self.is(at, "<")) - i32::from(self.is(at, ">"));
            depth == 0
        })
    }

    /// The three `>` that close a `<<<`.
    pub(in crate::syntax) fn launch_close(&self, open: TokenId) -> Option<Tokens> {
        let (mut depth, mut found) = (0, None);
        let is_inside = |&at: &TokenId| !self.is(at, ";") && self.kind(at) != Kind::LaunchOpen;
        for at in self.following(open).take(MAX_ANGLED).take_while(is_inside) {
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

    pub(in crate::syntax) fn touch(&self, left: TokenId, right: TokenId) -> bool {
        self.span(left).end() == self.span(right).start()
    }
}
