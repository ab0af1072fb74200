//! Reports `__CUDA_ARCH__` outside conditions.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule};
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("arch-value"), check);

fn check<'a>(found: &Match<'a>, _: &Model<'a>) -> Option<Outcome> {
    match found.at.directive() {
        None => Some(Concern::UnsupportedApi.at(found.at, "`__CUDA_ARCH__` has no value in HIP")),
        Some(_) if found.at.is_in_macro() && found.at.bracketed().near_parent().is_none() => {
            Some(Concern::HiddenCode.at(found.at, "this macro counts as 0 in an AMD build's conditions"))
        }
        Some(_) => None,
    }
}
