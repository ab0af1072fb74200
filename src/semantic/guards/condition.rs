//! The condition of an `#if`, by `queries/conditions.scm`.

use super::expression::Expression;
use crate::syntax::{Directive, Node, Query, Syntax};

pub const QUERY: Query = Query {
    name: "conditions",
    text: include_str!("../../../queries/conditions.scm"),
};

/// No guard nests deeper, and each level takes stack.
pub const MAX_DEPTH: usize = 200;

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

    pub fn expression(self) -> Expression {
        let defined = || Expression::Defined(self.node.text().into_owned());
        match self.keyword().map(Node::kind) {
            Some("#ifdef") => defined(),
            Some(_) => Expression::Operation("!", vec![defined()]),
            None => Expression::of(self.node),
        }
    }
}
