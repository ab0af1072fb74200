//! Updates code that was written for the retired hcc compiler.
//!
//! `hc::__lane_id()` becomes `__lane_id()`, and `__HIP_PLATFORM_HCC__` becomes `__HIP_PLATFORM_AMD__`.

use super::{Rule, Runs};
use crate::names::torch::Files;
use crate::syntax::{Declared, Role, TokenId, Tokens};
use crate::translate::{Context, Topic};

pub const TELLING: &[&str] = &["__HIP_PLATFORM_HCC__", "__HIP_PLATFORM_NVCC__"];
pub const RULE: Rule = Rule {
    words: &["__lane_id", TELLING[0], TELLING[1]],
    runs: Runs::Always,
    run,
};

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    if cx.program.torch_files.is_some_and(|files| files != Files::ThirdParty) && !cx.options.guards {
        return;
    }
    for (old, new) in TELLING.iter().zip(["__HIP_PLATFORM_AMD__", "__HIP_PLATFORM_NVIDIA__"]) {
        // Code that names both spellings already minds the difference.
        let has_new = |token: TokenId| {
            syntax
                .directive(token)
                .is_some_and(|directive| directive.tokens.iter().any(|at| syntax.is(at, new)))
        };
        for &token in syntax.occurrences(old).iter().filter(|&&token| !has_new(token)) {
            if matches!(syntax.role(token), Role::Use | Role::Declares(Declared::Macro)) {
                cx.rename(Topic::Guards, token, new);
            }
        }
    }
    for &token in syntax.occurrences("__lane_id") {
        if let Some(scope) = syntax
            .qualifier(token)
            .filter(|&scope| syntax.is(scope, "hc") && syntax.role(token) == Role::Use)
        {
            cx.edit(Topic::Language, token, cx.delete(Tokens::new(scope, token - 1)));
        }
    }
}
