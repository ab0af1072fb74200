//! Calls the form of `hipMemAdvise` or `hipMemPrefetchAsync` that takes a location, as CUDA 13's does.

use super::call_signature::call_other;
use crate::engine::{Change, Outcome, Reach, Rule, Topic};
use crate::names::Library;
use crate::semantic::{Model, Type};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("advice-location"), check)
    .reach(Reach::Inactive)
    .supersedes(&["api-name", "call-signature"]);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let list = found.get("arguments")?;
    let [_, _, third, last] = list.children()[..] else {
        return None;
    };
    let topic = Topic::Library(Library::Runtime);
    let fix = match &*found.at.text() {
        _ if !model.is_toolkit(found.at) => return None,
        "cudaMemAdvise" if is_location(last, model) => call_other(found.at, topic, "hipMemAdvise_v2"),
        "cudaMemPrefetchAsync" if is_location(third, model) && third.text() != "{}" => {
            let stream = Outcome::fix(topic, [Change::append(list, last, ", 0")]);
            call_other(found.at, topic, "hipMemPrefetchAsync_v2").and(stream)
        }
        _ => return None,
    };
    Some(fix.or_supplement("calls"))
}

pub fn is_location<'a>(argument: Node<'a>, model: &Model<'a>) -> bool {
    argument.kind() == "initializer_list" || model.type_of(argument) == Type::Toolkit("hipMemLocation")
}
