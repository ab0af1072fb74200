//! Reports a file's first texture fetch.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule, Triggers};
use crate::semantic::{Binding, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("texture-fetch"), Triggers::Quoted, check)
    .when(|model| model.program.is_gpu)
    .reports_once();

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = Some(found.at).filter(|&name| model.is_toolkit(name) && Binding::at(name).is_none())?;
    Some(Outcome::report(
        Concern::TextureFetch,
        name,
        "gfx942 has no texture units, so fetches don't compile for it",
    ))
}
