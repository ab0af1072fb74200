//! Makes a GLM that doesn't know HIP mark its functions for the GPU.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Pick, Rule, Triggers};
use crate::names::compat::Part;
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(
    query!("glm-header"),
    Triggers::Picked(Pick::Includes(|target, path| {
        !target.is_own && path.starts_with("glm/")
    })),
    check,
)
.when(|model| model.is_cuda());

fn check<'a>(_: &Match<'a>, _: &Model<'a>) -> Option<Outcome> {
    Some(Outcome::default().needs(Part::Glm, Concern::NeedsCompat))
}
