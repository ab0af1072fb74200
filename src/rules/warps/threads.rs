//! Tells a thread's index in an expression.

use crate::semantic::{Meaning, Model};
use crate::syntax::Node;

/// `threadIdx.x` and its kin, or a variable that starts as one or as a sum with one.
pub fn is_thread_index<'a>(expression: Node<'a>, model: &Model<'a>) -> bool {
    let expression = expression.bare();
    let first_value = || match model.resolve(expression) {
        Meaning::Own(found) => found
            .first()?
            .declarators()
            .find_map(|declarator| declarator.field("value")),
        _ => None,
    };
    is_sum_with_index(
        if expression.is_name() {
            first_value().unwrap_or(expression)
        } else {
            expression
        },
        model,
    )
}

fn is_sum_with_index<'a>(expression: Node<'a>, model: &Model<'a>) -> bool {
    let mut terms = vec![expression];
    while let Some(term) = terms.pop().map(Node::bare) {
        match term.kind() {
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
