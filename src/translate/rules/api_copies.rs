//! Reports a project's own copy of a toolkit header, through which it calls NVIDIA's library.
//!
//! `typedef struct CUctx_st *CUcontext;` is a handle of NVIDIA's driver, and no rename makes it HIP's.

use super::{Rule, Runs};
use crate::diagnostic::Rule as Finding;
use crate::names::NameKind;
use crate::translate::Context;

pub const RULE: Rule = Rule {
    words: &[],
    runs: Runs::WithOwnTables,
    run,
};

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    for &handle in &syntax.marks.watched {
        if !cx.is_from_own_library(handle) {
            continue;
        }
        let before: Vec<_> = syntax.preceding(handle).take(4).collect();
        if let [star, tag, _, keyword] = before[..]
            && syntax.is(keyword, "typedef")
            && syntax.is(star, "*")
            && syntax.entry(tag).cuda.is_some_and(|name| name.kind == NameKind::Tag)
        {
            let name = syntax.text(handle);
            let message =
                format!("`{name}` is from the project's own copy of CUDA's API; include the toolkit's header instead");
            cx.report(Finding::Untranslated, tag, message);
        }
    }
}
