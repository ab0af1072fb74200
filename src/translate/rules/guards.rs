//! Applies the alternatives that `translate::guards` chose, and reports the code that AMD builds lose.
//!
//! `#if __CUDA_ARCH__ >= 800` around PTX stays false, and with no `#else` the kernel does nothing.

use super::{Rule, Runs};
use crate::diagnostic;
use crate::translate::{Context, Topic};

pub const RULE: Rule = Rule {
    words: &[],
    runs: Runs::Always,
    run,
};

fn run(cx: &mut Context) {
    let (guards, syntax) = (&cx.analysis.guards, cx.syntax);
    for (hash, edits) in &guards.edits {
        cx.edit(Topic::Guards, *hash, edits.iter().cloned());
    }
    if !Runs::ForMeaning.with(cx.options) && !cx.options.guards {
        return;
    }
    let line = |hash| syntax.directive(hash).map_or(hash.into(), |directive| directive.tokens);
    for &(hash, instead) in &guards.hidden {
        cx.report(
            diagnostic::Rule::HiddenCode,
            line(hash),
            format!("an AMD build skips this branch, and {instead}"),
        );
    }
    for &hash in &guards.unread {
        cx.report(
            diagnostic::Rule::HiddenCode,
            line(hash),
            "this condition did not parse, so CUDA's macros count as 0 in it",
        );
    }
}
