//! Keeps arithmetic on a `CUdeviceptr`, which is an integer in CUDA and `void*` in HIP.
//!
//! `base + offset` becomes `(char*)base + offset`.

use super::{Rule, Runs};
use crate::edit::Edit;
use crate::names::Library;
use crate::syntax::{Declared, Role, TokenId};
use crate::translate::{Context, Topic};

pub const RULE: Rule = Rule { words: &[], runs: Runs::ForMeaning, run };

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    let mut done = rustc_hash::FxHashSet::default();
    for token in cx.live(&["CUdeviceptr"]).filter(|&token| cx.is_toolkit(token)).collect::<Vec<_>>() {
        let is_parameter = syntax.is(syntax.parent(token), "(");
        let declarators =
            syntax.following(token).take(if is_parameter { 1 } else { 32 }).take_while(|&at| !syntax.is(at, ";"));
        let is_value = |&at: &TokenId| {
            syntax.is_name(at) && (at == token + 1 || syntax.is(at - 1, ",")) && !syntax.is(syntax.next(at), "[")
        };
        for name in declarators.filter(is_value).filter(|&name| syntax.role(name) == Role::Declares(Declared::Variable))
        {
            let last = if is_parameter || syntax.function_body(name).is_some() {
                syntax.reach_of_local(name).last
            } else {
                syntax.tokens.len() - 1
            };
            let uses =
                (name + 1..=last).take(20_000).filter(|&at| syntax.bytes(at) == syntax.bytes(name) && done.insert(at));
            uses.collect::<Vec<_>>().into_iter().for_each(|at| cast(cx, at));
        }
    }
}

fn cast(cx: &mut Context, name: TokenId) {
    let syntax = cx.syntax;
    let Some(operator) = syntax.next(name) else { return };
    let is_operand = !syntax.is_any(syntax.previous(name), &[".", "->", ")", "&"]);
    let edit = match syntax.bytes(operator) {
        b"+" | b"-" if is_operand => Edit::before(syntax.span(name), "(char*)"),
        b"+=" | b"-=" if is_operand => Edit::before(syntax.span(name), "(char*&)"),
        _ if syntax.is(syntax.previous(name), "-") => Edit::before(syntax.span(name), "(char*)"),
        _ => return,
    };
    if syntax.role(name) == Role::Use {
        cx.edit(Topic::Library(Library::Driver), name, [edit]);
    }
}
