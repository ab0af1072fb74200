//! Reports each include of a library that has no HIP form, and names AMD's nearest.

use super::path::Path;
use crate::config::Job;
use crate::diagnostic::Concern;
use crate::engine::{List, Outcome, Rule};
use crate::names::ForeignLibrary;
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("foreign-library"), check)
    .list(List::Paths(|target, path| {
        !target.is_own && ForeignLibrary::of_header(path).is_some()
    }))
    .job(Job::OwnTables)
    .supersedes(&["toolkit-include", "unread-header"]);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let path = Path::at(found.at, model).filter(|_| !found.at.is_tested() && !found.at.is_optional_include())?;
    let ForeignLibrary { name, nearest, .. } = ForeignLibrary::of_header(path.text)?;
    let message = format!(
        "`{}` is from {name}, which has no HIP form; AMD's nearest is {nearest}",
        path.text
    );
    Some(Concern::UnsupportedHeader.at(found.at, message).settles(found.at))
}
