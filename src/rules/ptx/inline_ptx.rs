//! Gives PTX with an exact equivalent a HIP branch, and reports all other PTX.

use crate::diagnostic::Concern;
use crate::engine::{Change, Outcome, Rule, Text, Topic, Triggers};
use crate::names::compat::Part;
use crate::names::compat::Parts;
use crate::rules::warps::width;
use crate::semantic::ptx::{Asm, Equivalent};
use crate::semantic::{Model, Space};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("inline-ptx"), Triggers::Quoted, check).reports_unread("`asm`");

const CHOICE: &str = "HIPIFY_PTX";

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let keyword = found.at;
    let asm = model
        .ptx(keyword)
        .filter(|_| model.program.is_gpu || model.space(keyword) != Space::Host)?;
    if asm
        .node
        .and_then(Node::callee)
        .is_some_and(|function| function.text() == CHOICE)
    {
        return None;
    }
    let message = format!(
        "AMD's GPUs can't run PTX, and `{}` has no replacement here",
        asm.obstacle()
    );
    let Some(Equivalent { expressions, mut parts }) = asm.equivalent() else {
        return Some(Outcome::report(Concern::InlinePtx, keyword, message));
    };
    let (mut template, mut outcome) = (Some(expressions.join(", ")), Outcome::default());
    if parts.contains(&Part::Warp) && !width::is_emulated(model) {
        outcome = width::assumed(keyword, "this PTX", model).unwrap_or_default();
        template = (expressions == ["%0 = hipify_lane_id()"]).then(|| "%0 = __lane_id()".to_owned());
        parts.clear();
    }
    let fix = template.and_then(|template| replace(asm.node?, fill_in(&asm, &template)?, parts, model));
    Some(outcome.and(fix.unwrap_or_else(|| Outcome::report(Concern::InlinePtx, keyword, message))))
}

fn replace(asm: Node, code: Text, mut parts: Parts, model: &Model) -> Option<Outcome> {
    // No directive can stand in a macro's body, or in its arguments.
    let is_in_macro =
        asm.is_in_macro() || asm.ancestors().any(|around| around.kind() == "argument_list") || asm.is_in_unread_code();
    let is_whole = |around: &Node| {
        around.kind() == "expression_statement" && around.part(";").is_some() && !around.has_directive()
    };
    let changes = match asm.near_parent().filter(|around| is_whole(around) && !is_in_macro) {
        Some(statement) => Change::surround(
            statement,
            Text::from("#ifdef __HIP__\n")
                .then_indent(asm)
                .then_text(code)
                .then(";\n#else"),
            "#endif",
        ),
        None => {
            parts.insert(Part::Ptx);
            Change::wrap(asm, Text::from(format!("{CHOICE}((")).then_text(code).then("), "), ")")
        }
    };
    let needing = |outcome: Outcome, &part: &Part| outcome.needs(part, Concern::NeedsCompat);
    (parts.is_empty() || model.options.compat)
        .then(|| parts.iter().fold(Outcome::fix(Topic::Language, changes), needing))
}

/// Puts each operand's expression in place of its `%N`.
fn fill_in(asm: &Asm, template: &str) -> Option<Text> {
    let mut pieces = template.split('%');
    let mut code = Text::from(pieces.next()?);
    for piece in pieces {
        let (index, rest) = piece.split_at(piece.find(|c: char| !c.is_ascii_digit()).unwrap_or(piece.len()));
        let operand = *asm.operands.get(index.parse::<usize>().ok()?)?;
        let is_repeated = template.matches(&format!("%{index}")).count() > 1;
        let has_effect = operand
            .descendants()
            .any(|part| matches!(part.kind(), "update_expression" | "assignment_expression"));
        if operand.has_quotes() || is_repeated && has_effect {
            return None;
        }
        let (open, close) = if operand.binds_tightly() { ("", "") } else { ("(", ")") };
        code = code.then(open).then_copy(operand).then(close).then(rest);
    }
    Some(code)
}
