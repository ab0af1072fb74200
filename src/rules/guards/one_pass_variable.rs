//! Reports a variable that is the GPU's in nvcc's device pass, and the host's in the other.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Pick, Rule, Triggers};
use crate::semantic::{Fact, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(
    query!("one-pass-variable"),
    Triggers::Picked(Pick::NamesOf(Fact::IsOnePassMacro)),
    check,
);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let message = "nvcc gives each side its own copy of this variable, and in HIP the host's is empty";
    model
        .qualifies_variable(found.at)
        .then(|| Outcome::report(Concern::DeviceTable, found.at, message))
}
