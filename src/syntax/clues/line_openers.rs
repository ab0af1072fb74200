//! Finds the lines before which a directive can stand.

use crate::source::line_start;
use crate::syntax::{Syntax, TokenId};

impl Syntax {
    /// The first token of each such line, with the line's start. Round brackets may hold a macro's arguments, so
    /// within them only a directive's line counts.
    pub fn line_openers(&self) -> impl Iterator<Item = (TokenId, usize)> {
        let text = self.source.text();
        (0..self.count()).filter_map(move |token| {
            let gap = token
                .checked_sub(1)
                .map_or(self.source.start(), |before| self.span(before).end());
            let start = gap + line_start(&text[gap..], self.span(token).start() - gap);
            let is_continued = || text[..start].trim_ascii_end().ends_with(b"\\");
            let is_in_comment = || {
                let earlier = &self.comments[..self.comments.partition_point(|it| it.start() < start)];
                earlier.last().is_some_and(|comment| comment.end() > start)
            };
            let is_free = || match self.outline.directive(token) {
                Some(directive) => directive.tokens.first == token,
                None => !self.ancestors(token).any(|open| self.is(open, "(")),
            };
            let is_first = start > gap || token == 0;
            (is_first && !is_continued() && !is_in_comment() && is_free()).then_some((token, start))
        })
    }
}
