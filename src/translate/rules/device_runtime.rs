//! Reports launches and runtime calls in device code. HIP has no dynamic parallelism.
//!
//! `child<<<1, 32>>>()` in a kernel is an error, and so is `cudaDeviceSynchronize()` there.

use super::{Rule, Runs};
use crate::diagnostic::Rule as Finding;
use crate::names::compat::Part;
use crate::names::{Library, NameKind};
use crate::translate::Context;

pub const RULE: Rule = Rule {
    words: &["hipLaunchKernelGGL"],
    runs: Runs::ForMeaning,
    run,
};

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    if syntax.occurrences_of(&["__global__", "__device__"]).next().is_none() {
        return;
    }
    for token in syntax
        .marks
        .launches
        .iter()
        .copied()
        .chain(cx.live(RULE.words))
        .filter(|&token| syntax.runs_only_on_gpu(token))
    {
        cx.report(Finding::DeviceLaunch, token, "HIP can't launch a kernel from a kernel");
    }
    for &token in &syntax.marks.watched {
        let name = syntax
            .entry(token)
            .name()
            .filter(|name| name.library == Library::Runtime && name.kind == NameKind::Function);
        let Some(hip) = name
            .and_then(|name| name.hip)
            .filter(|hip| hip.starts_with("hip") && !hip.starts_with("hipCreateChannel"))
        else {
            continue;
        };
        if syntax.runs_only_on_gpu(token) && cx.is_toolkit(token) {
            if matches!(hip, "hipGetErrorString" | "hipGetErrorName") {
                cx.require(Part::Runtime, token, Finding::NeedsCompat);
            } else {
                cx.report(
                    Finding::DeviceLaunch,
                    token,
                    format!("device code can't call `{hip}` in HIP"),
                );
            }
        }
    }
}
