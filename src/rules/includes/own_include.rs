//! Follows the project's own headers to their new names and places.

use super::path::respell;
use crate::config::Job;
use crate::engine::{List, Outcome, Reach, Rule};
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("own-include"), check)
    .list(List::Paths(|target, _| target.new_path.is_some()))
    .job(Job::Always)
    .reach(Reach::BothVendors)
    .reports_unread("include")
    .supersedes(&["listed-include", "toolkit-include", "torch-include"]);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    Some(respell(
        found.at,
        model.program.include_at(found.at.first_token())?.new_path.as_ref()?,
    ))
}
