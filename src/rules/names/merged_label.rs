//! Handles case labels that collide in HIP, or that it lacks.

use super::hiding::hide;
use crate::diagnostic::Concern;
use crate::engine::{List, Outcome, Role, Rule, Topic};
use crate::names::compat::Part;
use crate::names::marks::UNUSED_LABEL;
use crate::names::{Entry, NameKind};
use crate::semantic::Model;
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("merged-label"), check)
    .list(List::Table(is_constant))
    .supersedes(&["api-name"]);

fn is_constant(entry: &Entry, _: &Model) -> bool {
    entry
        .name()
        .is_some_and(|name| matches!(name.kind, NameKind::Constant | NameKind::Macro) && !name.is_kept())
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (value, label) = (found.at, found.get("label").filter(|_| model.is_toolkit(found.at))?);
    // The switch may cover all of CUDA's values, and yet not all of HIP's.
    let excused = || {
        model
            .options
            .keeps_cuda
            .then(|| Outcome::default().or_supplement("switches"))
    };
    resolve(label, value, model).or_else(excused)
}

fn resolve<'a>(label: Node<'a>, value: Node<'a>, model: &Model<'a>) -> Option<Outcome> {
    let Some(hip) = value.entry().name()?.hip else {
        // A label for an error that never comes needs no header.
        let is_supplied = value.entry().helpers.iter().any(|it| it.part != Part::Errors);
        return Some(put_aside(label, value, model).filter(|_| !is_supplied)?.settles(value));
    };
    let body = label.parent()?;
    let is_sibling = |other: &Node| other.kind() == "case_statement" && other.parent() == Some(body);
    let first = model
        .earlier_namesakes(value, body)
        .into_iter()
        .filter_map(Node::near_parent)
        .find(is_sibling)?;
    if first.branch() != label.branch() {
        return None;
    }
    let hidden = has_same_outcome(&body.children(), first, label)
        .then(|| put_aside(label, value, model))
        .flatten();
    Some(
        hidden.unwrap_or_else(|| {
            Concern::MergedNames.at(value, format!("this label and an earlier one are both `{hip}`"))
        }),
    )
}

/// Where CUDA is kept no directive enters a function, so the label gets a number that never comes up.
fn put_aside(label: Node, value: Node, model: &Model) -> Option<Outcome> {
    let is_bare = value.qualified() == value;
    let unused = || format!("{UNUSED_LABEL}{}", value.text());
    match model.options.keeps_cuda && is_bare {
        true => Some(Outcome::rename(Topic::Guards, value, &unused()).or_alias(Role::Api)),
        false => hide(label),
    }
}

/// Whether two labels lead to the same statements, or to equal ones that leave the switch.
fn has_same_outcome(statements: &[Node], one: Node, other: Node) -> bool {
    let is_label = |node: &&Node| node.kind() == "case_statement";
    let [one, other] = [one, other].map(|label| {
        let rest = statements
            .iter()
            .skip_while(|&&node| node != label)
            .skip_while(is_label);
        rest.take_while(|node| !is_label(node)).copied().collect::<Vec<_>>()
    });
    let words = |nodes: &[Node]| nodes.iter().flat_map(|node| node.hip_words()).collect::<Vec<_>>();
    let leaves = words(&one)
        .iter()
        .any(|word| matches!(word.as_str(), "break" | "return" | "throw"));
    one == other || leaves && words(&one) == words(&other)
}
