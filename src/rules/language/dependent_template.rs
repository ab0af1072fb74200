//! Adds the `template` keyword that nvcc does without.

use crate::engine::{Change, Outcome, Pick, Rule, Topic, Triggers};
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(
    query!("dependent-template"),
    Triggers::Picked(Pick::MembersOfTemplates),
    check,
)
.when(|model| model.is_cuda());

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let owner = found.get("owner")?;
    // `a.size < b > (c)` compares, and so does a member that is no template.
    let namesakes = model.namesakes(found.at);
    let is_variable = namesakes.iter().any(|it| !it.is_function()) && !namesakes.iter().any(|it| it.is_template());
    let is_dependent = !is_variable && model.is_dependent(owner);
    is_dependent.then(|| Outcome::fix(Topic::Language, [Change::before(found.at, "template ")]))
}
