//! Reports a function that promises a value, and reaches its end without one.

use crate::diagnostic::Concern;
use crate::engine::{Gate, Outcome, Rule};
use crate::semantic::{Binding, Declared, Meaning, Model, Type};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("missing-return"), check)
    .gate(Gate::InFunction(|it| {
        it.may_give_value() && !it.last_statement_has(&["return", "throw", "goto"])
    }))
    .when(|model| model.program.is_gpu);

/// Parts of the names of functions that may never return.
const STOPS: &[&str] = &[
    "exit",
    "abort",
    "trap",
    "assert",
    "unreachable",
    "terminate",
    "throw",
    "longjmp",
    "fatal",
    "fail",
    "error",
    "die",
    "panic",
];
const MAX_NODES: usize = 5000;

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (body, declarator) = (found.at, found.get("declarator")?);
    body.near_parent()
        .filter(|it| it.kind() == "function_definition" && !it.has_directive())?;
    let is_value = declarator.kind() != "function_declarator" || promises_value(found.get("type")?, model);
    // An empty template is there for its specializations.
    let is_placeholder =
        || body.children().is_empty() && body.near_ancestors().any(|it| it.kind() == "template_declaration");
    // Each branch of a conditional may have a head and a brace of its own.
    let is_whole = body
        .parts()
        .last()
        .is_some_and(|close| close.kind() == "}" && close.branch() == body.branch());
    if !is_value || !is_whole || is_placeholder() || body.is_in_unread_code() {
        return None;
    }
    let name = declarator.inner("function_declarator")?.field("declarator")?;
    let message = format!(
        "`{}` ends without returning a value, so clang may drop the code around its calls",
        name.text()
    );
    (name.text() != "main" && reaches_end(body, model)).then(|| Concern::MissingReturn.at(name, message))
}

/// An alias, a macro or a template's parameter may stand for `void`.
fn promises_value<'a>(written: Node<'a>, model: &Model<'a>) -> bool {
    let is_error = written.entry().name().is_some();
    let is_value = matches!(
        model.type_written(written),
        Type::Scalar | Type::Vector(_) | Type::Record(_) | Type::Pointer(_)
    );
    let is_void = |binding: Binding| binding.written_type().is_none_or(|it| it.text() == "void");
    let is_hidden_void = model
        .only_binding(written.last_name())
        .is_some_and(|it| it.kind != Declared::Record && is_void(it));
    written.text() != "void" && (is_error || is_value && !is_hidden_void)
}

/// Only where that is plain: a last `if` or `switch` that returns may cover every case.
fn reaches_end<'a>(body: Node<'a>, model: &Model<'a>) -> bool {
    let Some(last) = body.children().into_iter().rfind(|it| it.source() != b";") else {
        return true;
    };
    let goes_on = |nodes: Vec<Node<'a>>| !nodes.into_iter().any(|node| may_leave(node, model));
    model.nodes_in(last, MAX_NODES).is_some_and(goes_on)
}

fn may_leave<'a>(node: Node<'a>, model: &Model<'a>) -> bool {
    let is_statement_macro = || {
        let call = node.call().unwrap_or(node);
        call.near_parent()
            .is_none_or(|around| around.kind() == "expression_statement")
            && may_hide_return(node, model)
    };
    match node.kind() {
        "return_statement" | "throw_statement" | "goto_statement" | "co_return_statement" | "gnu_asm_expression" => {
            true
        }
        "while_statement" => node
            .field("condition")
            .is_some_and(|it| matches!(&*it.text(), "(1)" | "(true)" | "(0)" | "(false)")),
        "for_statement" => node.field("condition").is_none(),
        _ if node.has_error() => true,
        _ if !node.is_name() => false,
        _ => {
            node.call().is_some() && STOPS.iter().any(|stop| node.text().to_lowercase().contains(stop))
                || is_statement_macro()
        }
    }
}

fn may_hide_return<'a>(name: Node<'a>, model: &Model<'a>) -> bool {
    match model.resolve(name) {
        Meaning::Own(found) => found
            .iter()
            .any(|it| it.kind == Declared::Macro || it.declaration().is_some_and(|it| it.text().contains("noreturn"))),
        Meaning::Toolkit => false,
        _ => !name.text().contains(char::is_lowercase),
    }
}
