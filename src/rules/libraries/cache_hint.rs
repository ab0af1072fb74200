//! Reports loads that may be relied on to see other blocks' writes.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule, Triggers};
use crate::semantic::{Binding, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("cache-hint"), Triggers::Quoted, check);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = Some(found.at).filter(|&name| model.is_toolkit(name) && Binding::at(name).is_none())?;
    Some(Outcome::report(
        Concern::CacheHint,
        name,
        format!(
            "`{}` may not see other blocks' writes as it does on NVIDIA's GPUs",
            name.text()
        ),
    ))
}
