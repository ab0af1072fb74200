//! Parts a string from a word that touches it, which clang would read as the string's suffix.
//!
//! `extern "C"__global__` becomes `extern "C" __global__`, and `"%"PRIu64` becomes `"%" PRIu64`.

use super::{Rule, Runs};
use crate::edit::Edit;
use crate::syntax::Kind;
use crate::translate::{Context, Topic};

pub const RULE: Rule = Rule { words: &[], runs: Runs::ForMeaning, run };

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    for &string in &syntax.marks.strings {
        let touches = |&word: &usize| syntax.span(word).start() == syntax.span(string).end();
        // Real suffixes are lower case, as the library's are, or start with one underscore.
        let is_word = |&word: &usize| {
            syntax.kind(word) == Kind::Identifier && matches!(syntax.bytes(word), [b'A'..=b'Z', ..] | [b'_', b'_', ..])
        };
        if let Some(word) = syntax.next(string).filter(touches).filter(is_word)
            && cx.is_cuda
            && cx.is_live(word)
            && !syntax.is(syntax.previous(string), "operator")
            && syntax.is_captured(word)
        {
            cx.edit(Topic::Language, word, [Edit::before(syntax.span(word), " ")]);
        }
    }
}
