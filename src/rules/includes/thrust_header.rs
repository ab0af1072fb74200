//! Adds the headers of Thrust's that NVIDIA's include along the way.

use crate::config::Job;
use crate::engine::{Outcome, Rule};
use crate::names::ThrustHeader;
use crate::semantic::{Fact, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("thrust-header"), check)
    .job(Job::Compiling)
    .when(|model| model.is_cuda() && !model.program.has(&Fact::HasOwnThrust));

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let header = ThrustHeader::declaring(found.at.source())?;
    let is_included = header.providers().any(|it| model.program.has(&Fact::Includes(it)));
    (!is_included && model.is_from(found.at, &["thrust"])).then(|| Outcome::include(header.path))
}
