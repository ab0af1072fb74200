//! Reports enumerators that are used as numbers, where HIP's have other values.

use crate::diagnostic::Concern;
use crate::engine::{List, Outcome, Rule};
use crate::names::{Difference, Entry};
use crate::semantic::{Model, Type};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("enum-as-integer"), check).list(List::Table(|entry, _| {
    has_other_value(entry) || RENUMBERED.contains(&entry.hip_text())
}));

/// The enums that have such enumerators.
const RENUMBERED: &[&str] = &[
    "hipblasOperation_t",
    "hipblasFillMode_t",
    "hipblasSideMode_t",
    "hipblasDiagType_t",
    "hipblasStatus_t",
    "hipblasGemmAlgo_t",
    "hipblasComputeType_t",
    "hiprandRngType_t",
    "hipsolverEigMode_t",
    "hipsolverEigType_t",
    "hipsolverEigRange_t",
    "hipsolverStatus_t",
    "hipDeviceAttribute_t",
];

fn has_other_value(entry: &Entry) -> bool {
    entry
        .name()
        .is_some_and(|name| name.difference == Some(Difference::Value))
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = found.at;
    let is_number = if has_other_value(name.entry()) {
        is_used_as_number(name.qualified().bracketed(), model)?
    } else {
        is_cast_to(name)
    };
    let message = format!("`{}` is numbered differently from CUDA's", name.entry().hip_text());
    (is_number && model.is_toolkit(name)).then(|| Concern::EnumAsInteger.at(name, message))
}

fn is_used_as_number<'a>(value: Node<'a>, model: &Model<'a>) -> Option<bool> {
    let around = value.near_parent()?;
    let is_integer = |written: Node<'a>| written.text() != "bool" && model.type_written(written) == Type::Scalar;
    Some(match (around.kind(), around.operator()) {
        ("subscript_argument_list", _) | ("binary_expression", "+" | "-" | "*") => true,
        ("binary_expression", "==" | "!=") => around.children().iter().any(|side| side.kind() == "number_literal"),
        ("cast_expression", _) => is_integer(around.field("type")?),
        ("init_declarator", _) => is_integer(around.near_parent()?.field("type")?),
        ("argument_list", _) => {
            let function = value.callee()?;
            match &*function.text() {
                "static_cast" => is_integer(function.template_arguments()?.pop()?),
                _ => function.kind() == "primitive_type" && is_integer(function),
            }
        }
        _ => false,
    })
}

/// `(T)x`, `T(x)` or `static_cast<T>(x)`.
fn is_cast_to(name: Node) -> bool {
    let written = name
        .near_parent()
        .filter(|around| around.kind() == "type_descriptor" && around.field("declarator").is_none());
    match written.and_then(Node::near_parent) {
        Some(list) if list.kind() == "template_argument_list" => list
            .near_parent()
            .is_some_and(|it| it.last_name().text() == "static_cast"),
        Some(around) => around.kind() == "cast_expression",
        None => name.bracketed().role() == "function",
    }
}
