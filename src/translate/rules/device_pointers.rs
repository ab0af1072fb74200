//! Handles that are integers in CUDA and pointers in HIP.
//!
//! On a `CUdeviceptr`, `base + offset` becomes `(char*)base + offset`. Bit operations on it, or on a
//! texture object, are reported.

use rustc_hash::FxHashSet;

use super::{Rule, Runs, vectors};
use crate::diagnostic::Rule as Finding;
use crate::edit::Edit;
use crate::names::Library;
use crate::syntax::{Declared, Role, TokenId};
use crate::translate::{Context, Fact, Topic};

pub const RULE: Rule = Rule {
    words: &[],
    runs: Runs::ForMeaning,
    run,
};

const HANDLES: &[&str] = &[
    "CUdeviceptr",
    "hipDeviceptr_t",
    "cudaTextureObject_t",
    "hipTextureObject_t",
    "cudaSurfaceObject_t",
    "hipSurfaceObject_t",
];
/// How far from its declaration a variable is followed, in tokens.
const REACH: usize = 8000;

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    let mut done = FxHashSet::default();
    for token in cx
        .live(HANDLES)
        .filter(|&token| cx.is_toolkit(token))
        .collect::<Vec<_>>()
    {
        let is_address = syntax.is(token, "CUdeviceptr");
        if is_address {
            cast_stored_number(cx, token);
        }
        let is_parameter = syntax.is(syntax.parent(token), "(");
        let declarators = syntax
            .following(token)
            .take(if is_parameter { 1 } else { 32 })
            .take_while(|&at| !syntax.is(at, ";"));
        let is_value = |&at: &TokenId| {
            syntax.is_name(at) && (at == token + 1 || syntax.is(at - 1, ",")) && !syntax.is(syntax.next(at), "[")
        };
        for name in declarators
            .filter(is_value)
            .filter(|&name| syntax.role(name) == Role::Declares(Declared::Variable))
        {
            let is_local = is_parameter || syntax.function_body(name).is_some();
            let last = if is_local {
                syntax.reach_of_local(name).last
            } else {
                syntax.tokens.len() - 1
            };
            let is_use = |&at: &TokenId| {
                syntax.bytes(at) == syntax.bytes(name)
                    && !syntax.is_any(at - 1, &[".", "->", ")", "&"])
                    && done.insert(at)
            };
            for at in (name + 1..=last).take(REACH).filter(is_use).collect::<Vec<_>>() {
                if syntax.is_any(syntax.next(at), &["&", "|", "%", "<<"]) && !syntax.is(at - 1, "<<") {
                    cx.report(
                        Finding::ChangedSignature,
                        at,
                        format!(
                            "`{}` is a pointer in HIP, not an integer",
                            syntax.entry(token).hip_text()
                        ),
                    );
                } else if is_address && syntax.role(at) == Role::Use {
                    cast_operand(cx, at);
                }
            }
        }
    }
}

fn cast_operand(cx: &mut Context, name: TokenId) {
    let syntax = cx.syntax;
    let cast = match syntax.next(name).map(|operator| syntax.bytes(operator)) {
        Some(b"+=" | b"-=") if cx.program.has(&Fact::IsC) => "*(char**)&",
        Some(b"+=" | b"-=") => "(char*&)",
        Some(b"+" | b"-") => "(char*)",
        _ if syntax.is(name - 1, "-") => "(char*)",
        _ => return,
    };
    cx.edit(
        Topic::Library(Library::Driver),
        name,
        [Edit::before(syntax.span(name), cast)],
    );
}

/// `CUdeviceptr p = size;` and `*(CUdeviceptr*)slot = size;`.
fn cast_stored_number(cx: &mut Context, token: TokenId) {
    let (syntax, statement) = (cx.syntax, cx.syntax.statement(token));
    let value = statement.last;
    let is_stored =
        value > token + 1 && syntax.is(value - 1, "=") && (syntax.is(statement.first, "*") || value == token + 3);
    if is_stored && syntax.is_name(value) && vectors::is_scalar(syntax, syntax.declared_type(value)) {
        cx.edit(
            Topic::Library(Library::Driver),
            value,
            [Edit::before(syntax.span(value), "(hipDeviceptr_t)")],
        );
    }
}
