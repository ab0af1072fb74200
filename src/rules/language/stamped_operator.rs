//! Lets the operators on vectors that a macro stamps out win against HIP's. No tree has `operator op`.

use super::overriding;
use crate::config::Job;
use crate::engine::{Outcome, Rule};
use crate::semantic::{Fact, Model};
use crate::syntax::{Lexical, TokenId};

pub const RULE: Rule = Rule::lexical(
    query!("stamped-operator"),
    |_, tokens| tokens.stamped_operators(),
    check,
)
.job(Job::Repair)
.when(|model| !model.is_native() && model.program.is_gpu && model.program.has(&Fact::HasVectors));

fn check(keyword: TokenId, _: &Model, tokens: Lexical) -> Option<Outcome> {
    Some(overriding::before(tokens.span(keyword)))
}
