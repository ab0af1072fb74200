//! Reports loops that wait for a lock or a flag.

use super::polling::{Poll, awaited, is_atomic_object};
use super::threads::is_thread_index;
use crate::diagnostic::Concern;
use crate::engine::{Gate, Outcome, Rule};
use crate::semantic::{Fact, Model, may_poll};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("warp-spin-lock"), check)
    .gate(Gate::Reaching(polled_words))
    .when(|model| model.program.is_gpu && model.program.has(&Fact::MayPoll));

/// With more uses of a flag in one function, any thread may have one.
const MAX_USES: usize = 64;

/// An atomic's members are calls, and the gate takes any of those.
fn polled_words<'a>(model: &Model<'a>) -> Vec<&'a str> {
    let words = model.entries().map(|entry| &*entry.text).filter(|word| may_poll(word));
    words.chain(model.program.names_of(Fact::MayBeVolatile)).collect()
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    if !model.may_run_on_gpu(found.at) {
        return None;
    }
    let poll = match found.get("object") {
        Some(read) if read.is_name() && model.only_binding(read).is_some_and(is_atomic_object) => Poll {
            name: found.at,
            read,
            is_lock: false,
        },
        Some(_) => return None,
        None => awaited(found.get("loop")?, model)?,
    };
    // A block's only waiting thread waits for another block, unless the flag is in shared memory.
    let is_alone = || {
        let own = found.at.ancestors().find_map(|around| only_thread(around, model));
        own.is_some_and(|own| !is_used_by_another(poll, own, model))
    };
    let message = match poll.is_lock {
        true => "this lock can hang if two lanes of one wave compete for it",
        false => "this wait can hang if the thread that ends it is in the same wave, as the next warp may be",
    };
    (poll.is_in_block(model) || !is_alone()).then(|| Concern::WarpSpinLock.at(poll.name, message))
}

/// Whether the function has a branch for another single thread that names what is polled.
fn is_used_by_another<'a>(poll: Poll<'a>, own: u64, model: &Model<'a>) -> bool {
    let is_variable = |it: &Node| it.kind() == "identifier" && it.call().is_none();
    let function = poll.read.enclosing("function_definition");
    let Some((flag, function)) = poll.read.descendants().find(is_variable).zip(function) else {
        return false;
    };
    let uses = function.spelled(&flag.text(), MAX_USES);
    let thread = |it: &Node<'a>| it.ancestors().find_map(|around| only_thread(around, model));
    uses.len() == MAX_USES
        || uses
            .iter()
            .filter(|it| is_variable(it))
            .filter_map(thread)
            .any(|it| it != own)
}

/// The one thread that runs a statement, as in `if (threadIdx.x == 0)`, so that no two lanes compete.
fn only_thread<'a>(statement: Node<'a>, model: &Model<'a>) -> Option<u64> {
    let test = statement
        .near_parent()
        .filter(|_| statement.role() == "consequence")
        .and_then(|it| it.field("condition")?.field("value"));
    let mut conditions = Vec::from_iter(test);
    while let Some(condition) = conditions.pop().map(Node::bare) {
        let thread = match (condition.operator(), &condition.children()[..]) {
            ("&&", both) => {
                conditions.extend(both);
                None
            }
            ("!", &[index]) => is_thread_index(index, model).then_some(0),
            ("==", &[left, right]) => [(left, right), (right, left)]
                .into_iter()
                .find_map(|(index, value)| value.integer().filter(|_| is_thread_index(index, model))),
            ("<", &[index, limit]) => (limit.integer() == Some(1) && is_thread_index(index, model)).then_some(0),
            _ => None,
        };
        if thread.is_some() {
            return thread;
        }
    }
    None
}
