//! Lets a project's own operators on vectors win against HIP's.

use super::overriding;
use crate::config::Job;
use crate::engine::{Outcome, Pick, Rule, Triggers};
use crate::semantic::{Fact, Model, Type};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(
    query!("own-operator"),
    Triggers::Picked(Pick::FreeOperators(OPERATORS)),
    check,
)
.job(Job::Repair)
.when(|model| !model.is_native() && model.program.has(&Fact::HasVectors));

/// The operators that HIP's vector types have.
const OPERATORS: &[&str] = &[
    "+", "-", "*", "/", "%", "&", "|", "^", "<<", "==", "!=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=",
];

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = found.get("name").filter(|name| {
        name.parts()
            .last()
            .is_some_and(|symbol| OPERATORS.contains(&symbol.kind()))
    })?;
    let fix = overriding::mark(name, model)?;
    // HIP's take two vectors, or a vector and a number.
    let types: Vec<_> = found
        .get("parameters")?
        .children()
        .into_iter()
        .map(|it| model.type_of_parameter(it))
        .collect();
    let is_vector = |it: &Type| matches!(it, Type::Vector(_));
    (types.iter().any(is_vector) && types.iter().all(|it| is_vector(it) || *it == Type::Scalar)).then_some(fix)
}
