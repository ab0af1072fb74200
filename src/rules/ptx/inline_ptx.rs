//! Gives PTX that has an equivalent a HIP branch, and reports all other PTX.

use super::code::{Layout, code};
use crate::diagnostic::Concern;
use crate::engine::{Change, Outcome, Rule, Text, Topic};
use crate::names::compat::Part;
use crate::ptx::{Cause, Helpers, Obstacle, Translation};
use crate::rules::warps::width;
use crate::semantic::ptx::Asm;
use crate::semantic::{Binding, Model, Space};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("inline-ptx"), check).reports_unread("`asm`");

const CHOICE: &str = "HIPIFY_PTX";

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let keyword = found.at;
    let asm = model
        .ptx(keyword)
        .filter(|_| model.program.is_gpu || model.space(keyword) != Space::Host)?;
    let helpers = if model.options.compat {
        Helpers::Allowed
    } else {
        Helpers::Forbidden
    };
    let report = |obstacle| Concern::InlinePtx.at(keyword, message(obstacle));
    if asm.node.and_then(Node::callee).is_some_and(|it| it.text() == CHOICE) {
        return None;
    }
    let mut translation = match asm.translate(helpers) {
        Ok(translation) => translation,
        // The host's pass drops device code, and its errors with it.
        Err(_) if !model.state(keyword).is_on_gpu() && model.space(keyword) == Space::Device => return None,
        Err(obstacle) if is_unused(keyword, model) => return Some(set_aside(keyword, &asm, obstacle)),
        Err(obstacle) => return Some(report(obstacle)),
    };
    let first = translation.opcodes.first().cloned();
    if asm.operands.iter().any(|operand| operand.has_quotes()) {
        return Some(report(Obstacle {
            instruction: first,
            cause: Cause::Quotes,
        }));
    }
    let stuck = || {
        report(Obstacle {
            instruction: first,
            cause: Cause::Instruction,
        })
    };
    let mut outcome = Outcome::default();
    if translation.uses_warps() && !width::is_emulated(model) {
        outcome = width::assumed(keyword, "this PTX", model).unwrap_or_default();
        if translation.expression.as_deref() != Some("%0 = hipify_lane_id()") {
            return Some(outcome.and(stuck()));
        }
        translation.expression = Some("%0 = __lane_id()".to_owned());
        translation.parts.clear();
    }
    if translation
        .expression
        .iter()
        .chain(&translation.body)
        .any(|it| it.contains("__smid()"))
    {
        let message = "AMD's numbers for `%smid` have gaps, so one may exceed the count of multiprocessors";
        outcome = outcome.and(Concern::SilentChange.at(keyword, message));
    }
    let fix = replace(&asm, &translation, model);
    Some(outcome.and(fix.unwrap_or_else(stuck)))
}

/// Whether PTX is in a function that gets no code, since nothing in the program names it.
fn is_unused<'a>(keyword: Node<'a>, model: &Model<'a>) -> bool {
    let function = keyword
        .ancestors()
        .filter(|it| it.kind() == "function_definition")
        .last();
    let name = function.and_then(|it| it.inner("function_declarator")?.field("declarator"));
    name.and_then(Binding::at).is_some_and(|it| {
        let is_inline = it.is_template() || it.is_qualified(&["inline", "__inline__", "__forceinline__", "static"]);
        is_inline && !it.is_qualified(&["__global__"]) && model.is_named_once(it.name)
    })
}

/// clang checks the operands of a function that it never emits. So AMD's builds get the bare instruction, which fails only in one that it does.
fn set_aside(keyword: Node, asm: &Asm, obstacle: Obstacle) -> Outcome {
    let statement = asm
        .node
        .and_then(|it| it.directly_in("expression_statement"))
        .filter(|it| !it.has_directive());
    let bare = obstacle
        .instruction
        .clone()
        .filter(|_| matches!(obstacle.cause, Cause::Instruction));
    let unused = |obstacle| Concern::UnusedPtx.at(keyword, message(obstacle) + ", but nothing calls this function");
    match statement.zip(bare) {
        _ if asm.suits_clang() => unused(obstacle),
        Some((statement, instruction)) => {
            let start = Text::from("#ifdef __HIP__\n").then_indent(statement);
            let lines = start.then(format!("asm volatile(\"{instruction};\");\n#else"));
            Outcome::fix(Topic::Language, Change::surround(statement, lines, "#endif")).and(unused(obstacle))
        }
        None => Concern::InlinePtx.at(keyword, message(obstacle)),
    }
}

fn message(Obstacle { instruction, cause }: Obstacle) -> String {
    let subject = instruction.map_or("this statement".to_owned(), |name| format!("`{name}`"));
    let reason = match cause {
        Cause::Instruction => String::new(),
        Cause::Name(name) => format!(", since it uses `{name}`"),
        Cause::Macro => ", since a macro or a directive supplies a part of it".to_owned(),
        Cause::Fragment => ", since it shares a block or registers with other statements".to_owned(),
        Cause::Quotes => ", since an operand has a string or a character in it".to_owned(),
        Cause::Length => ", since the statement is too long".to_owned(),
    };
    format!("AMD's GPUs can't run PTX, and {subject} has no replacement here{reason}")
}

fn replace<'a>(asm: &Asm<'a>, translation: &Translation, model: &Model<'a>) -> Option<Outcome> {
    let (node, mut parts) = (asm.node?, translation.parts.clone());
    // No directive can stand in a macro's body, or in its arguments.
    let is_in_macro = node.is_in_macro() || node.enclosing("argument_list").is_some() || node.is_in_unread_code();
    let is_whole = |around: &Node| {
        around.kind() == "expression_statement" && around.part(";").is_some() && !around.has_directive()
    };
    let statement = node.near_parent().filter(|around| is_whole(around) && !is_in_macro);
    let changes = match statement {
        Some(statement) => {
            let code = code(asm, translation, Layout::Lines(node), model, &mut parts)?;
            let start = Text::from("#ifdef __HIP__\n").then_indent(node);
            Change::surround(statement, start.then_text(code).then(";\n#else"), "#endif")
        }
        None => {
            let code = code(asm, translation, Layout::OneLine, model, &mut parts)?;
            parts.insert(Part::Ptx);
            Change::wrap(node, Text::from(format!("{CHOICE}((")).then_text(code).then("), "), ")")
        }
    };
    let is_brought = |part: &&Part| parts.iter().any(|other| other != *part && other.brings(**part));
    let needing = |outcome: Outcome, &part: &Part| outcome.needs(part);
    let mut fix = Outcome::fix(Topic::Language, changes);
    if statement.is_none() {
        fix = fix.undone_by(CHOICE, "(equivalent, ...) __VA_ARGS__");
    }
    (parts.is_empty() || model.options.compat).then(|| parts.iter().filter(|it| !is_brought(it)).fold(fix, needing))
}
