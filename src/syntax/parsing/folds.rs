//! Picks the arguments, parameters and subscripts that an excerpt folds into one name.
//!
//! Those with no watched word rarely matter to a rule, and without them most statements have a shape that has been
//! parsed before. A folded item is parsed when something looks into it.

use crate::syntax::{Kind, Syntax, TokenId, Tokens};

const MAX_DEPTH: usize = 4;

impl Syntax {
    /// Whether the items of a group can be told apart by its commas, and each be any expression or parameter.
    pub(in crate::syntax) fn may_fold(&self, open: TokenId) -> bool {
        let (before, end) = (self.previous(open), self.end_of(open));
        let follows_operand = self.is_name(before) || self.is_any(before, &[">", "]"]);
        // As in `Handler (*on_error)(int)`.
        let is_declarator = self.is_any(self.next(open), &["*", "&"]) && self.is_any(self.next(end), &["(", "["]);
        let is_unclear = |at: TokenId| self.is_any(at, &["<", ";", "...", "##"]) || self.kind(at) == Kind::LaunchOpen;
        follows_operand
            && !self.is(open, "{")
            && end > open + 2
            && !is_declarator
            && self.is_shallow(open)
            && !self.is(self.next(open), "[")
            && !self.children(open).any(is_unclear)
            && !self.outline.has_directive_in(Tokens::new(open, end))
    }

    /// Whether few brackets stand between a group and its statement. Reading an item reads all of those first.
    pub(in crate::syntax) fn is_shallow(&self, open: TokenId) -> bool {
        self.ancestors(open)
            .take_while(|&around| !self.is_body(around))
            .nth(MAX_DEPTH)
            .is_none()
    }

    /// The item that starts at a token in such a group, if it is folded.
    pub(in crate::syntax) fn folded_from(&self, first: TokenId) -> Option<Tokens> {
        let last = self
            .following(first)
            .take_while(|&at| !self.is(at, ","))
            .last()
            .unwrap_or(first);
        let item = Tokens::new(first, self.end_of(last));
        (item.single().is_none() && !item.iter().any(|at| self.is_watched(at))).then_some(item)
    }

    /// Whether the item around a token is folded in its group.
    pub(in crate::syntax) fn is_folded(&self, token: TokenId, open: TokenId) -> bool {
        let first = || {
            self.preceding(token)
                .take_while(|&at| !self.is(at, ","))
                .last()
                .unwrap_or(token)
        };
        !self.is(token, ",") && self.may_fold(open) && self.folded_from(first()).is_some()
    }

    pub(in crate::syntax) fn is_watched(&self, token: TokenId) -> bool {
        self.vocabulary.is_watched(self.word(token))
    }
}
