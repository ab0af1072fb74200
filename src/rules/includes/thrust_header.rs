//! Adds the headers of Thrust's that NVIDIA's include along the way.

use crate::config::Job;
use crate::engine::{Outcome, Pick, Rule, Triggers};
use crate::names::ThrustHeader;
use crate::semantic::{Fact, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(
    query!("thrust-header"),
    Triggers::Picked(Pick::MembersOf(&["thrust"], lacks_header)),
    check,
)
.job(Job::Compiling)
.when(|model| model.is_cuda() && !model.program.has(&Fact::HasOwnThrust));

fn lacks_header(name: &[u8], model: &Model) -> bool {
    ThrustHeader::declaring(name)
        .is_some_and(|header| !header.providers().any(|it| model.program.has(&Fact::Includes(it))))
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let header = ThrustHeader::declaring(found.at.source())?;
    model
        .is_from(found.at, &["thrust"])
        .then(|| Outcome::include(header.path))
}
