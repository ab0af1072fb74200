//! Adds the `template` keyword that nvcc does without.

use crate::config::Job;
use crate::engine::{Change, Outcome, Pick, Rule, Topic, Triggers};
use crate::semantic::Model;
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(
    query!("dependent-template"),
    Triggers::Picked(Pick::MembersOfTemplates),
    check,
)
.job(Job::Repair)
.when(|model| model.is_cuda());

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let owner = found.get("owner")?;
    let (namesakes, arguments) = (model.namesakes(found.at), found.get("arguments")?);
    let is_template = namesakes.iter().any(|it| it.is_template());
    // In `a.z < 0 || a.z > (limit)` and `f(a.x < b, c > (d))`, these compare.
    let is_logic = |part: Node| {
        matches!(
            part.kind(),
            "||" | "&&" | "?" | "==" | "!=" | "&" | "|" | "^" | "<=" | ">=" | "and" | "or" | "<<"
        )
    };
    let is_in_list = found
        .at
        .ancestors()
        .any(|it| matches!(it.kind(), "argument_list" | "initializer_list"));
    let is_of_template = owner.kind() == "template_type" && namesakes.is_empty();
    let may_compare = arguments.descendants().any(is_logic)
        || !is_template && !is_of_template && (!namesakes.is_empty() || is_in_list && arguments.children().len() > 1);
    let is_dependent = !may_compare && model.is_dependent(owner);
    is_dependent.then(|| Outcome::fix(Topic::Language, [Change::before(found.at, "template ")]))
}
