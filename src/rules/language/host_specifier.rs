//! Asks for the specifiers that CUDA's headers give a host compiler, and HIP's don't.

use crate::engine::{Outcome, Rule};
use crate::names::compat::Part;
use crate::semantic::{Fact, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("host-specifier"), check)
    .when(|model| model.is_from_cuda() && !model.program.has(&Fact::DefinesQualifiers))
    .asks_once();

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let is_lacking = model.program.is_in_cpp_source || found.at.text() == "__builtin_align__";
    (is_lacking && !model.is_macro(found.at)).then(|| Outcome::needing(Part::Language))
}
