//! Joins a launch's brackets, or writes it as a call of `hipLaunchKernelGGL`.
//!
//! `k<< <g, b>> >(x)` becomes `k<<<g, b>>>(x)`, or `hipLaunchKernelGGL(k, g, b, 0, 0, x)`. Only
//! punctuation is edited, so the other rules' edits inside a launch stand.

use super::{Rule, Runs, vectors};
use crate::config::LaunchStyle;
use crate::diagnostic::Rule as Finding;
use crate::edit::{Edit, Span};
use crate::syntax::{Kind, Launch, Syntax, TokenId, Tokens};
use crate::translate::{Context, Fact, Topic};

pub const RULE: Rule = Rule {
    words: &[],
    runs: Runs::Always,
    run,
};

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    for &open in &syntax.marks.launches {
        let Some(launch) = syntax.launch(open) else {
            if syntax.bytes(open) != b"<<<" {
                cx.report(
                    Finding::Untranslated,
                    open,
                    "this launch did not parse, so its brackets keep their spaces",
                );
            }
            continue;
        };
        if cx.options.launch == LaunchStyle::Ggl {
            match as_call(cx, &launch) {
                Ok(edits) => {
                    cx.edit(Topic::Launches, open, edits);
                    continue;
                }
                Err(reason) => cx.report(
                    Finding::LaunchKept,
                    open,
                    format!("this launch keeps its brackets, because {reason}"),
                ),
            }
        }
        join(cx, &launch);
    }
}

fn join(cx: &mut Context, launch: &Launch) {
    let syntax = cx.syntax;
    let text = syntax.source.text();
    let brackets = [(syntax.span(launch.open), "<<<"), (syntax.span(launch.close), ">>>")];
    let is_split =
        |(span, joined): &(Span, &str)| text[span.range()] != *joined.as_bytes() && !text[span.range()].contains(&b'/');
    let joined = brackets
        .into_iter()
        .filter(is_split)
        .map(|(span, joined)| Edit::replace(span, joined));
    // clang takes no bare list between the brackets.
    let lists = launch
        .configuration
        .iter()
        .filter(|item| syntax.is(item.first, "{") && cx.is_live(item.first));
    let edits: Vec<_> = joined
        .chain(lists.map(|list| Edit::before(syntax.span(list.first), "dim3")))
        .collect();
    if !edits.is_empty() {
        cx.edit(Topic::Launches, launch.open, edits);
    }
}

fn as_call(cx: &Context, launch: &Launch) -> Result<Vec<Edit>, &'static str> {
    let syntax = cx.syntax;
    let (kernel, arguments) = launch
        .kernel
        .zip(launch.arguments)
        .ok_or("the macro holds only a part of it")?;
    let last = launch
        .configuration
        .last()
        .filter(|_| (2..=4).contains(&launch.configuration.len()))
        .ok_or("its configuration did not parse")?;
    let is_one_branch = [kernel.first, launch.close.first, arguments]
        .iter()
        .all(|&token| syntax.branch(token) == syntax.branch(launch.open));
    if !is_one_branch || varies_in_length(syntax, launch) {
        return Err("its shape depends on a conditional");
    }
    let is_statement = syntax
        .parent(kernel.first)
        .is_none_or(|open| syntax.is(open, "{") || syntax.is_name(syntax.previous(open)) && syntax.is_in_macro(open))
        && !syntax.is_any(syntax.previous(kernel.first), &["return", ",", "?", "="])
        && !syntax.is(syntax.partner(arguments).and_then(|close| syntax.next(close)), ",");
    if !is_statement {
        return Err("`hipLaunchKernelGGL` is a statement, and this is an expression");
    }

    // The preprocessor splits arguments at every comma outside round brackets.
    let is_bare = |tokens: Tokens| {
        tokens.iter().any(|at| {
            syntax.is(at, ",")
                && syntax
                    .ancestors(at)
                    .take_while(|&open| open >= tokens.first)
                    .all(|open| !syntax.is(open, "("))
        })
    };
    let may_expand = kernel
        .iter()
        .any(|at| syntax.macro_parameter(at).is_some() || syntax.is(at, "__VA_ARGS__"));
    let (open, close) = if is_bare(kernel) || may_expand {
        ("HIP_KERNEL_NAME(", ")")
    } else {
        ("", "")
    };
    let mut edits = vec![Edit::before(syntax.span(kernel), format!("hipLaunchKernelGGL({open}"))];
    edits.push(Edit::replace(
        with_blanks(syntax, syntax.span(launch.open)),
        format!("{close}, "),
    ));
    for &item in &launch.configuration {
        match (syntax.is(item.first, "{"), is_bare(item)) {
            (true, _) => edits.extend(cx.wrap(item, "(dim3", ")")),
            (false, true) => edits.extend(cx.wrap(item, "(", ")")),
            (false, false) => {}
        }
    }
    let has_arguments = syntax.group(arguments).is_none_or(|group| group.last > arguments + 1);
    let defaults = ", 0".repeat(4 - launch.configuration.len());
    let close = with_blanks(syntax, syntax.span(launch.close));
    if syntax.source.text()[close.range()].contains(&b'/') || syntax.span(*last).end() > close.start() {
        return Err("a comment stands in its brackets");
    }
    edits.push(Edit::replace(close, defaults));
    let is_line_end = matches!(
        syntax.source.text().get(syntax.span(arguments).end()),
        Some(b' ' | b'\n' | b'\r')
    );
    edits.push(Edit::replace(
        syntax.span(arguments),
        if !has_arguments {
            ""
        } else if is_line_end {
            ","
        } else {
            ", "
        },
    ));
    if cx.options.static_casts {
        edits.extend(casts(cx, kernel, arguments));
    }
    Ok(edits)
}

/// A span with the spaces beside it, unless they indent it.
fn with_blanks(syntax: &Syntax, span: Span) -> Span {
    let text = syntax.source.text();
    let before = text[..span.start()]
        .iter()
        .rev()
        .take_while(|&&byte| byte == b' ')
        .count();
    let is_indent = matches!(text[..span.start() - before].last(), None | Some(b'\n' | b'\r' | b'\t'));
    let after = text[span.end()..].iter().take_while(|&&byte| byte == b' ').count();
    let is_splice = text.get(span.end() + after) == Some(&b'\\');
    Span::new(
        span.start() - if is_indent { 0 } else { before },
        span.end() + if is_splice { 0 } else { after },
    )
}

/// Whether the branches of a conditional inside the configuration hold different numbers of commas.
fn varies_in_length(syntax: &Syntax, launch: &Launch) -> bool {
    let inside = Tokens::new(launch.open, launch.close.first);
    let conditionals = inside
        .iter()
        .filter(|&at| syntax.kind(at) == Kind::DirectiveStart)
        .filter_map(|at| syntax.directive(at)?.conditional);
    conditionals
        .map(|id| &syntax.outline.conditionals[id])
        .any(|conditional| {
            let is_separator = |&at: &TokenId| syntax.is(at, ",") && syntax.parent(at) == syntax.parent(launch.open);
            let commas = |&branch: &usize| {
                syntax
                    .branch_body(branch)
                    .map_or(0, |body| body.iter().filter(is_separator).count())
            };
            let counts: Vec<_> = conditional.branches.iter().map(commas).collect();
            counts.iter().any(|&count| count != counts[0]) || counts.len() == 1 && counts[0] > 0
        })
}

/// Each kernel's parameter types, for `--add-static-casts`. A template has none that are plain.
pub fn facts(syntax: &Syntax) -> impl Iterator<Item = Fact> {
    syntax.occurrences("__global__").iter().filter_map(move |&token| {
        let lists = syntax
            .following(token)
            .take(32)
            .take_while(|&at| !syntax.is_any(at, &[";", "{"]))
            .filter(|&at| syntax.is(at, "("));
        let open = lists.filter(|&open| syntax.is_name(syntax.previous(open))).last()?;
        let is_template = syntax.is(syntax.statement(token).first, "template");
        let scalar = |parameter: &Tokens| {
            let words: Vec<_> = parameter
                .iter()
                .take_while(|&at| !syntax.is(at, "="))
                .filter(|&at| !syntax.is_any(at, &["const", "std", "::"]))
                .collect();
            let (types, rest) = words.split_at(
                words
                    .iter()
                    .take_while(|&&at| vectors::is_scalar(syntax, at) || syntax.is(at, "signed"))
                    .count(),
            );
            let is_plain =
                !is_template && !types.is_empty() && rest.len() <= 1 && rest.iter().all(|&at| syntax.is_name(at));
            is_plain.then(|| types.iter().map(|&at| syntax.text(at)).collect::<Vec<_>>().join(" "))
        };
        Some(Fact::Kernel(
            syntax.text(syntax.previous(open)?).into_owned(),
            syntax.parameters(open)?.items.iter().map(scalar).collect(),
        ))
    })
}

fn casts(cx: &Context, kernel: Tokens, open: TokenId) -> Vec<Edit> {
    let syntax = cx.syntax;
    let declared: Vec<_> = cx.program.kernels(&syntax.text(kernel.last)).take(2).collect();
    let ([types], Some(given)) = (&declared[..], syntax.arguments(open)) else {
        return Vec::new();
    };
    let is_whole = given.items.len() == types.len()
        && !given
            .items
            .iter()
            .any(|item| syntax.is_any(item.last, &["...", "__VA_ARGS__"]));
    let typed = given.items.iter().zip(types.iter()).filter(|(item, _)| {
        is_whole && !syntax.is(item.first, "static_cast") && syntax.branch(item.first) == syntax.branch(open)
    });
    typed
        .filter_map(|(&item, to)| Some(cx.wrap(item, &format!("static_cast<{}>(", to.as_ref()?), ")")))
        .flatten()
        .collect()
}
