//! Removes `register`, which C++17 no longer has.

use crate::engine::{Change, Outcome, Rule, Topic};
use crate::semantic::{Fact, Model};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("register-keyword"), check)
    .when(is_cpp)
    .reports_unread("`register`");

fn is_cpp(model: &Model) -> bool {
    model.program.is_gpu || model.language().is_surely_cpp() && model.program.has(&Fact::IsCuda)
}

fn check<'a>(found: &Match<'a>, _: &Model<'a>) -> Option<Outcome> {
    let declaration = found.at.near_ancestors().nth(1);
    let names_register = declaration
        .into_iter()
        .flat_map(Node::descendants)
        .any(|part| matches!(part.kind(), "asm" | "__asm__"));
    (!names_register && !found.at.is_tested())
        .then(|| Outcome::fix(Topic::Language, [Change::delete(found.at)]).or_supplement("register"))
}
