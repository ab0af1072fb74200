//! Reports calls of cuDNN, which ROCm lacks.

use crate::config::Job;
use crate::diagnostic::Concern;
use crate::engine::{List, Outcome, Rule};
use crate::names::{Library, Vocabulary};
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("cudnn"), check)
    .list(List::Table(|entry, _| entry.text == Vocabulary::CUDNN))
    .job(Job::OwnTables)
    .when(|model| model.uses(Library::Cudnn));

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (function, name) = (found.at, found.at.text());
    let is_cudnns = name.starts_with("cudnn") && model.is_toolkit(function);
    is_cudnns.then(|| Concern::Cudnn.at(function, format!("`{name}` is cuDNN's, which ROCm lacks")))
}
