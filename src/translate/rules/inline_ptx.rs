//! Gives PTX with an exact equivalent a HIP branch, and reports all other PTX.
//!
//! `asm("mov.u32 %0, %%laneid;" : "=r"(lane))` gets `lane = hipify_lane_id();`, and stays for NVIDIA.

use super::{Rule, Runs, warps};
use crate::diagnostic::Rule as Finding;
use crate::names::compat::Part;
use crate::syntax::Tokens;
use crate::translate::ptx::{self, Asm, Equivalent};
use crate::translate::{Context, Topic};

pub const RULE: Rule = Rule {
    words: ptx::WORDS,
    runs: Runs::ForMeaning,
    run,
};

const CHOICE: &str = "HIPIFY_PTX";

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    for keyword in cx.live(RULE.words) {
        let is_chosen = syntax.is(syntax.parent(keyword).and_then(|open| syntax.previous(open)), CHOICE);
        let is_gpu_code = cx.program.is_gpu || syntax.is_qualified(keyword, &["__device__", "__global__"]);
        let Some(asm) = Asm::at(syntax, keyword).filter(|_| !is_chosen && is_gpu_code) else {
            continue;
        };
        if !asm.equivalent().is_some_and(|equivalent| replace(cx, &asm, equivalent)) {
            cx.report(
                Finding::InlinePtx,
                keyword,
                format!(
                    "AMD's GPUs can't run PTX, and `{}` has no replacement here",
                    asm.obstacle()
                ),
            );
        }
    }
}

fn replace(cx: &mut Context, asm: &Asm, Equivalent { expressions, mut parts }: Equivalent) -> bool {
    let (syntax, keyword) = (cx.syntax, asm.tokens.first);
    let Some(mut code) = fill_in(cx, asm, &expressions.join(", ")) else {
        return false;
    };
    if parts.contains(&Part::Warp) && !warps::emulates(cx, keyword, "this PTX") {
        if expressions != ["%0 = hipify_lane_id()"] {
            return false;
        }
        code = code.replace("hipify_lane_id", "__lane_id");
        parts.clear();
    }
    let semicolon = syntax
        .next(asm.tokens.last)
        .filter(|&end| end == asm.tokens.last + 1 && syntax.is(end, ";") && !syntax.is_in_macro(keyword));
    let in_argument = syntax.ancestors(keyword).any(|open| syntax.is(open, "("));
    let edits = match semicolon.filter(|_| !in_argument) {
        Some(end) => {
            let text = syntax.source.text();
            let line = &text[crate::source::line_start(text, syntax.span(keyword).start())..];
            let indent: String = line
                .iter()
                .take_while(|byte| matches!(byte, b' ' | b'\t'))
                .map(|&byte| char::from(byte))
                .collect();
            cx.surround(
                Tokens::new(keyword, end),
                &["#ifdef __HIP__", &format!("{indent}{code};"), "#else"],
                &["#endif"],
            )
        }
        None => {
            parts.insert(Part::Ptx);
            cx.wrap(asm.tokens, &format!("{CHOICE}(({code}), "), ")")
        }
    };
    (parts.is_empty() || cx.options.compat)
        && parts
            .iter()
            .all(|&part| cx.require(part, keyword, Finding::NeedsCompat))
        && cx.edit(Topic::Language, keyword, edits)
}

/// Puts each operand's expression in place of its `%N`.
fn fill_in(cx: &Context, asm: &Asm, template: &str) -> Option<String> {
    let syntax = cx.syntax;
    let mut pieces = template.split('%');
    let mut code = pieces.next()?.to_owned();
    for piece in pieces {
        let (index, rest) = piece.split_at(piece.find(|c: char| !c.is_ascii_digit()).unwrap_or(piece.len()));
        let bracketed = *asm.operands.get(index.parse::<usize>().ok()?)?;
        let inner = Tokens::new(bracketed.first + 1, bracketed.last - 1);
        let is_repeated = template.matches(&format!("%{index}")).count() > 1;
        if is_repeated && inner.iter().any(|at| syntax.is_any(at, &["++", "--", "=", "+=", "-="])) {
            return None;
        }
        let is_simple =
            syntax.postfix_expression(inner.last) == Some(inner) && syntax.macro_parameter(inner.first).is_none();
        code += &(cx.rendered(if is_simple { inner } else { bracketed })? + rest);
    }
    Some(code)
}
