//! Reports decisions that rest on the compute capability.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule, Triggers};
use crate::semantic::{Model, Type};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("compute-capability"), Triggers::Quoted, check);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let is_decisive = match found.get("access") {
        Some(access) => !is_only_shown(access) && model.type_of_owner(access) == Type::Toolkit("hipDeviceProp_t"),
        None => model.is_toolkit(found.at),
    };
    is_decisive.then(|| {
        Outcome::report(
            Concern::ComputeCapability,
            found.at,
            "on AMD this is the gfx generation, not a compute capability",
        )
    })
}

fn is_only_shown(access: Node) -> bool {
    let is_printed = access
        .callee()
        .is_some_and(|function| function.text().contains("print"));
    let operator = access.near_parent().map_or("", Node::operator);
    is_printed || matches!((operator, access.role()), ("<<", "right") | ("=", "left"))
}
