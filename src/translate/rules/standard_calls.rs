//! Calls the C functions that HIP has for device code only in the global namespace.
//!
//! `std::printf` in a kernel becomes `::printf`.

use super::{Rule, Runs};
use crate::syntax::Role;
use crate::translate::{Context, Topic};

pub const RULE: Rule = Rule {
    words: &[],
    runs: Runs::ForMeaning,
    run,
};

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    for &colons in &syntax.marks.scopes {
        let Some(function) = syntax
            .next(colons)
            .filter(|&name| syntax.is_any(name, &["printf", "clock"]))
        else {
            continue;
        };
        if let Some(scope) = syntax.qualifier(function).filter(|&scope| syntax.is(scope, "std"))
            && syntax.qualified_name(function).first == scope
            && syntax.role(function) == Role::Use
            && syntax.is_qualified(function, &["__global__", "__device__"])
            && cx.is_live(function)
        {
            cx.edit(Topic::Language, scope, cx.delete(scope));
        }
    }
}
