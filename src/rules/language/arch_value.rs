//! Reports `__CUDA_ARCH__` outside conditions.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule, Triggers};
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("arch-value"), Triggers::Quoted, check);

fn check<'a>(found: &Match<'a>, _: &Model<'a>) -> Option<Outcome> {
    found
        .at
        .directive()
        .is_none()
        .then(|| Outcome::report(Concern::UnsupportedApi, found.at, "`__CUDA_ARCH__` has no value in HIP"))
}
