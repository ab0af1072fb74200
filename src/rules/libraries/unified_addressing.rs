//! Reports tests of whether a device shares the host's address space. The fact is from `hip_device.cpp` in ROCm's runtime.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule};
use crate::semantic::is_only_shown;
use crate::semantic::{Model, Type};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("unified-addressing"), check);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let is_tested = match found.get("access") {
        Some(access) => {
            let owner = model.type_of_owner(access);
            !is_only_shown(access) && matches!(owner, Type::Toolkit("hipDeviceProp_t") | Type::Unknown)
        }
        None => model.is_toolkit(found.at),
    };
    let message = "ROCm gives 0 for this on most GPUs, though all of them have unified addressing; take it as 1";
    is_tested.then(|| Concern::SilentChange.at(found.at, message))
}
