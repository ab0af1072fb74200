//! Keeps arithmetic on a `CUdeviceptr`, which is an integer in CUDA and a `void*` in HIP.

use crate::engine::{Change, Outcome, Pick, Rule, Topic, Triggers};
use crate::names::Library;
use crate::semantic::{Fact, Model, Type};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(
    query!("device-pointer"),
    Triggers::Picked(Pick::HandleOperators(&["+", "-", "+=", "-="])),
    check,
)
.when(|model| !model.is_native());

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    // The grammar reads `(char*&)p += 4` as a cast of the whole assignment.
    let around = found.at.near_ancestors().nth(1).map_or("", Node::kind);
    let cast = match found.at.kind() {
        "+" | "-" => "(char*)",
        _ if matches!(around, "cast_expression" | "pointer_expression") => return None,
        _ if model.program.has(&Fact::IsC) => "*(char**)&",
        _ => "(char*&)",
    };
    let adapt = |operand: Node<'a>| match model.type_of(operand) {
        Type::Toolkit("hipDeviceptr_t") => Some(Outcome::fix(
            Topic::Library(Library::Driver),
            [Change::before(operand, cast)],
        )),
        Type::Unknown if may_be_member(operand, model) => Some(Outcome::unsure(
            operand,
            format!("if this is a `CUdeviceptr`, write `{cast}` before it"),
        )),
        _ => None,
    };
    // What is added to a handle is a number.
    let sides = if cast == "(char*)" {
        &["left", "right"][..]
    } else {
        &["left"]
    };
    sides
        .iter()
        .filter_map(|side| adapt(found.get(side)?))
        .reduce(Outcome::and)
}

/// A member that has the name of a handle, in something whose type isn't known.
fn may_be_member<'a>(operand: Node<'a>, model: &Model<'a>) -> bool {
    let is_named_so = |member: Node| model.program.has(&Fact::MayBeHandle(member.text().into_owned()));
    operand.field("field").is_some_and(is_named_so) && model.type_of_owner(operand) == Type::Unknown
}
