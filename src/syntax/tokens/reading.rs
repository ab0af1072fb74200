//! What each token is by itself.

use std::borrow::Cow;

use crate::edit::Span;
use crate::names::{Entry, Vocabulary, Word};
use crate::syntax::{Kind, Place, Syntax, TokenId, Tokens};

impl Syntax {
    pub fn count(&self) -> usize {
        self.tokens.len()
    }

    #[inline]
    pub fn bytes(&self, token: TokenId) -> &[u8] {
        &self.source.text()[self.tokens[token].range()]
    }

    pub fn text(&self, token: TokenId) -> Cow<'_, str> {
        match self.entry(token) {
            entry if entry.text.is_empty() || entry.text == Vocabulary::CUDNN => {
                String::from_utf8_lossy(self.bytes(token))
            }
            entry => Cow::Borrowed(&entry.text),
        }
    }

    /// The path in a header's name, without its quotes or brackets.
    pub fn path(&self, token: TokenId) -> Cow<'_, str> {
        let bytes = self.bytes(token);
        String::from_utf8_lossy(bytes.get(1..bytes.len() - 1).unwrap_or_default())
    }

    /// The tokens' texts with nothing between them, for comparing code whatever its layout.
    pub fn spelling(&self, tokens: Tokens) -> String {
        tokens.iter().map(|token| self.text(token)).collect()
    }

    pub fn span(&self, tokens: impl Into<Tokens>) -> Span {
        let tokens = tokens.into();
        Span::new(self.tokens[tokens.first].start(), self.tokens[tokens.last].range().end)
    }

    #[inline]
    pub fn kind(&self, token: TokenId) -> Kind {
        self.tokens[token].kind()
    }

    #[inline]
    pub fn place(&self, token: TokenId) -> Place {
        self.tokens[token].place()
    }

    #[inline]
    pub fn word(&self, token: TokenId) -> Word {
        self.tokens[token].word()
    }

    #[inline]
    pub fn entry(&self, token: TokenId) -> &Entry {
        self.vocabulary.get(self.word(token))
    }

    /// Whether there is a token, and it is spelled so.
    #[inline]
    pub fn is(&self, token: impl Into<Option<TokenId>>, text: &str) -> bool {
        token.into().is_some_and(|token| is_same(self.bytes(token), text))
    }

    #[inline]
    pub fn is_any(&self, token: impl Into<Option<TokenId>>, texts: &[&str]) -> bool {
        let bytes = token.into().map(|token| self.bytes(token));
        bytes.is_some_and(|bytes| texts.iter().any(|text| is_same(bytes, text)))
    }

    /// Whether there is a token, and it is an identifier but no keyword.
    #[inline]
    pub fn is_name(&self, token: impl Into<Option<TokenId>>) -> bool {
        token
            .into()
            .is_some_and(|token| self.kind(token) == Kind::Identifier && !self.entry(token).is_keyword)
    }

    /// The names and numbers that no table has, and that pass a test.
    pub fn unknown(&self, is_wanted: fn(&[u8]) -> bool) -> Vec<TokenId> {
        let (text, tokens) = (self.source.text(), self.tokens.iter().enumerate());
        let unknown = tokens
            .filter(|(_, it)| matches!(it.kind(), Kind::Identifier | Kind::Number) && it.word() == Word::default());
        unknown
            .filter(|(_, it)| is_wanted(&text[it.range()]))
            .map(|(at, _)| at)
            .collect()
    }

    pub fn entry_of(&self, word: Word) -> &Entry {
        self.vocabulary.get(word)
    }

    /// The value of an integer literal.
    pub fn integer(&self, token: TokenId) -> Option<u64> {
        (self.kind(token) == Kind::Number).then(|| integer(self.bytes(token)))?
    }
}

/// Most tokens are short, and differ in their first byte. That spares a call of `memcmp`.
#[inline(always)]
fn is_same(bytes: &[u8], text: &str) -> bool {
    bytes.len() == text.len()
        && bytes.first() == text.as_bytes().first()
        && (bytes.len() == 1 || bytes == text.as_bytes())
}

/// The value of a number as C++ spells it, if it is an integer.
pub fn integer(literal: &[u8]) -> Option<u64> {
    let text = str::from_utf8(literal).ok()?.to_lowercase().replace('\'', "");
    let digits = text.trim_end_matches(['u', 'l']);
    let (digits, radix) = match digits.as_bytes() {
        [b'0', b'x', ..] => (&digits[2..], 16),
        [b'0', b'b', ..] => (&digits[2..], 2),
        [b'0', ..] => (digits, 8),
        _ => (digits, 10),
    };
    u64::from_str_radix(digits, radix).ok()
}
