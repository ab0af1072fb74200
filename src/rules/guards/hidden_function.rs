//! Reports a call of a function that only a lost branch declares.

use crate::diagnostic::Concern;
use crate::engine::{List, Outcome, Rule};
use crate::semantic::{Fact, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("hidden-function"), check)
    .list(List::Words(|model| model.program.names_of(Fact::Hides).collect()));

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name =
        Some(found.at).filter(|&name| name.call().is_some() && !name.is_member() && model.finds_nothing(name))?;
    // A macro for logs or assertions may drop its argument.
    if model.is_given_to_macro(name) {
        return None;
    }
    let message = format!("`{}` is declared only in a branch that AMD builds skip", name.text());
    Some(Concern::HiddenFunction.at(name, message))
}
