//! Renames the platform macros that were named after compilers.

use super::hcc;
use crate::config::Job;
use crate::engine::{Outcome, Reach, Rule, Topic};
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("hcc-macro"), check)
    .job(Job::Always)
    .when(hcc::is_updated)
    .reach(Reach::Inactive)
    .signals_cuda();

fn check<'a>(found: &Match<'a>, _: &Model<'a>) -> Option<Outcome> {
    let new = if found.at.text().contains("HCC") {
        "__HIP_PLATFORM_AMD__"
    } else {
        "__HIP_PLATFORM_NVIDIA__"
    };
    let names_both = found
        .at
        .near_ancestors()
        .last()
        .is_some_and(|whole| whole.descendants().any(|it| it.is_name() && it.text() == new));
    (!names_both).then(|| Outcome::rename(Topic::Guards, found.at, new))
}
