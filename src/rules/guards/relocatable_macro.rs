//! Gives clang's name to the macro that says whether GPU code is relocatable.

use crate::config::Job;
use crate::engine::{Outcome, Rule, Topic};
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("relocatable-macro"), check)
    .job(Job::Compiling)
    .when(|model| !model.options.keeps_cuda && !model.is_native())
    .signals_cuda();

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    model
        .is_toolkit(found.at)
        .then(|| Outcome::rename(Topic::Guards, found.at, "__CLANG_RDC__"))
}
