//! Reports decisions that rest on the compute capability.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule};
use crate::semantic::{Model, Type};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("compute-capability"), check);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let is_decisive = match found.get("access") {
        Some(access) => {
            !is_only_shown(access)
                && !asks_little(access)
                && model.type_of_owner(access) == Type::Toolkit("hipDeviceProp_t")
        }
        None => model.is_toolkit(found.at),
    };
    is_decisive
        .then(|| Concern::ComputeCapability.at(found.at, "on AMD this is the gfx generation, not a compute capability"))
}

pub(super) fn is_only_shown(access: Node) -> bool {
    let is_printed = access.callee().is_some_and(|function| {
        ["print", "log"]
            .iter()
            .any(|it| function.text().to_lowercase().contains(it))
    });
    let operator = access.near_parent().map_or("", Node::operator);
    is_printed || matches!((operator, access.role()), ("<<", "right") | ("=", "left"))
}

/// Whether it is compared with a generation up to Pascal, whose features every AMD GPU has, or with the 9999 that
/// old toolkits gave their emulator.
fn asks_little(access: Node) -> bool {
    let Some(comparison) = access.bracketed().near_parent() else {
        return false;
    };
    // `major >= 6 && minor >= 1` is false for gfx90a, whose minor number is 0.
    let around = std::iter::successors(comparison.bracketed().near_parent(), |it| it.bracketed().near_parent());
    if around
        .take_while(|it| it.operator() == "&&")
        .any(|it| it.text().contains("minor"))
    {
        return false;
    }
    let number = comparison.children().into_iter().find_map(Node::integer);
    let is_on_left = access.bracketed().role() == "left";
    match (comparison.operator(), is_on_left, number) {
        (">=" | "<", true, Some(least)) | ("<=" | ">", false, Some(least)) => least <= 6,
        (">" | "<=", true, Some(below)) | ("<" | ">=", false, Some(below)) => below < 6,
        ("==" | "!=", _, number) => number == Some(9999),
        _ => false,
    }
}
