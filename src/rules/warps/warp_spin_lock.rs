//! Reports loops that wait for a lock or a flag.

use super::polling::awaited;
use super::threads::is_thread_index;
use crate::diagnostic::Concern;
use crate::engine::{Outcome, Pick, Rule, Triggers};
use crate::semantic::Model;
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(
    query!("warp-spin-lock"),
    Triggers::Picked(Pick::LoopsThatMayWait),
    check,
)
.when(|model| model.program.is_gpu);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let poll = awaited(found.get("loop")?, model)?;
    // A block's only waiting thread waits for another block, unless the flag is in shared memory.
    let is_alone = || found.at.ancestors().any(|around| is_for_one_thread(around, model));
    let message = match poll.is_lock {
        true => "this lock can hang if two lanes of one wave compete for it",
        false => "this wait can hang if the thread that ends it is in the same wave, as the next warp may be",
    };
    (poll.is_in_block || !is_alone()).then(|| Outcome::report(Concern::WarpSpinLock, poll.name, message))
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
