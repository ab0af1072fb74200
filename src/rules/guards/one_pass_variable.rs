//! Reports a variable that is the GPU's in nvcc's device pass, and the host's in the other.

use crate::diagnostic::Concern;
use crate::engine::{List, Outcome, Rule};
use crate::semantic::{Fact, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("one-pass-variable"), check).list(List::Words(|model| {
    model.program.names_of(Fact::IsOnePassMacro).collect()
}));

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let message = "nvcc gives each side its own copy of this variable, and in HIP the host's is empty";
    (found.at.directive().is_none() && model.qualifies_variable(found.at))
        .then(|| Concern::DeviceTable.at(found.at, message))
}
