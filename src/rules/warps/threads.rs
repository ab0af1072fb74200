//! Tells a thread's index in an expression, and what differs between the lanes of a warp.

use crate::semantic::{Binding, Declared, Model};
use crate::syntax::Node;

/// `threadIdx.x` and its kin, or a variable that starts as one or as a sum with one.
pub fn is_thread_index<'a>(expression: Node<'a>, model: &Model<'a>) -> bool {
    let mut terms = vec![expression];
    for _ in 0..MAX_STEPS {
        let Some(term) = terms.pop().map(Node::bare) else { break };
        match term.kind() {
            "identifier" => terms.extend(model.only_binding(term).and_then(Binding::first_value)),
            "binary_expression" if term.operator() == "+" => terms.extend(term.children()),
            "field_expression"
                if term
                    .field("argument")
                    .is_some_and(|it| it.text() == "threadIdx" && model.is_toolkit(it)) =>
            {
                return true;
            }
            _ => {}
        }
    }
    false
}

/// How many variables and operators are followed back from a condition.
const MAX_STEPS: usize = 200;

/// Whether the lanes of one warp are likely to differ in a value, because it comes from their indices.
pub fn varies_in_warp<'a>(value: Node<'a>, model: &Model<'a>) -> bool {
    let mut waiting = vec![value];
    for _ in 0..MAX_STEPS {
        let Some(node) = waiting.pop() else { break };
        if node.is_name() && names_lane(&node.text()) || node.text() == "threadIdx.x" {
            return true;
        } else if node.kind() == "identifier" {
            waiting.extend(model.only_binding(node).and_then(|it| match it.kind {
                Declared::Macro => it.name.macro_body(),
                _ => it.first_value(),
            }));
        } else if !is_same_in_warp(node, model) {
            waiting.extend(node.children());
        }
    }
    false
}

fn names_lane(name: &str) -> bool {
    let name = name.to_lowercase().replace('_', "");
    name == "lane" || name.ends_with("laneid") || name == "threadrank"
}

/// `index / 32`, `index < 64`, and the result of a vote.
fn is_same_in_warp<'a>(node: Node<'a>, model: &Model<'a>) -> bool {
    let Some(right) = node.field("right") else {
        let function = node
            .field("function")
            .map(|name| name.last_name().text())
            .unwrap_or_default();
        return ["ballot", "any_sync", "all_sync", "shfl_sync", "reduce"]
            .iter()
            .any(|vote| function.contains(vote));
    };
    let is_width = |name: Node| name.is_name() && name.text().to_lowercase().replace('_', "").ends_with("warpsize");
    let amount = model.value_of(right).or(is_width(right.bare()).then_some(32));
    let splits_at = |remainder| {
        amount.is_some_and(|it| it % 32 == remainder) && node.field("left").is_some_and(|it| is_thread_index(it, model))
    };
    match node.operator() {
        "/" => amount.is_none_or(|it| it % 32 == 0),
        "&" => amount.is_some_and(|it| it % 32 == 0),
        ">>" => amount.is_none_or(|it| it >= 5),
        "<" | ">=" => splits_at(0),
        ">" | "<=" => splits_at(31),
        _ => false,
    }
}
