//! Calls the C functions that HIP has for device code only in the global namespace.

use crate::engine::{Change, Outcome, Rule, Topic};
use crate::semantic::{Model, Space};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("standard-call"), check).when(|model| model.has_device_code());

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let scope = found
        .get("scope")
        .filter(|scope| scope.qualifier().is_empty() && model.space(found.at) != Space::Host)?;
    model
        .is_from(found.at, &["std"])
        .then(|| Outcome::fix(Topic::Language, [Change::delete(scope)]).or_supplement("standard"))
}
