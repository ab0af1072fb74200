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
    let (mut is_partly_set, mut has_jump, mut is_passed) = (false, false, false);
    for statement in declaration.later_statements() {
        let nodes = model.nodes_in(statement, MAX_NODES)?;
        has_jump |= nodes
            .iter()
            .any(|node| matches!(node.kind(), "labeled_statement" | "case_statement" if *node == statement));
        let mut uses = nodes
            .into_iter()
            .filter(|node| node.kind() == "identifier" && node.text() == found.at.text());
        match statement.field("condition") {
            _ if is_passed => {}
            // The other way of the branch sets it too.
            _ if statement.follows("else") && uses.clone().any(is_assigned) => return None,
            Some(condition) if uses.clone().any(is_assigned) && !is_partly_set => {
                is_partly_set = varies_in_warp(condition, model);
            }
            // What stands under a condition may be for the lanes that have set it.
            Some(condition) if varies_in_warp(condition, model) => {}
            _ if uses.clone().any(|it| is_argument(it, statement, model)) => is_passed = is_partly_set,
            None if uses.any(is_assigned) => return None,
            _ => {}
        }
    }
    if has_jump && is_passed {
        let message = format!(
            "give `{}` a value, or clang may delete the branch that sets it",
            found.at.text()
        );
        return Some(Outcome::report(Concern::SilentChange, found.at, message));
    }
    is_passed.then(|| initialize(found.at, model))
}

fn is_assigned(name: Node) -> bool {
    name.role() == "left" && name.near_parent().is_some_and(|it| it.operator() == "=")
}

/// Whether every lane that runs a statement passes a name's value to a function. The warp functions allow an unset one.
fn is_argument<'a>(name: Node<'a>, statement: Node<'a>, model: &Model<'a>) -> bool {
    let mut around = name.ancestors().take_while(|it| statement.contains(*it));
    let is_guarded = around.any(|it| {
        it.field("condition")
            .is_some_and(|condition| varies_in_warp(condition, model))
    });
    name.callee().is_some_and(|function| !is_masked(function.entry())) && !is_guarded
}

fn initialize(name: Node, model: &Model) -> Outcome {
    let with = |text: &str| Outcome::fix(Topic::Language, [Change::append(name, name, text)]);
    if model.options.keeps_cuda {
        with(&format!(" {MARK}"))
            .undone_by(MARK, "")
            .needs(Part::Language, Concern::NeedsCompat)
    } else {
        with("{}")
    }
}
