//! The condition of an `#if`, by `queries/conditions.scm`, and its value in each kind of build.

use super::macros::{Build, Macro, Truth, Value};
use crate::syntax::{Directive, Node, Query, Syntax};

pub const QUERY: Query = Query {
    name: "conditions",
    text: include_str!("../../../queries/conditions.scm"),
};

/// No guard nests deeper, and each level takes stack.
const MAX_DEPTH: usize = 200;

/// A whole condition, or a part of one.
#[derive(Clone, Copy)]
pub struct Condition<'a> {
    pub node: Node<'a>,
}

impl<'a> Condition<'a> {
    pub(super) fn of(syntax: &'a Syntax, directive: &Directive) -> Option<Self> {
        let found = syntax.node_at(directive.tokens.first)?.matches(QUERY.name).next()?;
        let node = found.get("condition").filter(|node| !node.is_in_unread_code())?;
        let depth = |leaf: Node| std::iter::successors(Some(leaf), |node| node.near_parent()).count();
        let is_shallow =
            node.tokens().iter().count() < MAX_DEPTH || node.descendants().all(|part| depth(part) < MAX_DEPTH);
        is_shallow.then_some(Self { node })
    }

    /// The keyword of `#ifdef` or `#ifndef`, if the condition is only the name after it.
    pub fn keyword(self) -> Option<Node<'a>> {
        self.node.directly_in("preproc_ifdef")?.parts().next()
    }

    pub fn truth(self, build: Build) -> Truth {
        match self.keyword().map(Node::kind) {
            Some("#ifdef") => defined(self.node, build),
            Some(_) => !defined(self.node, build),
            None => truth(self.node, build),
        }
    }

    /// The macro of `#ifdef X`, `#if defined(X)` or `#if X`.
    pub(super) fn feature(self) -> Option<Node<'a>> {
        let tested = self.node.bare();
        let name = tested
            .part("identifier")
            .filter(|_| tested.kind() == "preproc_defined")
            .unwrap_or(tested);
        (name.is_name() && self.keyword().is_none_or(|keyword| keyword.kind() == "#ifdef")).then_some(name)
    }
}

fn lookup(name: Node, build: Build) -> Value {
    Macro::named(name.text().as_bytes()).map_or(Value::Unknown, |found| build.value(found))
}

fn defined(name: Node, build: Build) -> Truth {
    match lookup(name, build) {
        Value::Unknown => Truth::Maybe,
        Value::Undefined => Truth::No,
        _ => Truth::Yes,
    }
}

fn truth(node: Node, build: Build) -> Truth {
    match evaluate(node, build) {
        Some(Value::Undefined | Value::Number(0)) => Truth::No,
        Some(Value::Number(_) | Value::Positive) => Truth::Yes,
        Some(Value::Unknown) | None => Truth::Maybe,
    }
}

fn evaluate(node: Node, build: Build) -> Option<Value> {
    let holds = |field| node.field(field).map_or(Truth::Maybe, |operand| truth(operand, build));
    let number = |field| match evaluate(node.field(field)?, build)? {
        Value::Undefined => Some(0),
        Value::Number(value) => Some(value),
        _ => None,
    };
    Some(match (node.kind(), node.operator()) {
        ("number_literal", _) => Value::Number(node.integer()? as i64),
        ("identifier", _) => lookup(node, build),
        ("preproc_defined", _) => defined(node.part("identifier")?, build).into(),
        ("parenthesized_expression", _) => evaluate(node.children().pop()?, build)?,
        ("unary_expression", "!") => (!holds("argument")).into(),
        ("binary_expression", "&&") => holds("left").min(holds("right")).into(),
        ("binary_expression", "||") => holds("left").max(holds("right")).into(),
        ("binary_expression", operator) => Value::Number(apply(operator, number("left")?, number("right")?)?),
        _ => return None,
    })
}

fn apply(operator: &str, left: i64, right: i64) -> Option<i64> {
    match operator {
        "<" => Some((left < right).into()),
        "<=" => Some((left <= right).into()),
        ">" => Some((left > right).into()),
        ">=" => Some((left >= right).into()),
        "==" => Some((left == right).into()),
        "!=" => Some((left != right).into()),
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        "/" => left.checked_div(right),
        "%" => left.checked_rem(right),
        _ => None,
    }
}
