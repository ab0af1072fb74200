//! Reports a wait at a barrier or a pipeline that the other warp of a wave may have to end from another branch.

use super::threads::is_thread_index;
use super::ways::ways;
use crate::diagnostic::Concern;
use crate::engine::{Gate, Outcome, Rule};
use crate::semantic::{Fact, Model};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("divergent-wait"), check)
    .gate(Gate::Reaching(|_| WAITS.to_vec()))
    .when(|model| model.program.has(&Fact::HasBarriers));

const WAITS: &[&str] = &[
    "arrive_and_wait",
    "wait",
    "wait_parity",
    "consumer_wait",
    "producer_acquire",
];
/// How many variables deep a condition is traced.
const MAX_DEPTH: usize = 3;
/// How many statements of one way are read.
const MAX_STATEMENTS: usize = 500;

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let ways = ways(found.get("branch")?)?;
    found
        .get("condition")
        .filter(|&it| model.may_run_on_gpu(it) && depends_on_thread(it, model, MAX_DEPTH))?;
    let waits_in = |code: Node<'a>| WAITS.iter().flat_map(move |name| code.spelled(name, 1));
    let mut waits = ways
        .into_iter()
        .flat_map(|way| way.take(MAX_STATEMENTS))
        .flat_map(waits_in);
    let message = "this wait can hang if a thread of the same wave has to end it from another branch; give 64 threads the same branch";
    Some(Concern::WarpSpinLock.at(waits.find(|it| it.is_member())?, message))
}

fn depends_on_thread<'a>(value: Node<'a>, model: &Model<'a>, depth: usize) -> bool {
    let start = |name: Node<'a>| {
        model
            .only_binding(name)?
            .name
            .directly_in("init_declarator")?
            .field("value")
    };
    value.has_word("thread_rank")
        || value.descendants().any(|part| {
            is_thread_index(part, model)
                || depth > 0 && part.is_name() && start(part).is_some_and(|it| depends_on_thread(it, model, depth - 1))
        })
}
