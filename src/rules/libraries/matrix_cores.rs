//! Says once for each file that its tensor-core code runs without AMD's matrix cores.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule};
use crate::names::compat::Part;
use crate::ptx::Helpers;
use crate::rules::warps::width::can_supply;
use crate::semantic::{Model, ptx};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("matrix-cores"), check)
    .when(|model| can_supply(Part::PtxMatrix, model) && !model.is_native())
    .reports_once();

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let multiplies = match &*found.at.text() {
        "mma_sync" => model.is_from(found.at, &["nvcuda::wmma", "wmma"]),
        word if ptx::WORDS.contains(&word) => {
            let translation = model.ptx(found.at)?.translate(Helpers::Allowed).ok()?;
            translation.opcodes.iter().any(|opcode| opcode.starts_with("mma."))
        }
        _ => true,
    };
    let message = "this file's matrix products are done with shuffles and plain arithmetic, not on the matrix cores";
    multiplies.then(|| Concern::MatrixCores.at(found.at, message))
}
