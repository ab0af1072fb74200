//! A file's tokens, and what each one is by itself.

use std::borrow::Cow;
use std::sync::Arc;

use super::braces::Braces;
use super::token::Token;
use super::{Kind, Outline, Place, TokenId, Tokens};
use crate::edit::Span;
use crate::names::{Entry, Vocabulary, Word};
use crate::source::Source;

pub struct Stream {
    pub source: Source,
    pub outline: Outline,
    pub(super) tokens: Vec<Token>,
    pub(super) vocabulary: Arc<Vocabulary>,
    pub(super) braces: Braces,
}

impl Stream {
    pub(super) fn new(source: Source, tokens: Vec<Token>, outline: Outline, vocabulary: Arc<Vocabulary>) -> Self {
        Self {
            source,
            outline,
            tokens,
            vocabulary,
            braces: Braces::default(),
        }
    }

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
        token.into().is_some_and(|token| self.bytes(token) == text.as_bytes())
    }

    #[inline]
    pub fn is_any(&self, token: impl Into<Option<TokenId>>, texts: &[&str]) -> bool {
        let bytes = token.into().map(|token| self.bytes(token));
        bytes.is_some_and(|bytes| texts.iter().any(|text| bytes == text.as_bytes()))
    }

    /// Whether there is a token, and it is an identifier but no keyword.
    #[inline]
    pub fn is_name(&self, token: impl Into<Option<TokenId>>) -> bool {
        token
            .into()
            .is_some_and(|token| self.kind(token) == Kind::Identifier && !self.entry(token).is_keyword)
    }

    pub fn entry_of(&self, word: Word) -> &Entry {
        self.vocabulary.get(word)
    }

    /// The value of an integer literal.
    pub fn integer(&self, token: TokenId) -> Option<u64> {
        if self.kind(token) != Kind::Number {
            return None;
        }
        let text = self.text(token).to_lowercase().replace('\'', "");
        let digits = text.trim_end_matches(['u', 'l']);
        let (digits, radix) = match digits.as_bytes() {
            [b'0', b'x', ..] => (&digits[2..], 16),
            [b'0', b'b', ..] => (&digits[2..], 2),
            [b'0', ..] => (digits, 8),
            _ => (digits, 10),
        };
        u64::from_str_radix(digits, radix).ok()
    }
}
