//! Handles case labels and overloads that collide, because two CUDA names have one HIP name.
//!
//! `CUresult` and `cudaError_t` both become `hipError_t`. A duplicate is put under a guard only if it
//! is equivalent. So is a label that HIP lacks, since no HIP call returns that value.

use rustc_hash::FxHashMap;

use super::{Rule, Runs};
use crate::diagnostic::Rule as Finding;
use crate::names::NameKind;
use crate::syntax::{DirectiveKind, Kind, Scope, Syntax, TokenId, Tokens};
use crate::translate::{Analysis, Context, Fact, Topic};

pub const RULE: Rule = Rule {
    words: &[],
    runs: Runs::ForMeaning,
    run,
};

const MERGED_TYPES: &[&str] = &[
    "cudaError_t",
    "cudaError",
    "CUresult",
    "hipError_t",
    "cublasHandle_t",
    "cusparseHandle_t",
    "cusolverDnHandle_t",
    "cusolverSpHandle_t",
    "hipblasHandle_t",
    "hipsparseHandle_t",
    "hipsolverHandle_t",
    "hipsolverSpHandle_t",
];
/// The longest body that is compared.
const MAX_BODY: usize = 2000;

fn run(cx: &mut Context) {
    labels(cx);
    overloads(cx);
}

fn hide(cx: &mut Context, tokens: Tokens) -> bool {
    let syntax = cx.syntax;
    let is_whole = syntax.branch(tokens.first) == syntax.branch(tokens.last) && !syntax.is_in_macro(tokens.first);
    is_whole
        && cx.edit(
            Topic::Guards,
            tokens.first,
            cx.surround(tokens, &["#ifndef __HIP_PLATFORM_AMD__"], &["#endif"]),
        )
}

/// Some code as it reads once translated, whatever its layout.
fn meaning(syntax: &Syntax, tokens: impl Iterator<Item = TokenId>) -> Vec<String> {
    let word = |token| {
        if syntax.entry(token).name().is_some() {
            syntax.entry(token).hip_text().to_owned()
        } else {
            syntax.text(token).into_owned()
        }
    };
    tokens.take(MAX_BODY).map(word).collect()
}

fn labels(cx: &mut Context) {
    let syntax = cx.syntax;
    let mut seen: FxHashMap<(Option<TokenId>, &str), TokenId> = FxHashMap::default();
    for &token in &syntax.marks.watched {
        let Some(name) = syntax
            .entry(token)
            .name()
            .filter(|name| matches!(name.kind, NameKind::Constant | NameKind::Macro))
        else {
            continue;
        };
        let is_label =
            syntax.is(syntax.previous(token), "case") && syntax.is(syntax.next(token), ":") && cx.is_live(token);
        let is_parsed = || {
            syntax
                .parse_statement(token)
                .is_some_and(|parsed| parsed.holding("case.value", token).is_some())
        };
        if !is_label || !cx.is_toolkit(token) || !is_parsed() {
            continue;
        }
        let label = Tokens::new(token - 1, token + 1);
        let Some(hip) = name.hip else {
            if hide(cx, label) {
                cx.claim(token);
            }
            continue;
        };
        let first = *seen.entry((syntax.parent(token), hip)).or_insert(token);
        if first != token
            && syntax.branch(first) == syntax.branch(token)
            && !(same_outcome(syntax, first, token) && hide(cx, label))
        {
            cx.report(
                Finding::MergedNames,
                token,
                format!("this label and an earlier one are both `{hip}`"),
            );
        }
    }
}

/// Whether two labels lead to the same statements, or to equal ones that leave the switch.
fn same_outcome(syntax: &Syntax, one: TokenId, other: TokenId) -> bool {
    let statements = |label: TokenId| {
        let mut start = label + 2;
        while start + 2 < syntax.tokens.len() && syntax.is(start, "case") && syntax.is(start + 2, ":") {
            start += 3;
        }
        let rest = syntax
            .following(start - 1)
            .take(MAX_BODY)
            .take_while(|&at| !syntax.is_any(at, &["case", "default"]));
        start..rest.last().map_or(start, |last| syntax.end_of(last) + 1)
    };
    let (one, other) = (statements(one), statements(other));
    one == other
        || one.clone().any(|at| syntax.is_any(at, &["break", "return", "throw"]))
            && meaning(syntax, one) == meaning(syntax, other)
}

/// A definition, with the earlier one that has the same signature in HIP.
struct Collision {
    name: TokenId,
    definition: Tokens,
    earlier: Tokens,
}

fn collisions(analysis: &Analysis) -> Vec<Collision> {
    let syntax = &analysis.syntax;
    let is_in_signature = |&token: &TokenId| {
        matches!(syntax.scope(token), Scope::File | Scope::Namespace | Scope::Class)
            && analysis.guards.state(syntax, token).is_live()
    };
    let mut tokens: Vec<_> = syntax.occurrences_of(MERGED_TYPES).filter(is_in_signature).collect();
    tokens.sort_unstable();
    let mut definitions: Vec<_> = tokens
        .into_iter()
        .map(|token| syntax.statement(token))
        .filter(|statement| syntax.is(statement.last, "}"))
        .collect();
    definitions.dedup();
    let mut seen = FxHashMap::default();
    let collision = |definition: Tokens| {
        let body = syntax.partner(definition.last)?;
        let name = syntax
            .function_name(body)
            .or_else(|| syntax.previous(syntax.head(body).find(|&at| syntax.is(at, "<"))?))?;
        let is_parameter_name = |at: TokenId| {
            syntax.is_name(at)
                && syntax.is_any(at + 1, &[",", ")"])
                && !syntax.is_any(at - 1, &["(", ",", "const", "::"])
        };
        let typed = |word: String| {
            if word.ends_with("Handle_t") && word.starts_with("hip") {
                "void*".to_owned()
            } else {
                word
            }
        };
        let first = syntax.qualified_name(name).first;
        let signature: Vec<_> = meaning(
            syntax,
            (first..body).filter(|&at| at == first || !is_parameter_name(at)),
        )
        .into_iter()
        .map(typed)
        .collect();
        let earlier = *seen.entry((syntax.parent(body), signature)).or_insert(definition);
        (earlier != definition).then_some(Collision {
            name,
            definition,
            earlier,
        })
    };
    definitions.into_iter().filter_map(collision).collect()
}

/// A definition under `#ifdef X` collides only in the programs that define `X`.
pub fn facts(analysis: &Analysis) -> impl Iterator<Item = Fact> {
    let syntax = &analysis.syntax;
    collisions(analysis)
        .into_iter()
        .filter_map(|Collision { name, earlier, .. }| {
            let branch = &syntax.outline.branches[syntax.branch(name)?];
            let test = syntax.outline.directives[branch.directive].tokens;
            let is_apart = syntax
                .branch(earlier.first)
                .is_none_or(|other| syntax.outline.branches[other].conditional != branch.conditional);
            (is_apart && syntax.is(test.first + 1, "ifdef")).then(|| Fact::Merges {
                switch: syntax.text(test.last).into_owned(),
                function: syntax.text(name).into_owned(),
            })
        })
}

fn overloads(cx: &mut Context) {
    let syntax = cx.syntax;
    for Collision {
        name,
        definition,
        earlier,
    } in collisions(cx.analysis)
    {
        let is_simple = definition.iter().count() < MAX_BODY
            && !definition.iter().any(|at| syntax.kind(at) == Kind::DirectiveStart);
        let is_equivalent = is_simple && meaning(syntax, earlier.iter()) == meaning(syntax, definition.iter());
        if syntax.branch(name) == syntax.branch(earlier.first) && !(is_equivalent && hide(cx, definition)) {
            cx.report(
                Finding::MergedNames,
                name,
                format!(
                    "this `{}` and an earlier one have the same parameter types in HIP",
                    syntax.text(name)
                ),
            );
        }
    }
    for (switch, function) in cx.program.merges() {
        let macros = syntax
            .outline
            .directives
            .iter()
            .filter(|directive| directive.kind == DirectiveKind::Define)
            .map(|directive| directive.tokens.first + 2);
        for name in macros.filter(|&name| syntax.is(name, switch)) {
            cx.report(
                Finding::MergedNames,
                name,
                format!("this turns on a second `{function}`, with the same parameter types in HIP"),
            );
        }
    }
}
