//! Reports the calls and types of cuDNN's that the compatibility header lacks.

use crate::config::Job;
use crate::diagnostic::Concern;
use crate::engine::{List, Outcome, Rule};
use crate::names::compat::Part;
use crate::names::{Library, Vocabulary};
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("cudnn"), check)
    .list(List::Table(|entry, _| entry.text == Vocabulary::CUDNN))
    .job(Job::OwnTables)
    .when(|model| model.uses(Library::Cudnn));

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = found.at.text();
    let is_supplied = model.options.compat && Part::Cudnn.has_name(&name);
    let is_missing = name.starts_with("cudnn") && !is_supplied && model.is_toolkit(found.at);
    is_missing.then(|| Concern::Cudnn.at(found.at, format!("cuDNN's `{name}` is not supplied on MIOpen")))
}
