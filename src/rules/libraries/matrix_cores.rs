//! Says once for each file that some of its tensor-core code runs without AMD's matrix cores.

use crate::config::MatrixCores;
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

/// Parts of the types and shapes that no GPU's cores get.
const PLAIN: &[&str] = &["double", "f64", "m8n8k4", "quads", "tf32"];

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let cores = model.options.targets.matrix_cores();
    let is_plain = |text: &str| cores == MatrixCores::None || PLAIN.iter().any(|word| text.contains(word));
    let arguments = || found.at.template_arguments().unwrap_or_default();
    let has_plain = match &*found.at.text() {
        "fragment" => {
            let is_oblong = cores == MatrixCores::Square && arguments().iter().any(|it| it.integer() == Some(32));
            (is_oblong || arguments().iter().any(|it| is_plain(&it.text())))
                && model.is_from(found.at, &["nvcuda::wmma", "wmma"])
        }
        word if ptx::WORDS.contains(&word) => {
            let translation = model.ptx(found.at)?.translate(Helpers::Allowed).ok()?;
            translation
                .opcodes
                .iter()
                .any(|opcode| opcode.starts_with("mma.") && is_plain(opcode))
        }
        helper => is_plain(helper) || arguments().iter().any(|it| is_plain(&it.text())),
    };
    let message = "this product is done with shuffles and plain arithmetic, not on the matrix cores";
    has_plain.then(|| Concern::MatrixCores.at(found.at, message))
}
