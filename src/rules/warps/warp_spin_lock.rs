//! Reports loops that wait for a lock.

use super::threads::is_thread_index;
use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule, Triggers};
use crate::semantic::Model;
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("warp-spin-lock"), Triggers::Quoted, check);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let is_loop_condition = |node: Node| {
        node.role() == "condition"
            && node
                .near_parent()
                .is_some_and(|it| matches!(it.kind(), "while_statement" | "for_statement"))
    };
    // An update loop compares with the value that it last read. A lock compares with a constant.
    let is_constant = |value: &Node| {
        value
            .descendants()
            .all(|part| !part.is_name() || !part.text().contains(char::is_lowercase))
    };
    let takes_lock = matches!(&found.get("arguments")?.children()[..], [_, values @ ..] if !values.is_empty() && values.iter().all(is_constant));
    let is_shared = || !found.at.ancestors().any(|around| is_for_one_thread(around, model));
    let may_hang =
        takes_lock && found.at.near_ancestors().any(is_loop_condition) && model.is_toolkit(found.at) && is_shared();
    may_hang.then(|| {
        Outcome::report(
            Concern::WarpSpinLock,
            found.at,
            "this lock can hang if two lanes of one wave compete for it",
        )
    })
}

/// Inside `if (threadIdx.x == 0)`, no two lanes compete.
fn is_for_one_thread<'a>(statement: Node<'a>, model: &Model<'a>) -> bool {
    let test = statement
        .near_parent()
        .filter(|_| statement.role() == "consequence")
        .and_then(|it| it.field("condition")?.field("value"));
    let mut conditions = Vec::from_iter(test);
    while let Some(condition) = conditions.pop().map(Node::bare) {
        let is_one = match (condition.operator(), &condition.children()[..]) {
            ("&&", both) => {
                conditions.extend(both);
                false
            }
            ("!", &[index]) => is_thread_index(index, model),
            ("==", &[left, right]) => [(left, right), (right, left)]
                .iter()
                .any(|&(index, value)| value.is_literal() && is_thread_index(index, model)),
            ("<", &[index, limit]) => limit.integer() == Some(1) && is_thread_index(index, model),
            _ => false,
        };
        if is_one {
            return true;
        }
    }
    false
}
