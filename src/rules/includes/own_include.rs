//! Follows the project's own headers to their new names and places.

use super::path::respell;
use crate::config::Job;
use crate::engine::{Outcome, Pick, Reach, Rule, Triggers};
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(
    query!("own-include"),
    Triggers::Picked(Pick::Includes(|target, _| target.new_path.is_some())),
    check,
)
.job(Job::Always)
.reach(Reach::BothVendors)
.reports_unread("include")
.supersedes(&["listed-include", "toolkit-include", "torch-include"]);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    Some(respell(
        found.at,
        model.program.include_at(found.at.tokens().first)?.new_path.as_ref()?,
    ))
}
