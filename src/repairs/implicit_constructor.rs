//! Lets the host make an object whose members' constructors are for different sides.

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

/// How deep the members of members, and their aliases, are followed.
const MAX_DEPTH: usize = 6;

fn mends(site: &Site) -> Vec<Mend> {
    let notes = site
        .refusal
        .notes_like("implicit default constructor inferred target collision");
    let classes = Vec::from_iter(notes.flat_map(|note| site.spots(note)).filter_map(class_named));
    if classes.is_empty() {
        return Vec::new();
    }
    let defaults = named_parts(classes, site)
        .into_iter()
        .flat_map(|name| site.namesakes(&name))
        .filter(|(_, it)| it.get("parameters").is_some_and(|it| it.children().is_empty()));
    // One with no word before its name is the host's already.
    let has_words = |it: &Spot| it.class().is_some() && it.node.declaration_start() < it.node.first_token();
    let constructors = defaults.map(|it| it.0).filter(has_words);
    let each = Vec::from_iter(constructors.map(|it| it.add_sides(Sides::Host)[0].clone()));
    let all = each.iter().cloned().reduce(Mend::and).filter(|_| each.len() > 1);
    each.into_iter().chain(all).collect()
}

/// The types that some classes' bases and members name, and so on for those, the nearest first.
fn named_parts(classes: Vec<Node>, site: &Site) -> Vec<String> {
    // Only the error tells a template's arguments.
    let arguments = site.error().message.split_once('<').map_or("", |it| it.1);
    let arguments = arguments
        .split(|it: char| !it.is_alphanumeric() && it != '_')
        .map(str::to_owned);
    let mut waiting = Vec::from_iter(classes.into_iter().flat_map(part_types).chain(arguments));
    let mut names = Vec::new();
    for _ in 0..MAX_DEPTH {
        for name in std::mem::take(&mut waiting) {
            if !name.is_empty() && !names.contains(&name) {
                for spot in site.spelled(&name) {
                    waiting.extend(class_named(spot).into_iter().flat_map(part_types));
                    waiting.extend(aliased_type(spot).into_iter().flat_map(names_in));
                }
                names.push(name);
            }
        }
    }
    names
}

/// The type that a `using` or a `typedef` gives this name to.
fn aliased_type(name: Spot<'_>) -> Option<Node<'_>> {
    let is_alias = |it: &Node| matches!(it.kind(), "alias_declaration" | "type_definition") && name.node.is_declared();
    name.node.near_parent().filter(is_alias)?.field("type")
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
    types.flat_map(names_in).collect()
}

fn names_in(code: Node) -> Vec<String> {
    let names = code.descendants().filter(|it| it.is_name());
    names.map(|it| it.text().into_owned()).collect()
}
