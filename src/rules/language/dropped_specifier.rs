//! Removes specifiers that only nvcc has, and that change no result.

use crate::engine::{Change, Outcome, Rule, Topic};
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("dropped-specifier"), check)
    .supersedes(&["api-name"])
    .signals_cuda();

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let word = Some(found.at).filter(|&word| !word.is_tested() && !model.is_macro(word))?;
    let whole = if word.text() == "__maxnreg__" {
        word.call()?
    } else {
        word
    };
    Some(
        Outcome::fix(Topic::Language, [Change::delete(whole)])
            .or_supplement("specifiers")
            .settles(word),
    )
}
