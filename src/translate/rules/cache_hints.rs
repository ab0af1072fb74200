//! Reports loads that may be relied on to see other blocks' writes.
//!
//! `__ldcg(flag)` becomes a volatile load, but AMD's caches are not laid out as NVIDIA's are.

use super::{Rule, Runs};
use crate::diagnostic::Rule as Finding;
use crate::translate::Context;

pub const RULE: Rule = Rule {
    words: &["__ldcg", "__ldcv"],
    runs: Runs::ForMeaning,
    run,
};

fn run(cx: &mut Context) {
    for token in cx.live(RULE.words) {
        if cx.is_toolkit(token) {
            cx.report(
                Finding::CacheHint,
                token,
                format!(
                    "`{}` may not see other blocks' writes as it does on NVIDIA's GPUs",
                    cx.syntax.text(token)
                ),
            );
        }
    }
}
