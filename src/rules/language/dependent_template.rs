//! Adds the `template` keyword that nvcc does without.

use crate::engine::{Change, Outcome, Pick, Rule, Topic, Triggers};
use crate::semantic::{Meaning, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(
    query!("dependent-template"),
    Triggers::Picked(Pick::MembersOfTemplates),
    check,
)
.when(|model| model.is_cuda());

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let is_parameter =
        |name| matches!(model.resolve(name), Meaning::Own(found) if found.iter().any(|it| it.is_template_parameter()));
    let is_dependent = found.at.call().is_some()
        && found
            .get("arguments")?
            .descendants()
            .filter(|node| node.is_name())
            .any(is_parameter);
    is_dependent.then(|| Outcome::fix(Topic::Language, [Change::before(found.at, "template ")]))
}
