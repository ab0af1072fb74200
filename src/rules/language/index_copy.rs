//! Copies the fields of a built-in index, which is an object of its own type in HIP.

use crate::engine::{Outcome, Rule, Topic, Triggers};
use crate::semantic::{Model, Type};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("index-copy"), Triggers::Quoted, check).when(|model| model.is_from_cuda());

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let index = found
        .get("value")
        .filter(|&value| value.is_name() && model.type_of(value) == Type::Index && model.is_toolkit(value))?;
    let name = index.text();
    model.is_toolkit(found.at).then(|| {
        Outcome::rename(
            Topic::Language,
            index,
            &format!("make_uint3({name}.x, {name}.y, {name}.z)"),
        )
    })
}
