//! Tokens, and ranges of them.

use std::ops::Range;

use crate::names::Word;

/// A token's position among its file's tokens.
pub type TokenId = usize;

/// A file has no more tokens than bytes, so the limit on its size leaves room for this.
pub(in crate::syntax) const NO_TOKEN: u32 = u32::MAX >> ID_SHIFT;
const _: () = assert!(crate::source::MAX_BYTES <= NO_TOKEN as u64 + 1);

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

/// Tokens are most of a run's memory, and touching fresh memory is much of its time, so they are packed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    start: u32,
    /// Its length. Above that, an identifier has its word, and a bracket the other one of its pair.
    detail: u32,
    /// From the lowest bits: its kind, its place, and the open bracket that holds it.
    context: u32,
}

const PLACE_SHIFT: u32 = 4;
const ID_SHIFT: u32 = 6;

impl Token {
    /// The longest identifier.
    pub(in crate::syntax) const MAX_NAME: usize = u16::MAX as usize;

    #[inline(always)]
    pub(in crate::syntax) fn new(span: Range<usize>, kind: Kind, word: Word, place: Place, parent: u32) -> Self {
        let above = match kind {
            Kind::Open | Kind::Close => NO_TOKEN << ID_SHIFT,
            _ => u32::from(word.index()) << 16,
        };
        let context = kind as u32 | (place as u32) << PLACE_SHIFT | parent << ID_SHIFT;
        Self {
            start: span.start as u32,
            detail: (span.end - span.start) as u32 | above,
            context,
        }
    }

    #[inline(always)]
    pub fn start(self) -> usize {
        self.start as usize
    }

    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        let mask = match self.kind() {
            Kind::Identifier => 0xffff,
            Kind::Open | Kind::Close => 1,
            _ => u32::MAX,
        };
        self.start()..self.start() + (self.detail & mask) as usize
    }

    /// Whether it is an identifier whose length leaves a remainder. Whole files are scanned with it, so it has no branch.
    #[inline(always)]
    pub(in crate::syntax) fn is_name_of_length(self, remainder: usize, divisor: usize) -> bool {
        (self.context & 0xf == Kind::Identifier as u32) & ((self.detail & 0xffff) as usize % divisor == remainder)
    }

    #[inline(always)]
    pub fn kind(self) -> Kind {
        match self.context & 0xf {
            0 => Kind::Identifier,
            1 => Kind::Number,
            2 => Kind::String,
            3 => Kind::Character,
            4 => Kind::HeaderName,
            5 => Kind::Open,
            6 => Kind::Close,
            7 => Kind::Punctuation,
            8 => Kind::LaunchOpen,
            9 => Kind::DirectiveStart,
            _ => Kind::Unterminated,
        }
    }

    #[inline(always)]
    pub fn place(self) -> Place {
        match self.context >> PLACE_SHIFT & 3 {
            0 => Place::Code,
            1 => Place::Head,
            _ => Place::Body,
        }
    }

    #[inline(always)]
    pub fn word(self) -> Word {
        Word::from_index(if self.kind() == Kind::Identifier {
            (self.detail >> 16) as u16
        } else {
            0
        })
    }

    #[inline(always)]
    pub(in crate::syntax) fn parent(self) -> u32 {
        self.context >> ID_SHIFT
    }

    #[inline(always)]
    pub(in crate::syntax) fn partner(self) -> u32 {
        if matches!(self.kind(), Kind::Open | Kind::Close) {
            self.detail >> ID_SHIFT
        } else {
            NO_TOKEN
        }
    }

    #[inline(always)]
    pub(in crate::syntax) fn set_context(&mut self, place: Place, parent: u32) {
        self.context = self.context & 0xf | (place as u32) << PLACE_SHIFT | parent << ID_SHIFT;
    }

    #[inline(always)]
    pub(in crate::syntax) fn set_partner(&mut self, partner: u32) {
        self.detail = partner << ID_SHIFT | 1;
    }
}

/// Tokens from `first` to `last`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

    /// The part of a sorted list that lies in the range.
    pub fn slice_of(self, sorted: &[TokenId]) -> &[TokenId] {
        let rest = &sorted[sorted.partition_point(|&token| token < self.first)..];
        &rest[..rest.partition_point(|&token| token <= self.last)]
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_gives_back_what_was_packed() {
        use Kind::*;
        let others = [
            Number,
            String,
            Character,
            HeaderName,
            Punctuation,
            LaunchOpen,
            DirectiveStart,
            Unterminated,
        ];
        let named = (Identifier, Token::MAX_NAME, Word::from_index(u16::MAX));
        let rest = others
            .map(|kind| (kind, 1 << 25))
            .into_iter()
            .chain([(Open, 1), (Close, 1)]);
        for (kind, length, word) in rest
            .map(|(kind, length)| (kind, length, Word::default()))
            .chain([named])
        {
            for place in [Place::Code, Place::Head, Place::Body] {
                let token = Token::new(7..7 + length, kind, word, place, NO_TOKEN - 1);
                assert_eq!((token.range(), token.kind(), token.word()), (7..7 + length, kind, word));
                assert_eq!(
                    (token.place(), token.parent(), token.partner()),
                    (place, NO_TOKEN - 1, NO_TOKEN)
                );
            }
        }
    }
}
