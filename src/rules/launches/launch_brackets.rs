//! Writes a launch's brackets as clang takes them.

use crate::config::Job;
use crate::engine::{Change, Gate, Outcome, Reach, Rule, Topic};
use crate::semantic::Model;
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("launch-brackets"), check)
    .gate(Gate::Chosen(|_, tokens| tokens.irregular_launches()))
    .job(Job::Always)
    .reach(Reach::Inactive)
    .reports_unread("launch");

fn check<'a>(found: &Match<'a>, _: &Model<'a>) -> Option<Outcome> {
    let is_split = |bracket: &Node| bracket.source() != bracket.kind().as_bytes() && !bracket.source().contains(&b'/');
    let joined = found
        .nodes()
        .filter(is_split)
        .map(|bracket| Change::replace(bracket, bracket.kind()));
    let lists = found
        .at
        .near_parent()?
        .children()
        .into_iter()
        .filter(|&item| is_bare_list(item));
    Some(Outcome::fix(
        Topic::Launches,
        joined.chain(lists.map(|list| Change::before(list, "dim3"))),
    ))
}

pub fn is_bare_list(item: Node) -> bool {
    item.kind() == "compound_literal_expression" && item.field("type").is_none()
}
