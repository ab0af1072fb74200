//! Reports members whose vector type is aligned otherwise in HIP.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule};
use crate::semantic::{Fact, Model};
use crate::syntax::Match;

pub const RULE: Rule =
    Rule::new(query!("vector-alignment"), check).when(|model| model.program.is_gpu || model.program.has(&Fact::IsCuda));

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let is_value = matches!(found.get("declarator")?.kind(), "field_identifier" | "array_declarator");
    found
        .at
        .near_parent()
        .filter(|around| is_value && around.kind() == "field_declaration")?;
    let message = format!(
        "`{}` is aligned to 32 bytes in HIP and 16 in CUDA, so this struct's layout may change",
        found.at.text()
    );
    model
        .is_toolkit(found.at)
        .then(|| Concern::VectorAlignment.at(found.at, message))
}
