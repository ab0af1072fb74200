//! Supplies `__ldg` for `c10::Half`.

use crate::engine::{Outcome, Rule};
use crate::names::compat::Part;
use crate::semantic::{Fact, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("torch-load"), check)
    .when(|model| model.is_cuda() && model.options.compat && model.program.has(&Fact::HasTorch))
    .asks_once();

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    model.is_toolkit(found.at).then(|| Outcome::needing(Part::Torch))
}
