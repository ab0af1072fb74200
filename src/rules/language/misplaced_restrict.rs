//! Removes a `__restrict__` that stands before the pointer's `*`.

use crate::engine::{Change, Outcome, Rule, Topic};
use crate::semantic::{Model, Type};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("misplaced-restrict"), check).when(|model| model.is_cuda());

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let declaration = found.at.near_ancestors().nth(1)?;
    let is_to_pointer = matches!(model.type_written(declaration.field("type")?), Type::Pointer(_));
    let has_star = declaration
        .field("declarator")?
        .descendants()
        .any(|it| it.kind().ends_with("pointer_declarator"));
    (has_star && !is_to_pointer).then(|| Outcome::fix(Topic::Language, [Change::delete(found.at)]))
}
