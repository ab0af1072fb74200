//! Reports decisions that rest on the compute capability.
//!
//! On AMD `prop.major` is the gfx generation, so `prop.major >= 8` holds on every current GPU.

use super::{Rule, Runs};
use crate::diagnostic::Rule as Finding;
use crate::syntax::{Role, Syntax, TokenId};
use crate::translate::{Context, Fact};

pub const RULE: Rule = Rule {
    words: &["major", "__CUDA_ARCH__"],
    runs: Runs::ForMeaning,
    run,
};

const ATTRIBUTES: &[&str] = &[
    "cudaDevAttrComputeCapabilityMajor",
    "CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR",
    "hipDeviceAttributeComputeCapabilityMajor",
];

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    let message = "on AMD this is the gfx generation, not a compute capability";
    for token in cx
        .live(&["major"])
        .filter(|&token| syntax.is_any(syntax.previous(token), &[".", "->"]))
    {
        let Some(access) = syntax.postfix_expression(token) else {
            continue;
        };
        let is_properties = |at| {
            cx.program.has(&Fact::Properties(syntax.text(at).into_owned()))
                || syntax.text(at).ends_with("DeviceProperties")
        };
        if access.iter().any(is_properties)
            && syntax.role(token) == Role::Member
            && !is_only_shown(syntax, access.first, token)
        {
            cx.report(Finding::ComputeCapability, token, message);
        }
    }
    cx.live(ATTRIBUTES)
        .for_each(|token| cx.report(Finding::ComputeCapability, token, message));
    // In a condition it counts as 0. In code it doesn't compile.
    for token in cx
        .live(&["__CUDA_ARCH__"])
        .filter(|&token| syntax.directive(token).is_none())
    {
        cx.report(Finding::UnsupportedApi, token, "`__CUDA_ARCH__` has no value in HIP");
    }
}

fn is_only_shown(syntax: &Syntax, first: TokenId, last: TokenId) -> bool {
    let function = syntax.parent(first).and_then(|open| syntax.previous(open));
    let is_printed = function.is_some_and(|function| syntax.text(function).contains("print"))
        && syntax.is(syntax.previous(first), ",")
        && syntax.is_any(syntax.next(last), &[",", ")"]);
    is_printed || syntax.is(syntax.previous(first), "<<") || syntax.is(syntax.next(last), "=")
}
