//! Keeps the meaning of braced initializers for vector types and `dim3`.
//!
//! `float4 v{1}` is 1, 0, 0, 0 in CUDA and 1, 1, 1, 1 in HIP, so the zeros are written out.
//! clang rejects the narrowing in `dim3{n, n}`, so the elements are cast.

use super::{Rule, Runs, vectors};
use crate::diagnostic::Rule as Finding;
use crate::edit::Edit;
use crate::syntax::{Arguments, Kind, MAX_TOKENS, Scope, Syntax, TokenId, Tokens};
use crate::translate::{Context, Fact, Topic};

pub const RULE: Rule = Rule {
    words: &["dim3"],
    runs: Runs::ForMeaning,
    run,
};

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    if cx.program.is_native() || !cx.program.is_gpu && !cx.program.has(&Fact::IsCuda) {
        return;
    }
    let mut candidates = syntax.marks.watched.clone();
    if let Some(aliases) = cx.program.table.aliases() {
        candidates.extend((0..syntax.tokens.len()).filter(|&at| aliases.may_have(syntax.bytes(at))));
        candidates.sort();
        candidates.dedup();
    }
    for token in candidates {
        let count = vectors::elements_at(cx, token);
        if count.is_none() && !syntax.is(token, "dim3") {
            continue;
        }
        for (open, is_array) in lists(syntax, token)
            .into_iter()
            .filter(|&(open, _)| cx.is_live(open))
            .collect::<Vec<_>>()
        {
            match (count, is_array) {
                (Some(count), false) => fill(cx, open, count),
                (Some(count), true) => fill_array(cx, open, count),
                (None, false) => cast_dimensions(cx, open),
                (None, true) => {}
            }
        }
    }
    let is_list = |at: TokenId| syntax.is(at, "{");
    let has_list = |open: TokenId| {
        syntax
            .following(open)
            .take_while(|&at| !syntax.is(at, ";"))
            .take(MAX_TOKENS)
            .any(is_list)
    };
    for &open in syntax.marks.launches.iter().filter(|&&open| has_list(open)) {
        let items = syntax
            .launch(open)
            .filter(|_| cx.is_live(open))
            .into_iter()
            .flat_map(|launch| launch.configuration);
        items
            .filter(|item| is_list(item.first))
            .for_each(|list| cast_dimensions(cx, list.first));
    }
}

/// The braces that initialize a value of the type at a token, and whether each is an array's.
fn lists(syntax: &Syntax, token: TokenId) -> Vec<(TokenId, bool)> {
    let is_list = |at: &TokenId| syntax.is(*at, "{") && syntax.scope_of_brace(*at) != Scope::Class;
    let Some(next) = syntax.next(token) else {
        return Vec::new();
    };
    if syntax.is(next, "{") {
        return Vec::from_iter(
            (!syntax.is_any(syntax.previous(token), &["->", "struct", ":"]) && is_list(&next)).then_some((next, false)),
        );
    }
    if syntax.is(next, ")") && syntax.is(syntax.previous(token), "(") && !syntax.is_name(syntax.previous(token - 1)) {
        return Vec::from_iter(syntax.next(next).filter(is_list).map(|open| (open, false)));
    }
    let mut found = Vec::new();
    let limit = if syntax.is(syntax.parent(token), "(") { 4 } else { 128 };
    let rest: Vec<_> = syntax
        .following(token)
        .take(limit)
        .take_while(|&at| !syntax.is(at, ";"))
        .filter(|&at| !syntax.is_any(at, &["const", "="]))
        .collect();
    for declarator in rest.split(|&at| syntax.is(at, ",")) {
        match *declarator {
            [name, open] if syntax.is_name(name) && is_list(&open) => found.push((open, false)),
            [name, size, .., open]
                if syntax.is_name(name) && syntax.is(size, "[") && is_list(&open) && declarator.len() == 3 =>
            {
                found.push((open, true))
            }
            [name, ..] if syntax.is_name(name) && !syntax.is_any(syntax.next(name), &["(", "::"]) => {}
            _ => break,
        }
    }
    found
}

fn is_literal(syntax: &Syntax, item: Tokens) -> bool {
    item.iter()
        .all(|at| syntax.kind(at) == Kind::Number || syntax.is_any(at, &["-", "+", "*", "/", "(", ")"]))
}

/// Whether an expression is surely a number. Any other lone element may be a whole vector.
fn is_number(syntax: &Syntax, item: Tokens) -> Option<bool> {
    if is_literal(syntax, item)
        || item.first < item.last && syntax.is(item.last - 1, ".") && syntax.is_any(item.last, &["x", "y", "z", "w"])
    {
        return Some(true);
    }
    let mut kinds = item
        .iter()
        .filter(|&at| syntax.is_name(at) && syntax.parent(at) == syntax.parent(item.first))
        .map(|name| {
            if syntax.bytes(name).starts_with(b"make_") {
                return Some(false);
            }
            let declared = syntax.declared_type(name).map(|last| {
                if syntax.is(last, "*") {
                    last.saturating_sub(1)
                } else {
                    last
                }
            })?;
            let is_vector = vectors::elements(&syntax.entry(declared).text).is_some() || syntax.is(declared, "dim3");
            (is_vector || vectors::is_scalar(syntax, declared)).then_some(!is_vector)
        });
    kinds.try_fold(true, |all, is_scalar| Some(all && is_scalar?))
}

fn fill(cx: &mut Context, open: TokenId, count: usize) {
    let syntax = cx.syntax;
    let Some(list) = syntax.arguments(open) else { return };
    let Some(&last) = list.items.last() else { return };
    if syntax.is(last.first, ".") {
        return fill_designated(cx, &list, count);
    }
    match if list.items.len() == 1 {
        is_number(syntax, last)
    } else {
        Some(true)
    } {
        _ if list.items.len() >= count => {}
        Some(true) => drop(cx.edit(
            Topic::Language,
            open,
            [Edit::after(syntax.span(last), ", 0".repeat(count - list.items.len()))],
        )),
        Some(false) => {}
        None => cx.report(
            Finding::SilentChange,
            open,
            "if this element is a number, HIP copies it to every field, where CUDA makes the others 0",
        ),
    }
}

/// `{.x = 1, .z = 2}` becomes `{1, 0, 2, 0}`.
fn fill_designated(cx: &mut Context, list: &Arguments, count: usize) {
    let syntax = cx.syntax;
    let (mut edits, mut filled) = (Vec::new(), 0);
    for item in &list.items {
        let index = ["x", "y", "z", "w"].iter().position(|field| {
            item.first + 2 < item.last && syntax.is(item.first + 1, field) && syntax.is(item.first + 2, "=")
        });
        let Some(skipped) = index.and_then(|index| index.checked_sub(filled)) else {
            return;
        };
        edits.push(Edit::before(syntax.span(item.first), "0, ".repeat(skipped)));
        edits.extend(cx.delete(Tokens::new(item.first, item.first + 2)));
        filled += skipped + 1;
    }
    edits.extend(
        list.items
            .last()
            .map(|&last| Edit::after(syntax.span(last), ", 0".repeat(count.saturating_sub(filled)))),
    );
    cx.edit(Topic::Language, list.open, edits);
}

/// An array's elements get their own braces, which HIP's types can't do without.
fn fill_array(cx: &mut Context, open: TokenId, count: usize) {
    let syntax = cx.syntax;
    let nested: Vec<_> = syntax
        .children(open)
        .filter(|&at| syntax.is(at, "{") && syntax.is_any(syntax.previous(at), &["{", ","]))
        .collect();
    let has_enough = |inner: TokenId| syntax.children(inner).filter(|&at| syntax.is(at, ",")).count() + 1 >= count;
    nested
        .iter()
        .filter(|&&inner| !has_enough(inner))
        .for_each(|&inner| fill(cx, inner, count));
    let Some(list) = nested.is_empty().then(|| syntax.arguments(open)).flatten() else {
        return;
    };
    if list.items.iter().all(|&item| is_literal(syntax, item)) {
        let braced = |fields: &[Tokens]| {
            cx.wrap(
                Tokens::new(fields[0].first, fields[fields.len() - 1].last),
                "{",
                &(", 0".repeat(count - fields.len()) + "}"),
            )
        };
        let edits: Vec<_> = list.items.chunks(count).flat_map(braced).collect();
        if !edits.is_empty() {
            cx.edit(Topic::Language, open, edits);
        }
    }
}

fn cast_dimensions(cx: &mut Context, open: TokenId) {
    let syntax = cx.syntax;
    let Some(list) = syntax.arguments(open) else { return };
    let is_cast = |item: Tokens| {
        let start = syntax.spelling(Tokens::new(item.first, item.last.min(item.first + 2)));
        let is_whole =
            syntax.is(item.last, ")") && syntax.partner(item.last).is_some_and(|open| open <= item.first + 5);
        (start.starts_with("static_cast<u") || start == "(unsigned)") && is_whole
    };
    let narrows = |&&item: &&Tokens| {
        !is_literal(syntax, item) && !is_cast(item) && (list.items.len() > 1 || is_number(syntax, item) == Some(true))
    };
    let cast = if cx.program.has(&Fact::IsC) {
        "(unsigned)("
    } else {
        "static_cast<unsigned>("
    };
    let edits: Vec<_> = list
        .items
        .iter()
        .filter(narrows)
        .flat_map(|&item| cx.wrap(item, cast, ")"))
        .collect();
    if !edits.is_empty() {
        cx.edit(Topic::Language, open, edits);
    }
}
