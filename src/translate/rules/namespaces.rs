//! Renames the toolkit's namespaces, and reports those that ROCm lacks.
//!
//! `cub::` becomes `hipcub::` and `thrust::cuda::` becomes `thrust::hip::`. `nvcuda::wmma` is reported.

use super::{Rule, Runs};
use crate::diagnostic::Rule as Finding;
use crate::names::Library;
use crate::syntax::{Role, Syntax, TokenId};
use crate::translate::{Context, Topic};

pub const TELLING: &[&str] = &["cub", "cuda", "cuda_cub", "cuda_category", "nvcuda", "wmma", "hc"];
pub const RULE: Rule = Rule {
    words: &[],
    runs: Runs::WithOwnTables,
    run,
};

const LIBCUDACXX: &[&str] = &[
    "std",
    "atomic",
    "atomic_ref",
    "atomic_thread_fence",
    "barrier",
    "latch",
    "pipeline",
    "make_pipeline",
    "memcpy_async",
    "pipeline_shared_state",
    "aligned_size_t",
    "binary_semaphore",
    "counting_semaphore",
    "thread_scope",
    "thread_scope_block",
    "thread_scope_device",
    "thread_scope_system",
    "thread_scope_thread",
    "memory_order_relaxed",
    "annotated_ptr",
    "access_property",
    "ptx",
    "proclaim_return_type",
    "stream_ref",
    "mr",
    "maximum",
    "minimum",
];

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    for token in syntax.occurrences_of(TELLING) {
        if cx.is_claimed(token)
            || !names_namespace(syntax, token)
            || !matches!(syntax.role(token), Role::Use | Role::Declares(_))
        {
            continue;
        }
        let scope = syntax.qualifier(token).filter(|&scope| scope != token);
        let is_in_thrust = match scope {
            Some(scope) => {
                syntax.is(scope, "thrust")
                    || syntax.is(scope, "system")
                        && (syntax.is(syntax.qualifier(scope), "thrust") || cx.has_opened("thrust"))
            }
            None => cx.has_opened("thrust") && syntax.is_any(member(syntax, token), &["par", "par_nosync", "tag"]),
        };
        match &*syntax.entry(token).text {
            "cub" if scope.is_none() && !cx.is_declared_anywhere(token) => {
                cx.rename(Topic::Library(Library::Cub), token, "hipcub");
            }
            "cuda" if is_in_thrust => {
                cx.rename(Topic::Library(Library::Thrust), token, "hip");
            }
            "cuda_cub" if is_in_thrust => {
                cx.rename(Topic::Library(Library::Thrust), token, "hip_rocprim");
            }
            "cuda_category" if is_in_thrust => {
                cx.rename(Topic::Library(Library::Thrust), token, "hip_category");
            }
            _ if cx.is_declared_anywhere(token) && !syntax.is(member(syntax, token), "std") => {}
            _ => match unported(syntax, token) {
                Some(Finding::Wmma) => cx.report(Finding::Wmma, token, "WMMA is not part of HIP"),
                Some(rule) => cx.report(rule, token, "libcu++ is not part of HIP"),
                None => {}
            },
        }
    }
}

fn member(syntax: &Syntax, namespace: TokenId) -> Option<TokenId> {
    syntax.next(syntax.next(namespace).filter(|&colons| syntax.is(colons, "::"))?)
}

fn names_namespace(syntax: &Syntax, token: TokenId) -> bool {
    let is_declared = || {
        let first = syntax.statement(token).first;
        syntax.is(syntax.previous(syntax.qualified_name(token).first), "namespace")
            || syntax.is(first, "namespace") && syntax.is(syntax.next(token), ";")
    };
    member(syntax, token).is_some() || syntax.is(token, "cuda_category") || is_declared()
}

/// The rule that reports a namespace that ROCm lacks.
pub fn unported(syntax: &Syntax, token: TokenId) -> Option<Finding> {
    let is_outermost = || syntax.qualifier(token).is_none_or(|scope| scope == token);
    match &*syntax.entry(token).text {
        "nvcuda" => Some(Finding::Wmma),
        "wmma" if is_outermost() && member(syntax, token).is_some() => Some(Finding::Wmma),
        "cuda" if is_outermost() && syntax.is_any(member(syntax, token), LIBCUDACXX) => Some(Finding::Libcudacxx),
        _ => None,
    }
}
