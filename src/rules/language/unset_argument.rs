//! Gives a value to a variable that only some lanes set, and that all of them pass to a function.

use crate::config::Job;
use crate::diagnostic::Concern;
use crate::engine::{Change, Outcome, Pick, Rule, Topic, Triggers};
use crate::names::compat::Part;
use crate::rules::warps::threads::varies_in_warp;
use crate::semantic::{Binding, Declared, Model, Space, Type, is_masked};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("unset-argument"), Triggers::Picked(Pick::UnsetVariables), check)
    .job(Job::Repair)
    .when(|model| model.is_cuda());

const MARK: &str = "HIPIFY_UNSET";
const COMPUTATIONS: &[&str] = &[
    "binary_expression",
    "cast_expression",
    "parenthesized_expression",
    "unary_expression",
];
const MAX_NODES: usize = 50_000;

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let variable = Binding::at(found.at).filter(|it| it.kind == Declared::Variable && it.first_value().is_none())?;
    let declaration = variable.declaration().filter(|it| it.kind() == "declaration")?;
    // clang assumes nothing of a struct's bits.
    let may_be_number = matches!(
        model.type_bound(variable),
        Type::Scalar | Type::Pointer(_) | Type::Unknown
    );
    let is_automatic = !variable.is_qualified(&["__shared__", "static", "extern"]);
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
    let mut users = declaration
        .later_statements()
        .filter(|statement| statement.has_word(&name));
    users
        .next()
        .filter(|&first| varies(first) && uses_in(first).into_iter().any(is_assigned))?;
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

fn initialize(name: Node, declaration: Node, model: &Model) -> Outcome {
    // No jump may pass a declaration that has a value.
    if declaration
        .later_statements()
        .any(|it| matches!(it.kind(), "labeled_statement" | "case_statement"))
    {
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
