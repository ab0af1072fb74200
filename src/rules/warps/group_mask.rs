//! Keeps the masks that a cooperative group gives 32 bits wide.

use super::width;
use crate::engine::{Change, Outcome, Rule, Topic};
use crate::names::Library;
use crate::semantic::{Binding, Model, Type};
use crate::syntax::{Match, Node};

pub const RULE: Rule =
    Rule::new(query!("group-mask"), check).when(|model| model.uses(Library::Groups) && width::is_emulated(model));

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let call = found.get("call").filter(|&call| !is_converted(call.bracketed()))?;
    let cast = || Outcome::fix(Topic::Warps, Change::wrap(call, "static_cast<unsigned>(", ")"));
    match model.type_of_owner(found.get("access")?) {
        Type::Group => Some(cast()),
        // No class of the project's has such a member, so a template's parameter is a group.
        Type::Unknown if !model.is_declared_anywhere(found.at) => Some(cast()),
        Type::Unknown => Some(Outcome::unsure(
            found.at,
            "if this is a cooperative group, cast the mask to `unsigned`, since HIP's has 64 bits",
        )),
        _ => None,
    }
}

/// Whether the value is at once given a type of the code's own choice.
fn is_converted(value: Node) -> bool {
    let Some(around) = value.near_parent() else {
        return false;
    };
    let is_deduced = |binding: Binding| {
        let written = binding.written_type();
        written.is_none_or(|it| it.is_auto())
    };
    match around.kind() {
        "cast_expression" | "condition_clause" => true,
        "assignment_expression" => around.operator() == "=",
        "init_declarator" => around
            .field("declarator")
            .and_then(Binding::at)
            .is_some_and(|it| !is_deduced(it)),
        "argument_list" => value
            .callee()
            .is_some_and(|name| matches!(&*name.text(), "static_cast" | "unsigned" | "__popc")),
        _ => false,
    }
}
