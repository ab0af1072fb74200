//! Gives a value to a variable that only some lanes set, and that all of them pass to a function.

use crate::config::Job;
use crate::diagnostic::Concern;
use crate::engine::{Change, Gate, Outcome, Rule, Topic};
use crate::names::compat::Part;
use crate::rules::warps::threads::varies_in_warp;
use crate::semantic::{Binding, Declared, Model, Space, Type, is_masked};
use crate::syntax::{Match, Node, TokenId};

pub const RULE: Rule = Rule::new(query!("unset-argument"), check)
    .gate(Gate::InFunction(|it| it.may_run_on_gpu()))
    .job(Job::Compiling)
    .when(|model| model.is_cuda());

const MARK: &str = "HIPIFY_UNSET";
const COMPUTATIONS: &[&str] = &[
    "binary_expression",
    "cast_expression",
    "parenthesized_expression",
    "unary_expression",
];
const STORAGE: &[&str] = &["__shared__", "__attribute__", "__declspec", "static", "extern"];

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (name, mut mentions) = (found.at, found.at.later_mentions());
    let first = mentions
        .next()
        .filter(|_| Binding::at(name).is_some_and(|it| is_unset_number(it, model)))?;
    let varies = |statement: &Node<'a>| statement.field("condition").is_some_and(|it| varies_in_warp(it, model));
    let branch = first
        .node()?
        .ancestors()
        .take_while(|it| !it.contains(name))
        .filter(varies)
        .last()?;
    // The value is set again for all lanes after this token.
    let mut end = TokenId::MAX;
    for mention in mentions.filter(|it| it.token > branch.tokens().last && (it.is_assigned() || it.may_be_argument())) {
        let node = (mention.token <= end).then(|| mention.node())??;
        let around = Vec::from_iter(node.ancestors().take_while(|it| !it.contains(branch)));
        let statement = *around.last()?;
        let is_other_way = statement.follows("else");
        // What stands under such a condition may be for the lanes that have set it.
        if node.kind() != "identifier"
            || around.iter().any(|it| it.kind() == "lambda_expression")
            || !is_other_way && varies(&statement)
        {
            continue;
        } else if !is_other_way && is_argument(node) && !around.iter().any(varies) {
            return Some(initialize(name, model));
        } else if mention.is_assigned() {
            end = statement.tokens().last;
        }
    }
    None
}

/// Whether it is a number or a pointer of a GPU's function that starts with no value. clang assumes nothing of a struct's bits.
fn is_unset_number<'a>(variable: Binding<'a>, model: &Model<'a>) -> bool {
    let Some(declaration) = variable.declaration().filter(|it| it.kind() == "declaration") else {
        return false;
    };
    let may_be_number = || match model.type_bound(variable) {
        Type::Scalar | Type::Pointer(_) => true,
        Type::Unknown => written_type(declaration, model).is_some_and(|it| it.kind != Declared::Macro),
        _ => false,
    };
    // A macro or an attribute may say `__shared__`.
    let body = written_type(declaration, model).and_then(|it| it.name.macro_body());
    let says_storage = |code: Node| STORAGE.iter().any(|word| code.has_word(word));
    let is_automatic = !says_storage(declaration)
        && !body.is_some_and(says_storage)
        && declaration.macros_before(variable.name).next().is_none();
    variable.kind == Declared::Variable && is_automatic && model.space(variable.name) != Space::Host && may_be_number()
}

fn written_type<'a>(declaration: Node<'a>, model: &Model<'a>) -> Option<Binding<'a>> {
    model.only_binding(declaration.field("type")?.last_name())
}

/// Whether a name's value, or one computed from it, is passed to a function. The warp functions allow an unset one.
fn is_argument(name: Node) -> bool {
    let computes = |it: &Node| COMPUTATIONS.contains(&it.kind());
    let argument = name.ancestors().take_while(computes).last().unwrap_or(name);
    argument.callee().is_some_and(|function| !is_masked(function.entry()))
}

fn initialize(name: Node, model: &Model) -> Outcome {
    // No jump may pass a declaration that has a value.
    if name.is_before_label() {
        let message = format!(
            "give `{}` a value, or clang may delete the branch that sets it",
            name.text()
        );
        return Concern::SilentChange.at(name, message);
    }
    let with = |text: &str| Outcome::fix(Topic::Language, [Change::append(name, name, text)]);
    if model.options.keeps_cuda {
        with(&format!(" {MARK}")).undone_by(MARK, "").needs(Part::Language)
    } else {
        with("{}")
    }
}
