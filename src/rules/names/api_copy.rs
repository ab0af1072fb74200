//! Reports a project's own copy of a toolkit header, through which it calls NVIDIA's library.

use crate::config::Job;
use crate::diagnostic::Concern;
use crate::engine::{List, Outcome, Rule};
use crate::names::NameKind;
use crate::semantic::Model;
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("api-copy"), check)
    .list(List::Table(|entry, _| entry.cuda.is_some()))
    .job(Job::OwnTables);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let is_tag = |tag: &Node| tag.entry().cuda.is_some_and(|name| name.kind == NameKind::Tag);
    let tag = found
        .get("tag")
        .filter(is_tag)
        .filter(|_| model.is_from_own_library(found.at))?;
    let message = format!(
        "`{}` is from the project's own copy of CUDA's API; include the toolkit's header instead",
        found.at.text()
    );
    Some(Concern::Untranslated.at(tag, message))
}
