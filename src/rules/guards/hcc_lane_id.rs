//! Drops the namespace of the retired hcc compiler.

use super::hcc;
use crate::config::Job;
use crate::engine::{Change, Outcome, Reach, Rule, Topic};
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("hcc-lane-id"), check)
    .job(Job::Always)
    .when(hcc::is_updated)
    .reach(Reach::Inactive)
    .signals_cuda();

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = found.get("name").filter(|_| model.is_toolkit(found.at))?;
    Some(Outcome::fix(Topic::Language, [Change::delete(found.at.until(name))]))
}
