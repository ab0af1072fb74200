//! Calls the form of `hipMemAdvise` that takes a location, as CUDA 13's does.

use super::call_signature::call_other;
use crate::engine::{Outcome, Reach, Rule, Topic, Triggers};
use crate::names::Library;
use crate::semantic::{Model, Type};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("advice-location"), Triggers::Quoted, check)
    .reach(Reach::Inactive)
    .supersedes(&["api-name", "call-signature"]);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let [_, _, _, place] = found.get("arguments")?.children()[..] else {
        return None;
    };
    let is_location = place.kind() == "initializer_list" || model.type_of(place) == Type::Toolkit("hipMemLocation");
    (is_location && model.is_toolkit(found.at))
        .then(|| call_other(found.at, Topic::Library(Library::Runtime), "hipMemAdvise_v2").or_supplement("calls"))
}
