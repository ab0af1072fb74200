//! Finds the tokens with a given spelling.

use std::sync::atomic::Ordering;

use memchr::memmem;

use crate::syntax::{NameHash, Place, Syntax, TokenId, Tokens};

/// Code is long if it has more tokens than this.
const MAX_SEARCHED: usize = 1 << 12;
/// After this many words in one search, or searches in long code, the file's tokens are sorted. That keeps loops linear.
const MAX_WORDS: usize = 64;

impl Syntax {
    /// The tokens of a watched word.
    pub fn occurrences(&self, word: &str) -> &[TokenId] {
        self.index.of_word(self.vocabulary.word(word.as_bytes()))
    }

    pub fn occurrences_of<'a>(&'a self, words: &'a [&str]) -> impl Iterator<Item = TokenId> + 'a {
        words.iter().flat_map(|word| self.occurrences(word)).copied()
    }

    /// The tokens of any words, watched or not, in order.
    pub fn spelled(&self, words: &[&str]) -> Vec<TokenId> {
        let (vocabulary, mut tokens, mut searches) = (&self.vocabulary, Vec::new(), 0);
        let all = Tokens::new(0, self.count().saturating_sub(1));
        for text in words.iter().map(|word| word.as_bytes()).filter(|_| self.count() > 0) {
            match vocabulary.word(text) {
                word if vocabulary.is_watched(word) && vocabulary.get(word).text.as_bytes() == text => {
                    tokens.extend(self.index.of_word(word))
                }
                _ if searches > MAX_WORDS => tokens.extend(self.among_sorted(text, all)),
                _ => {
                    searches += 1;
                    tokens.extend(self.spelled_in(text, all));
                }
            }
        }
        tokens.sort_unstable();
        tokens
    }

    /// Those of them that are outside directives.
    pub fn spelled_in_code(&self, words: &[&str]) -> Vec<TokenId> {
        let mut tokens = self.spelled(words);
        tokens.retain(|&at| self.place(at) == Place::Code);
        tokens
    }

    /// The tokens with a spelling in some code, in order.
    pub(in crate::syntax) fn spelled_in<'a>(
        &'a self,
        text: &'a [u8],
        code: Tokens,
    ) -> impl Iterator<Item = TokenId> + 'a {
        let is_long =
            code.last - code.first > MAX_SEARCHED && self.memory.searches.fetch_add(1, Ordering::Relaxed) > MAX_WORDS;
        let sorted = is_long.then(|| self.among_sorted(text, code));
        let searched = (!is_long).then(|| self.in_text(text, code));
        sorted.into_iter().flatten().chain(searched.into_iter().flatten())
    }

    fn in_text<'a>(&'a self, text: &'a [u8], code: Tokens) -> impl Iterator<Item = TokenId> + 'a {
        let span = self.span(code);
        let (source, mut from) = (self.source.text(), span.start());
        let starts = std::iter::from_fn(move || {
            let start = from + memmem::find(source.get(from..span.end())?, text)?;
            from = start + 1;
            Some(start)
        });
        let tokens = &self.tokens[code.iter()];
        let found = starts.filter_map(move |start| tokens.binary_search_by_key(&start, |it| it.start()).ok());
        found
            .map(move |at| code.first + at)
            .filter(move |&at| self.bytes(at) == text)
    }

    fn among_sorted<'a>(&'a self, text: &'a [u8], code: Tokens) -> impl Iterator<Item = TokenId> + 'a {
        let sorted = self.memory.by_spelling.get_or_init(|| {
            let hashed = (0..self.count()).map(|at| (NameHash::of(self.bytes(at)), at as u32));
            let mut all = Vec::from_iter(hashed);
            all.sort_unstable();
            all
        });
        let (first, last) = (
            (NameHash::of(text), code.first as u32),
            (NameHash::of(text), code.last as u32),
        );
        let same = sorted[sorted.partition_point(|it| *it < first)..]
            .iter()
            .take_while(move |it| **it <= last);
        same.map(|it| it.1 as TokenId).filter(move |&at| self.bytes(at) == text)
    }
}
