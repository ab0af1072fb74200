//! Removes or reshapes specifiers that nvcc takes and clang doesn't, or reads otherwise.
//!
//! `register` and `__grid_constant__` go. `__launch_bounds__(256, 2)` loses its 2, which HIP would
//! read as waves for each execution unit.

use super::{Rule, Runs};
use crate::edit::Edit;
use crate::syntax::{TokenId, Tokens};
use crate::translate::{Context, Fact, Topic};

pub const TELLING: &[&str] = &["CUDART_CB", "CUDA_CB", "CUDARTAPI", "CUDAAPI", "__maxnreg__"];
pub const RULE: Rule = Rule {
    words: &["register", "__grid_constant__", "__launch_bounds__"],
    runs: Runs::ForMeaning,
    run,
};

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    let is_tested = |token| syntax.directive(token).is_some() && !syntax.is_in_macro(token);
    for token in cx
        .live(TELLING)
        .chain(cx.live(&["__grid_constant__"]))
        .filter(|&token| !is_tested(token))
    {
        if syntax.is_captured(token)
            && !cx.is_declared_anywhere(token)
            && syntax.place(token) != crate::syntax::Place::Head
        {
            let last = syntax
                .next(token)
                .filter(|_| syntax.is(token, "__maxnreg__"))
                .map_or(token, |open| syntax.end_of(open));
            cx.claim(token);
            cx.edit(Topic::Language, token, cx.delete(Tokens::new(token, last)));
        }
    }
    // hipcc compiles host files too, and as C++17.
    let is_cpp = cx.program.is_gpu || cx.analysis.language.is_surely_cpp() && cx.program.has(&Fact::IsCuda);
    for token in cx.live(&["register"]).filter(|&token| is_cpp && !is_tested(token)) {
        let names_register = syntax
            .following(token)
            .take(8)
            .take_while(|&at| !syntax.is(at, ";"))
            .any(|at| syntax.is_any(at, &["asm", "__asm__"]));
        if !names_register
            && syntax
                .parse_range("", token.into(), "int x ;", token)
                .is_some_and(|parsed| parsed.holding("storage", token).is_some())
        {
            cx.edit(Topic::Language, token, cx.delete(token));
        }
    }
    if !cx.program.is_native() {
        cx.live(&["__launch_bounds__"])
            .for_each(|token| launch_bounds(cx, token));
    }
}

fn launch_bounds(cx: &mut Context, token: TokenId) {
    let syntax = cx.syntax;
    let Some((call, threads)) = syntax
        .call(token)
        .and_then(|call| call.items.first().copied().map(|threads| (call, threads)))
    else {
        return;
    };
    let mut edits: Vec<Edit> = Vec::new();
    // HIP's is a macro, which would split `Size<T, 8>::value` at the comma.
    if syntax
        .children(call.open)
        .any(|at| threads.contains(at) && syntax.is(at, ","))
    {
        edits.extend(cx.wrap(threads, "(", ")"));
    }
    if call.items.len() > 1 {
        let rest = Tokens::new(threads.last + 1, call.close - 1);
        if rest
            .iter()
            .any(|at| syntax.directive(at).is_some() != syntax.directive(token).is_some())
        {
            return;
        }
        rest.iter().for_each(|at| cx.claim(at));
        edits.extend(cx.delete(rest));
    }
    if !edits.is_empty() {
        cx.edit(Topic::Language, token, edits);
    }
}
