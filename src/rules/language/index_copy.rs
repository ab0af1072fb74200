//! Converts between the built-in indices, `uint3` and `dim3`, as CUDA does by itself.

use crate::engine::{Outcome, Rule, Topic};
use crate::semantic::{Model, Type};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("index-copy"), check).when(|model| model.is_from_cuda());

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (node, name) = (found.at, found.at.text());
    let new = match node.call() {
        Some(call) => (wanted(call, model)? == Type::Dim3).then(|| "dim3".to_owned())?,
        None if model.type_of(node) != Type::Index => return None,
        None if is_deduced(node) && name.ends_with("Dim") => format!("dim3({name})"),
        None if is_deduced(node) || wanted(node, model)? == Type::Vector(3) => {
            format!("make_uint3({name}.x, {name}.y, {name}.z)")
        }
        None => return None,
    };
    model
        .is_toolkit(node)
        .then(|| Outcome::rename(Topic::Language, node, &new))
}

fn wanted<'a>(value: Node<'a>, model: &Model<'a>) -> Option<Type<'a>> {
    let is_written_to = value.role() == "left" || value.role() == "declarator";
    model.type_initialized(value).filter(|_| !is_written_to)
}

/// Whether it is the value of an `auto` variable.
fn is_deduced(value: Node) -> bool {
    let declarator = value
        .near_parent()
        .filter(|it| it.field("declarator").is_some_and(Node::is_name) && value.role() == "value");
    let written = declarator.and_then(|it| it.near_parent()?.field("type"));
    written.is_some_and(|it| it.is_auto())
}
