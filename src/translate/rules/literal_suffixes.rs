//! Parts a string from a word that touches it, which clang would read as the string's suffix.
//!
//! `"%"PRIu64` becomes `"%" PRIu64`. In `extern "C"__global__` the word is by the standard a part of the
//! literal, and no literal changes, so that is reported.

use super::{Rule, Runs};
use crate::diagnostic::Rule as Finding;
use crate::edit::Edit;
use crate::syntax::Kind;
use crate::translate::{Context, Topic};

pub const RULE: Rule = Rule {
    words: &[],
    runs: Runs::ForMeaning,
    run,
};

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    for &string in &syntax.marks.strings {
        let touches = |&word: &usize| syntax.span(word).start() == syntax.span(string).end();
        // Real suffixes are lower case, as the library's are, or start with one underscore.
        let is_word = |&word: &usize| {
            syntax.kind(word) == Kind::Identifier && matches!(syntax.bytes(word), [b'A'..=b'Z', ..] | [b'_', b'_', ..])
        };
        if let Some(word) = syntax.next(string).filter(touches).filter(is_word)
            && cx.program.is_gpu
            && cx.is_live(word)
            && !syntax.is(syntax.previous(string), "operator")
            && syntax.is_captured(word)
        {
            if !syntax.bytes(word).starts_with(b"_") {
                cx.edit(Topic::Language, word, [Edit::before(syntax.span(word), " ")]);
            } else if cx.state(word).is_certain {
                let message = format!(
                    "clang reads `{}` as this string's suffix; put a space before it",
                    syntax.text(word)
                );
                cx.report(Finding::Untranslated, word, message);
            }
        }
    }
}
