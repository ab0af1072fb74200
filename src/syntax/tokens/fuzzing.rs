//! What the targets in `fuzz/` need to see of the lexer.

use super::lexer;
use crate::edit::Span;
use crate::names::Vocabulary;
use crate::syntax::Kind;

/// A text's comments and then its literals. Panics unless all tokens and comments lie in order in it.
pub fn prose(text: &[u8]) -> Option<Vec<&[u8]>> {
    thread_local!(static KEYWORDS: Vocabulary = Vocabulary::new([]));
    let lexed = KEYWORDS.with(|vocabulary| lexer::lex(text, 0, vocabulary)).ok()?;
    let mut spans: Vec<_> = lexed.tokens.iter().map(|token| Span::from(token.range())).collect();
    spans.extend(&lexed.comments);
    spans.sort_unstable();
    assert!(spans.windows(2).all(|pair| pair[0].end() <= pair[1].start()));
    assert!(spans.iter().all(|span| !span.is_empty() && span.end() <= text.len()));

    let literals = lexed
        .tokens
        .iter()
        .filter(|token| matches!(token.kind(), Kind::String | Kind::Character));
    let ranges = lexed
        .comments
        .iter()
        .map(|comment| comment.range())
        .chain(literals.map(|token| token.range()));
    Some(ranges.map(|range| &text[range]).collect())
}
