//! Casts a number that is stored in a `CUdeviceptr`.

use crate::engine::{Change, Outcome, Rule, Topic};
use crate::names::Library;
use crate::semantic::{Model, Type};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("stored-address"), check);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let is_slot = |node: &Node| node.role() == "left" && node.kind() == "pointer_expression";
    let (target, value) = match found.get("value") {
        Some(value) => (model.type_named(found.at), value),
        None => {
            let slot = found.at.near_ancestors().find(is_slot)?;
            (
                model.type_of(slot),
                slot.near_parent()
                    .filter(|around| around.operator() == "=")?
                    .field("right")?,
            )
        }
    };
    let value = Some(value).filter(|&value| value.integer() != Some(0) && model.type_of(value) == Type::Scalar)?;
    let (open, close) = if value.binds_tightly() { ("", "") } else { ("(", ")") };
    let handle = if model.options.keeps_cuda {
        "CUdeviceptr"
    } else {
        "hipDeviceptr_t"
    };
    (target == Type::Toolkit("hipDeviceptr_t")).then(|| {
        Outcome::fix(
            Topic::Library(Library::Driver),
            Change::wrap(value, format!("({handle}){open}"), close),
        )
    })
}
