//! The tokens that rules start from, which the lexer lists as it goes.

use super::token::Token;
use crate::names::Word;
use crate::syntax::{TokenId, Tokens};

/// Of code, macro bodies and conditions, each kind in order.
#[derive(Debug, Default)]
pub struct Index {
    /// The identifiers that the vocabulary watches.
    pub watched: Vec<TokenId>,
    /// Each `<<<`.
    pub launches: Vec<TokenId>,
    pub strings: Vec<TokenId>,
    /// Each `##`.
    pub pastes: Vec<TokenId>,
    /// Each `{`.
    pub(in crate::syntax) braces: Vec<TokenId>,
    /// The watched identifiers again, sorted by word.
    by_word: Vec<TokenId>,
    /// Each word that the file has, with the end of its tokens in `by_word`.
    words: Vec<(Word, usize)>,
}

impl Index {
    pub(in crate::syntax) fn sort(&mut self, tokens: &[Token]) {
        self.by_word = self.watched.clone();
        self.by_word.sort_by_key(|&token| tokens[token].word());
        let mut end = 0;
        for same in self.by_word.chunk_by(|&a, &b| tokens[a].word() == tokens[b].word()) {
            end += same.len();
            self.words.push((tokens[same[0]].word(), end));
        }
    }

    /// Each watched word that the file has, with its tokens.
    pub fn words(&self) -> impl Iterator<Item = (Word, &[TokenId])> {
        (0..self.words.len()).map(|index| (self.words[index].0, self.tokens_at(index)))
    }

    pub fn of_word(&self, wanted: Word) -> &[TokenId] {
        let index = self.words.binary_search_by_key(&wanted, |&(word, _)| word);
        index.map_or(&[], |index| self.tokens_at(index))
    }

    fn tokens_at(&self, index: usize) -> &[TokenId] {
        let start = index.checked_sub(1).map_or(0, |before| self.words[before].1);
        &self.by_word[start..self.words[index].1]
    }

    pub fn watched_in(&self, tokens: Tokens) -> &[TokenId] {
        tokens.slice_of(&self.watched)
    }
}
