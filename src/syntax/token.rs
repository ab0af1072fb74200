//! Tokens, and ranges of them.

use crate::edit::Span;
use crate::names::Word;

/// A token's position among its file's tokens.
pub type TokenId = usize;

pub(super) const NO_TOKEN: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Identifier,
    /// In a long table of numbers, one token stands for many, with their commas.
    Number,
    String,
    Character,
    /// The `<x.h>` or `"x.h"` of an include.
    HeaderName,
    /// `(`, `[` or `{`.
    Open,
    Close,
    Punctuation,
    /// `<<<`, with any spaces in it.
    LaunchOpen,
    /// The `#` that opens a directive.
    DirectiveStart,
    /// A literal that never ends.
    Unterminated,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Code,
    /// A directive's own words: `#`, its keyword, a macro's name and parameters, a message.
    Head,
    /// A macro's body or a condition.
    Body,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub span: Span,
    pub word: Word,
    pub kind: Kind,
    pub place: Place,
    /// The open bracket that holds it.
    pub(super) parent: u32,
    /// For a bracket, the other one of its pair.
    pub(super) partner: u32,
}

/// Tokens from `first` to `last`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tokens {
    pub first: TokenId,
    pub last: TokenId,
}

impl Tokens {
    pub fn new(first: TokenId, last: TokenId) -> Self {
        Self { first, last }
    }

    pub fn contains(self, token: TokenId) -> bool {
        (self.first..=self.last).contains(&token)
    }

    pub fn iter(self) -> std::ops::RangeInclusive<TokenId> {
        self.first..=self.last
    }

    /// The token, if there is only one.
    pub fn single(self) -> Option<TokenId> {
        (self.first == self.last).then_some(self.first)
    }
}

impl From<TokenId> for Tokens {
    fn from(token: TokenId) -> Self {
        Self::new(token, token)
    }
}
