//! Reports a macro that turns on an overload that collides in HIP.

use crate::diagnostic::Concern;
use crate::engine::{List, Outcome, Rule};
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("merging-switch"), check).list(List::Words(|model| {
    model.program.merges().map(|(switch, _)| switch).collect()
}));

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let functions = model.program.merges().filter(|(switch, _)| *switch == found.at.text());
    let report = |(_, function)| {
        Concern::MergedNames.at(
            found.at,
            format!("this turns on a second `{function}`, with the same parameter types in HIP"),
        )
    };
    functions.map(report).reduce(Outcome::and)
}
