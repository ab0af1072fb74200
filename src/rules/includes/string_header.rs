//! Adds `<string.h>`, which NVIDIA's headers include along the way and ROCm's don't.

use crate::engine::{Outcome, Rule};
use crate::semantic::{Model, Space};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("string-header"), check)
    .when(|model| model.is_cuda() && !model.program.has_string_header)
    .asks_once();

const HEADER: &str = "string.h";

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let is_cs = model.is_toolkit(found.at) || model.is_from(found.at, &["std"]);
    (is_cs && model.space(found.at) != Space::Device).then(|| Outcome::include(HEADER))
}
