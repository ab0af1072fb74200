//! Reports bit operations on handles that are integers in CUDA and pointers in HIP.

use crate::diagnostic::Concern;
use crate::engine::{Gate, Outcome, Rule};
use crate::semantic::{HANDLES, Model, Type};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("handle-bits"), check).gate(Gate::Beside(|model| model.handle_words()));

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let operand = found.get("left")?;
    let Type::Toolkit(name) = model.type_of(operand) else {
        return None;
    };
    HANDLES
        .contains(&name)
        .then(|| Concern::ChangedSignature.at(operand, format!("`{name}` is a pointer in HIP, not an integer")))
}
