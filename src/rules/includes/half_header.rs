//! Adds the headers of the half types, which cuBLAS's includes and hipBLAS's doesn't.

use crate::engine::{Outcome, Rule, Triggers};
use crate::names::{Entry, Library};
use crate::semantic::{Fact, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("half-header"), Triggers::Names(lacks_header), check)
    .when(|model| !model.is_native())
    .asks_once();

fn lacks_header(entry: &Entry, model: &Model) -> bool {
    let library = entry
        .name()
        .map(|name| name.library)
        .filter(|library| matches!(library, Library::Half | Library::Bf16));
    library
        .is_some_and(|it| model.uses(it) && model.names_type_of(it) && !model.program.has(&Fact::Includes(it.header())))
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = found.at.entry().name().filter(|_| model.is_toolkit(found.at))?;
    Some(Outcome::include(name.library.header()))
}
