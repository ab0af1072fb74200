//! Adds the headers of the half types, which cuBLAS's and PyTorch's include only for NVIDIA.

use crate::engine::{List, Outcome, Rule};
use crate::names::{Entry, Library};
use crate::semantic::{Fact, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("half-header"), check)
    .list(List::Table(lacks_header))
    .when(|model| !model.is_native())
    .asks_once();

fn lacks_header(entry: &Entry, model: &Model) -> bool {
    let library = entry
        .name()
        .map(|name| name.library)
        .filter(|library| matches!(library, Library::Half | Library::Bf16));
    let is_from_torch = || model.program.is_gpu && model.program.has(&Fact::HasTorch);
    let is_brought = |it| model.uses(it) && model.names_type_of(it) || it == Library::Bf16 && is_from_torch();
    library.is_some_and(|it| is_brought(it) && !model.program.has(&Fact::Includes(it.header())))
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = found.at.entry().name().filter(|_| model.is_toolkit(found.at))?;
    Some(Outcome::include(name.library.header()))
}
