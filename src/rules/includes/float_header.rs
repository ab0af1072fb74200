//! Adds `<float.h>`, which CUB once included along the way.

use crate::engine::{Outcome, Rule};
use crate::names::Library;
use crate::semantic::{Fact, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("float-header"), check)
    .when(|model| model.is_cuda() && model.uses(Library::Cub) && !model.program.has(&Fact::Includes(HEADER)))
    .asks_once();

const HEADER: &str = "float.h";

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    (!found.at.is_tested() && model.is_toolkit(found.at)).then(|| Outcome::include(HEADER))
}
