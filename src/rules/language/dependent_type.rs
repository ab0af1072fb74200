//! Adds the `typename` keyword that nvcc does without.

use crate::config::Job;
use crate::engine::{Change, Outcome, Pick, Rule, Topic, Triggers};
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(
    query!("dependent-type"),
    Triggers::Picked(Pick::MembersOfParameters),
    check,
)
.job(Job::Repair)
.when(|model| model.is_cuda());

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let whole = found.at.qualified();
    let around = whole.near_parent()?;
    let is_named_type = || {
        let namesakes = model.namesakes(found.at);
        !namesakes.is_empty()
            && namesakes
                .into_iter()
                .all(|it| it.is_type_or_scope() && model.is_member(it))
    };
    // `T::size * count;` could be a product, were its result of any use.
    let is_declared = whole.role() == "type"
        && matches!(
            around.kind(),
            "declaration" | "parameter_declaration" | "type_definition"
        );
    let is_made_and_used = found
        .at
        .call()
        .and_then(|call| call.near_parent())
        .is_some_and(|it| it.kind() == "field_expression");
    let is_type = is_declared || is_made_and_used && (is_named_type() || model.is_scope_elsewhere(found.at));
    let is_parameter = model.only_binding(found.get("scope")?)?.is_template_parameter();
    (is_type && is_parameter).then(|| Outcome::fix(Topic::Language, [Change::before(whole, "typename ")]))
}
