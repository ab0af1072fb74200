//! Reports loops that wait for a lock.
//!
//! The lanes of a wave run in step, so in `while (atomicCAS(lock, 0, 1) != 0);` the lane that wins
//! waits for those that lost, forever.

use super::{Rule, Runs};
use crate::diagnostic::Rule as Finding;
use crate::syntax::{Kind, Syntax, TokenId};
use crate::translate::Context;

pub const RULE: Rule = Rule {
    words: &["atomicCAS", "atomicExch"],
    runs: Runs::ForMeaning,
    run,
};

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    for token in cx.live(RULE.words) {
        let is_loop_condition = syntax
            .ancestors(token)
            .any(|open| syntax.is(open, "(") && syntax.is(syntax.previous(open), "while"));
        // An update loop compares with the value that it last read. A lock compares with a constant.
        let is_constant = |at: TokenId| {
            syntax.kind(at) == Kind::Number
                || !syntax.bytes(at).iter().any(u8::is_ascii_lowercase)
                || syntax.is_any(at, &["true", "false"])
        };
        let takes_lock = || {
            syntax.call(token).is_some_and(|call| {
                call.items.len() > 1 && call.items[1..].iter().all(|item| item.iter().all(is_constant))
            })
        };
        if is_loop_condition && takes_lock() && !is_for_one_thread(syntax, token) {
            cx.report(
                Finding::WarpSpinLock,
                token,
                "this lock can hang if two lanes of one wave compete for it",
            );
        }
    }
}

/// Inside `if (threadIdx.x == 0)`, no two lanes compete.
fn is_for_one_thread(syntax: &Syntax, token: TokenId) -> bool {
    let conditions = syntax
        .braces(token)
        .filter_map(|open| syntax.partner(syntax.previous(open)?))
        .filter_map(|open| syntax.group(open));
    conditions
        .filter(|condition| condition.last - condition.first < 16)
        .any(|condition| syntax.spelling(condition) == "(threadIdx.x==0)")
}
