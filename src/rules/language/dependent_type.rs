//! Adds the `typename` keyword that nvcc does without.

use crate::engine::{Change, Outcome, Pick, Rule, Topic, Triggers};
use crate::semantic::{Binding, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(
    query!("dependent-type"),
    Triggers::Picked(Pick::MembersOfParameters),
    check,
)
.when(|model| model.is_cuda());

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let whole = found.at.qualified();
    let around = whole.near_parent()?;
    let is_named_type = || {
        let namesakes = model.namesakes(found.at);
        !namesakes.is_empty() && namesakes.into_iter().all(Binding::is_type_or_scope)
    };
    // `T::size * count;` could be a product, were its result of any use.
    let is_declared = whole.role() == "type"
        && matches!(
            around.kind(),
            "declaration" | "parameter_declaration" | "type_definition"
        );
    let is_type = is_declared || found.at.call().is_some() && is_named_type();
    let is_parameter = model.only_binding(found.get("scope")?)?.is_template_parameter();
    (is_type && is_parameter).then(|| Outcome::fix(Topic::Language, [Change::before(whole, "typename ")]))
}
