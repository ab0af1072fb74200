//! Reports enumerators that are used as numbers, where HIP's have other values.
//!
//! `CUBLAS_OP_T` is 1 and `HIPBLAS_OP_T` is 112, so `(cublasOperation_t)transposed` breaks.

use super::{Rule, Runs, vectors};
use crate::diagnostic::Rule as Finding;
use crate::names::Difference;
use crate::syntax::{Kind, Syntax, TokenId};
use crate::translate::Context;

pub const RULE: Rule = Rule {
    words: &[],
    runs: Runs::ForMeaning,
    run,
};

/// The enums that have such enumerators.
const RENUMBERED: &[&str] = &[
    "hipblasOperation_t",
    "hipblasFillMode_t",
    "hipblasSideMode_t",
    "hipblasDiagType_t",
    "hipblasStatus_t",
    "hipblasGemmAlgo_t",
    "hipblasComputeType_t",
    "hiprandRngType_t",
    "hipsolverEigMode_t",
    "hipsolverEigType_t",
    "hipsolverEigRange_t",
    "hipsolverStatus_t",
    "hipDeviceAttribute_t",
];

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    for &token in &syntax.marks.watched {
        let entry = syntax.entry(token);
        let Some(name) = entry.name() else { continue };
        let is_number = if name.difference == Some(Difference::Value) {
            is_used_as_number(syntax, token)
        } else {
            RENUMBERED.contains(&entry.hip_text()) && is_made_from_number(syntax, token)
        };
        if is_number && cx.is_toolkit(token) {
            cx.report(
                Finding::EnumAsInteger,
                token,
                format!("`{}` is numbered differently from CUDA's", entry.hip_text()),
            );
        }
    }
}

fn is_used_as_number(syntax: &Syntax, token: TokenId) -> bool {
    let before: Vec<_> = std::iter::successors(syntax.previous(token), |&at| syntax.previous(at))
        .take(3)
        .collect();
    let is_number = |at: Option<TokenId>| at.is_some_and(|at| syntax.kind(at) == Kind::Number);
    let is_cast_or_stored = match before[..] {
        [bracket, last, _] if syntax.is_any(bracket, &[")", "("]) && vectors::is_scalar(syntax, last) => true,
        [bracket, angle, last] if syntax.is(bracket, "(") && syntax.is(angle, ">") => vectors::is_scalar(syntax, last),
        [equals, _, last] if syntax.is(equals, "=") => {
            vectors::is_scalar(syntax, last)
                && !syntax.is(last, "bool")
                && !syntax.is_any(syntax.next(token), &["==", "!="])
        }
        [comparison, other, _] if syntax.is_any(comparison, &["==", "!="]) => is_number(Some(other)),
        _ => false,
    };
    let after = syntax.next(token);
    is_cast_or_stored
        || syntax.is_any(before.first().copied(), &["[", "+", "-", "*"])
        || syntax.is_any(after, &["+", "-", "*"])
        || syntax.is_any(after, &["==", "!="]) && is_number(after.and_then(|at| syntax.next(at)))
}

fn is_made_from_number(syntax: &Syntax, token: TokenId) -> bool {
    let (before, after) = (syntax.previous(token), syntax.next(token));
    let outside = before.and_then(|at| syntax.previous(at));
    let is_c_cast = syntax.is(before, "(")
        && syntax.is(after, ")")
        && !syntax.is_name(outside)
        && !syntax.is_any(outside, &["sizeof", ")"]);
    is_c_cast
        || syntax.is(outside, "static_cast")
        || syntax.is(after, "(") && !syntax.is(after.and_then(|at| syntax.next(at)), "*")
}
