//! Lets a project's own comparison of half or bf16 values win against HIP's and the compatibility header's.

use super::overriding;
use crate::config::Job;
use crate::engine::{Outcome, Rule};
use crate::semantic::{Model, SmallFloat};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("own-comparison"), check)
    .job(Job::Compiling)
    .when(|model| !model.is_native() && model.has_small_floats());

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let [left, right] = found.get("parameters")?.children()[..] else {
        return None;
    };
    let [left, right] = [left, right].map(|it| SmallFloat::of(&model.type_of_parameter(it)));
    left.filter(|_| left == right)?;
    overriding::mark(found.get("name")?, model)
}
