//! Reports where a sequence of random numbers starts.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule, Triggers};
use crate::names::Entry;
use crate::semantic::{Binding, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("random-sequence"), Triggers::Names(starts_sequence), check);

fn starts_sequence(entry: &Entry, _: &Model) -> bool {
    matches!(
        entry.hip_text(),
        "hiprand_init" | "hiprandCreateGenerator" | "hiprandCreateGeneratorHost"
    )
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = Some(found.at).filter(|&name| model.is_toolkit(name) && Binding::at(name).is_none())?;
    Some(Outcome::report(
        Concern::RandomSequence,
        name,
        format!(
            "`{}` gives other numbers than cuRAND for the same seed",
            name.entry().hip_text()
        ),
    ))
}
