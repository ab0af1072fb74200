//! Parts a string from a word that touches it, which clang would read as the string's suffix.

use crate::diagnostic::Concern;
use crate::engine::{Change, Outcome, Rule, Topic};
use crate::semantic::Model;
use crate::syntax::{Lexical, TokenId};

pub const RULE: Rule = Rule::lexical(query!("string-suffix"), triggers, check)
    .when(|model| model.program.is_gpu)
    .reports_unread("string");

fn triggers(_: &Model, tokens: Lexical) -> Vec<TokenId> {
    // Real suffixes are lower case, as the library's are, or start with one underscore.
    let is_word = |word| matches!(tokens.text(word).as_bytes(), [b'A'..=b'Z', ..] | [b'_', b'_', ..]);
    tokens
        .strings()
        .map(|(string, _)| string)
        .filter(|&string| tokens.suffix(string).is_some_and(is_word))
        .collect()
}

fn check(string: TokenId, model: &Model, tokens: Lexical) -> Option<Outcome> {
    let word = tokens.suffix(string)?;
    let text = tokens.text(word);
    if !text.starts_with('_') {
        return Some(Outcome::fix(Topic::Language, [Change::before(tokens.span(word), " ")]).or_supplement("suffixes"));
    }
    // No literal with a suffix can stand there.
    if tokens.is(string.checked_sub(1), "extern") {
        return Some(Outcome::fix(Topic::Language, [Change::before(tokens.span(word), " ")]));
    }
    let message = format!("clang reads `{text}` as this string's suffix; put a space before it");
    model.is_certain(word).then(|| Concern::Untranslated.at(word, message))
}
