//! Lets the host make an object whose members' constructors are for different sides.

use std::collections::BTreeSet;

use super::site::{Sides, Spot};
use super::{Mend, Repair, Site};
use crate::syntax::Node;

pub const REPAIR: Repair = Repair {
    query: query!("implicit-constructor"),
    errors: &[
        "no matching constructor",
        "call to implicitly-deleted default constructor",
    ],
    mends,
};

/// How deep the members of members are followed.
const MAX_DEPTH: usize = 4;

fn mends(site: &Site) -> Vec<Mend> {
    let notes = site
        .refusal
        .notes_like("implicit default constructor inferred target collision");
    let mut classes = Vec::from_iter(notes.flat_map(|note| site.spots(note)).filter_map(class_named));
    let (mut seen, mut constructors) = (BTreeSet::new(), Vec::new());
    for _ in 0..MAX_DEPTH {
        let names = Vec::from_iter(
            classes
                .drain(..)
                .flat_map(part_types)
                .filter(|it| seen.insert(it.clone())),
        );
        for name in names {
            classes.extend(site.spelled(&name).into_iter().filter_map(class_named));
            let defaults = site
                .namesakes(&name)
                .into_iter()
                .filter(|(_, it)| it.get("parameters").is_some_and(|it| it.children().is_empty()));
            // One with no word before its name is the host's already.
            let has_words = |it: &Spot| it.class().is_some() && it.node.declaration_start() < it.node.first_token();
            constructors.extend(defaults.map(|it| it.0).filter(has_words));
        }
    }
    let each = Vec::from_iter(constructors.into_iter().map(|it| it.add_sides(Sides::Host)[0].clone()));
    let all = each.iter().cloned().reduce(Mend::and).filter(|_| each.len() > 1);
    each.into_iter().chain(all).collect()
}

/// The definition whose name this is.
fn class_named(name: Spot<'_>) -> Option<Node<'_>> {
    name.node
        .near_ancestors()
        .take(2)
        .find(|it| it.field("body").is_some_and(|it| it.kind() == "field_declaration_list"))
}

/// The names in the types of a class's bases and members.
fn part_types(class: Node) -> Vec<String> {
    let members = class.field("body").map(Node::children).unwrap_or_default();
    let types = members
        .into_iter()
        .filter_map(|it| it.field("type"))
        .chain(class.part("base_class_clause"));
    types
        .flat_map(Node::descendants)
        .filter(|it| it.is_name())
        .map(|it| it.text().into_owned())
        .collect()
}
