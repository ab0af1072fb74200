//! Adds the `template` keyword that nvcc does without.
//!
//! In a template on `T`, `Convert<T>::run<4>(x)` becomes `Convert<T>::template run<4>(x)`.

use super::{Rule, Runs};
use crate::edit::Edit;
use crate::syntax::{Syntax, TokenId};
use crate::translate::{Context, Topic};

pub const RULE: Rule = Rule {
    words: &[],
    runs: Runs::ForMeaning,
    run,
};

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    let scopes = syntax
        .marks
        .scopes
        .iter()
        .filter(|&&colons| cx.is_cuda && syntax.is(colons.checked_sub(1), ">"));
    let members = scopes
        .map(|colons| colons + 1)
        .filter(|&name| name < syntax.tokens.len() && syntax.is_name(name));
    for name in members.collect::<Vec<_>>() {
        let is_called = syntax
            .template_arguments(name)
            .is_some_and(|list| syntax.is(syntax.next(list.close), "("));
        if is_called && cx.is_live(name) && depends_on_parameter(syntax, name - 2) {
            cx.edit(Topic::Language, name, [Edit::before(syntax.span(name), "template ")]);
        }
    }
}

/// Whether the template arguments that end at a `>` name a parameter of a template around them.
fn depends_on_parameter(syntax: &Syntax, close: TokenId) -> bool {
    let Some(open) = syntax.matching_angle(syntax.preceding(close), "<", ">") else {
        return false;
    };
    let is_parameter = |&at: &TokenId| syntax.is_name(at) && syntax.is_any(syntax.previous(at), &["typename", "class"]);
    let mut parameters = syntax
        .braces(close)
        .flat_map(|body| syntax.head(body))
        .filter(is_parameter);
    parameters.any(|parameter| (open..close).any(|at| syntax.bytes(at) == syntax.bytes(parameter)))
}
