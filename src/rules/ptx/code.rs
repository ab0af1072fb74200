//! Puts a statement's operands into its translation, so that each is evaluated once and read before any is written.

use crate::engine::Text;
use crate::names::compat::{Part, Parts};
use crate::ptx::Translation;
use crate::semantic::Model;
use crate::semantic::ptx::Asm;
use crate::syntax::Node;

#[derive(Clone, Copy)]
pub enum Layout<'a> {
    /// Indented as this node's line is.
    Lines(Node<'a>),
    OneLine,
}

/// One expression where that will do, and otherwise a lambda that is called with the operands.
pub fn code<'a>(
    asm: &Asm<'a>,
    translation: &Translation,
    layout: Layout,
    model: &Model<'a>,
    parts: &mut Parts,
) -> Option<Text> {
    let as_text = |(index, &operand): (usize, &Node<'a>)| {
        let is_signed = || model.number_of(operand).is_some_and(|(number, _)| number.is_signed);
        if !asm.is_immediate(index) || !model.options.compat || is_signed() {
            return copy_of(operand);
        }
        parts.insert(Part::PtxOperands);
        Text::from("hipify_ptx_constant(").then_copy(operand).then(")")
    };
    let operands: Vec<_> = asm.operands.iter().enumerate().map(as_text).collect();
    let is_safe = |expression: &&String| {
        let uses = |index| pieces(expression).filter(|&(_, used)| used == Some(index)).count();
        let mut operands = asm.operands.iter().enumerate();
        operands.all(|(index, &operand)| uses(index) == 1 || is_pure(operand))
    };
    if let Some(expression) = translation.expression.as_ref().filter(is_safe) {
        return pieces(expression).try_fold(Text::default(), |code, (text, index)| match index {
            Some(index) => Some(code.then(text).then_text(operands.get(index)?.clone())),
            None => Some(code.then(text)),
        });
    }
    parts.insert(Part::PtxOperands);
    Some(lambda(operands, translation, layout))
}

fn lambda(operands: Vec<Text>, Translation { parameters, body, .. }: &Translation, layout: Layout) -> Text {
    let used: Vec<_> = body
        .iter()
        .flat_map(|line| pieces(line))
        .filter_map(|it| it.1)
        .collect();
    let named = |(index, kind): (usize, &String)| {
        let name = used.contains(&index).then(|| format!(" ptx_{index}"));
        format!("{kind}{}", name.unwrap_or_default())
    };
    let parameters: Vec<_> = parameters.iter().enumerate().map(named).collect();
    let new_line = |code: Text, indent| match layout {
        Layout::Lines(node) => code.then("\n").then_indent(node).then(indent),
        Layout::OneLine => code.then(" "),
    };
    let mut code = Text::from("[](");
    for (row, some) in parameters.chunks(3).enumerate() {
        code = if row == 0 {
            code
        } else {
            new_line(code.then(","), "   ")
        }
        .then(some.join(", "));
    }
    code = code.then(") {");
    for line in body {
        code = new_line(code, "  ").then(line.replace('%', "ptx_"));
    }
    code = new_line(code, "").then("}(");
    for (index, operand) in operands.into_iter().enumerate() {
        code = code.then(if index == 0 { "" } else { ", " }).then_text(operand);
    }
    code.then(")")
}

/// The runs of text in a line, each with the number of the operand that follows it.
fn pieces(line: &str) -> impl Iterator<Item = (&str, Option<usize>)> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let Some((before, after)) = text.split_once('%') else {
            return Some((text, None));
        };
        let (digits, after) = after.split_at(after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len()));
        rest = Some(after);
        Some((before, digits.parse().ok()))
    })
}

fn copy_of(operand: Node) -> Text {
    let is_bare = operand.binds_tightly() || is_argument_as_it_is(operand);
    let (open, close) = if is_bare { ("", "") } else { ("(", ")") };
    Text::from(open).then_copy(operand).then(close)
}

/// An input is always a whole argument, which only a comma would end.
fn is_argument_as_it_is(operand: Node) -> bool {
    let is_input = operand.is_directly_in("gnu_asm_input_operand");
    is_input && operand.kind() != "comma_expression"
}

/// Whether it may be evaluated any number of times. A macro's parameter may be anything.
fn is_pure(operand: Node) -> bool {
    let has_effect = |part: Node| {
        part.is_macro_parameter()
            || matches!(
                part.kind(),
                "update_expression" | "assignment_expression" | "call_expression"
            )
    };
    !operand.descendants().any(has_effect)
}
