//! Lets a project's own function win against one that HIP has and CUDA lacks.
//!
//! `atomicMax(float*, float)` and `operator*(float3, float3)` get `HIPIFY_OVERRIDE`. Deleting them
//! would be wrong: the product of two `float2` is often a complex one.

use super::{Rule, Runs, vectors};
use crate::diagnostic::Rule as Finding;
use crate::edit::Edit;
use crate::names::Library;
use crate::names::compat::Part;
use crate::syntax::{Arguments, Declared, Role, Scope, Syntax, TokenId};
use crate::translate::{Context, Topic};

pub const RULE: Rule = Rule {
    words: &["operator"],
    runs: Runs::ForMeaning,
    run,
};

const MARK: &str = "HIPIFY_OVERRIDE";
/// The operators that HIP's vector types have.
const OPERATORS: &[&str] = &[
    "+", "-", "*", "/", "%", "&", "|", "^", "<<", "==", "!=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=",
];

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    if cx.program.is_native() {
        return;
    }
    for token in cx.live(RULE.words) {
        let symbol = syntax.next(token).filter(|&symbol| syntax.is_any(symbol, OPERATORS));
        let Some(open) = symbol
            .and_then(|symbol| syntax.next(symbol))
            .filter(|&open| syntax.is(open, "("))
        else {
            continue;
        };
        if is_free_function(syntax, token) && syntax.children(open).any(|at| vectors::elements_at(cx, at).is_some()) {
            let is_declared = syntax
                .parse_statement(token)
                .is_some_and(|parsed| parsed.holding("operator", token).is_some());
            if is_declared
                && syntax
                    .parameters(open)
                    .is_some_and(|parameters| clashes(cx, &parameters))
                && is_for_gpu(cx, token)
            {
                mark(cx, token);
            }
        }
    }
    for &token in &syntax.marks.watched {
        let is_builtin = syntax.entry(token).cuda.is_some_and(|name| {
            name.is_kept() && matches!(name.library, Library::Device | Library::Half | Library::Bf16)
        });
        let is_declared = || {
            matches!(
                syntax.role(token),
                Role::Declares(Declared::Function | Declared::Prototype)
            )
        };
        if is_builtin
            && !cx.is_claimed(token)
            && syntax.is(syntax.next(token), "(")
            && syntax.may_declare(token)
            && is_declared()
            && syntax.scope(token) == Scope::File
            && is_free_function(syntax, token)
            && is_for_gpu(cx, token)
        {
            mark(cx, token);
        }
    }
}

/// Templates lose to HIP's functions, or are more specialised than HIP's templates. Neither clashes.
fn is_free_function(syntax: &Syntax, name: TokenId) -> bool {
    matches!(syntax.scope(name), Scope::File | Scope::Namespace)
        && syntax.qualifier(name).is_none()
        && !syntax.is_any(syntax.previous(name), &[MARK, ".", "->"])
        && !syntax.is(syntax.statement(name).first, "template")
}

/// The mark changes a function's symbol, so it goes only where no host compiler has the definition.
fn is_for_gpu(cx: &Context, name: TokenId) -> bool {
    let (syntax, statement) = (cx.syntax, cx.syntax.statement(name));
    let has = |words: &[&str]| (statement.first..name).any(|at| syntax.is_any(at, words));
    let has_macro = (statement.first..name).filter(|&at| syntax.is_name(at)).count() > 1
        || has(&["void"]) && (statement.first..name).any(|at| syntax.is_name(at));
    has(&["__device__"])
        || cx.program.is_gpu && has_macro && (has(&["inline", "static"]) || syntax.is(statement.last, "}"))
}

/// HIP's operators take two vectors of one type, or a vector and a scalar.
fn clashes(cx: &Context, parameters: &Arguments) -> bool {
    let syntax = cx.syntax;
    let is_plain = |parameter: &crate::syntax::Tokens| {
        parameter
            .iter()
            .any(|at| vectors::elements_at(cx, at).is_some() || vectors::is_scalar(syntax, at))
    };
    parameters.items.iter().all(is_plain)
}

fn mark(cx: &mut Context, name: TokenId) {
    if cx.require(Part::Language, name, Finding::NeedsCompat) {
        cx.edit(
            Topic::Language,
            name,
            [Edit::before(cx.syntax.span(name), format!("{MARK} "))],
        );
    }
}
