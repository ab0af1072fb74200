//! Gives a value to a variable that only some lanes set, and that all of them pass to a function.

use crate::config::Job;
use crate::diagnostic::Concern;
use crate::engine::{Change, Outcome, Pick, Rule, Topic, Triggers};
use crate::names::compat::Part;
use crate::rules::warps::threads::varies_in_warp;
use crate::semantic::{Binding, Declared, Model, Space, Type, is_masked};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("unset-argument"), Triggers::Picked(Pick::UnsetVariables), check)
    .job(Job::Compiling)
    .when(|model| model.is_cuda());

const MARK: &str = "HIPIFY_UNSET";
const COMPUTATIONS: &[&str] = &[
    "binary_expression",
    "cast_expression",
    "parenthesized_expression",
    "unary_expression",
];
const STORAGE: &[&str] = &["__shared__", "static", "extern"];
const MAX_NODES: usize = 50_000;

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let variable = Binding::at(found.at).filter(|it| it.kind == Declared::Variable && it.first_value().is_none())?;
    let declaration = variable.declaration().filter(|it| it.kind() == "declaration")?;
    // clang assumes nothing of a struct's bits.
    let may_be_number = match model.type_bound(variable) {
        Type::Scalar | Type::Pointer(_) => true,
        Type::Unknown => written_type(declaration, model).is_some_and(|it| it.kind != Declared::Macro),
        _ => false,
    };
    let body = written_type(declaration, model).and_then(|it| it.name.macro_body());
    let is_automatic =
        !variable.is_qualified(STORAGE) && !body.is_some_and(|it| STORAGE.iter().any(|word| it.has_word(word)));
    if !may_be_number || !is_automatic || model.space(found.at) == Space::Host {
        return None;
    }
    let name = found.at.text();
    let uses_in = |statement: Node<'a>| {
        let nodes = model.nodes_in(statement, MAX_NODES).unwrap_or_default();
        Vec::from_iter(
            nodes
                .into_iter()
                .filter(|node| node.kind() == "identifier" && node.text() == name),
        )
    };
    let varies = |statement: Node<'a>| statement.field("condition").is_some_and(|it| varies_in_warp(it, model));
    let mut users = Vec::from_iter(declaration.later_statements().filter(|it| it.has_word(&name)));
    // What all lanes enter together, as they do most loops, is read as its statements.
    while let Some(&first) = users.first().filter(|&&it| !varies(it)) {
        let body = first.field("body").or(first.field("consequence")).unwrap_or(first);
        let inner = Some(body).filter(|it| it.kind() == "compound_statement")?.children();
        users.splice(..1, inner.into_iter().filter(|it| it.has_word(&name)));
    }
    let mut users = users.into_iter();
    users
        .next()
        .filter(|&first| uses_in(first).into_iter().any(is_assigned))?;
    // What stands under such a condition may be for the lanes that have set it.
    for statement in users.filter(|&statement| statement.follows("else") || !varies(statement)) {
        let uses = uses_in(statement);
        if !statement.follows("else") && uses.iter().any(|&it| is_argument(it, statement, model)) {
            return Some(initialize(found.at, declaration, model));
        } else if uses.into_iter().any(is_assigned) {
            break;
        }
    }
    None
}

fn written_type<'a>(declaration: Node<'a>, model: &Model<'a>) -> Option<Binding<'a>> {
    model.only_binding(declaration.field("type")?.last_name())
}

fn is_assigned(name: Node) -> bool {
    name.role() == "left" && name.near_parent().is_some_and(|it| it.operator() == "=")
}

/// Whether every lane that runs a statement passes a name's value, or one computed from it, to a function. The warp functions allow an unset one.
fn is_argument<'a>(name: Node<'a>, statement: Node<'a>, model: &Model<'a>) -> bool {
    let mut around = name.ancestors().take_while(|it| statement.contains(*it));
    let is_guarded = around.any(|it| {
        it.field("condition")
            .is_some_and(|condition| varies_in_warp(condition, model))
    });
    let computes = |it: &Node| COMPUTATIONS.contains(&it.kind());
    let argument = name.ancestors().take_while(computes).last().unwrap_or(name);
    argument.callee().is_some_and(|function| !is_masked(function.entry())) && !is_guarded
}

fn initialize<'a>(name: Node<'a>, declaration: Node<'a>, model: &Model<'a>) -> Outcome {
    // No jump may pass a declaration that has a value.
    let has_label = |it: Node<'a>| {
        let nodes = model.nodes_in(it, MAX_NODES);
        nodes.is_none_or(|all| all.iter().any(|inner| inner.kind() == "labeled_statement"))
    };
    let is_in_case = declaration
        .ancestors()
        .find(|it| it.kind() != "case_statement")
        .is_some_and(|block| block.children().iter().any(|it| it.kind() == "case_statement"));
    if is_in_case || declaration.later_statements().any(has_label) {
        let message = format!(
            "give `{}` a value, or clang may delete the branch that sets it",
            name.text()
        );
        return Outcome::report(Concern::SilentChange, name, message);
    }
    let with = |text: &str| Outcome::fix(Topic::Language, [Change::append(name, name, text)]);
    if model.options.keeps_cuda {
        with(&format!(" {MARK}"))
            .undone_by(MARK, "")
            .needs(Part::Language, Concern::NeedsCompat)
    } else {
        with("{}")
    }
}
