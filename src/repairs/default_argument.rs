//! Moves a default argument from the definition of a class template's member to its declaration.

use std::collections::BTreeMap;

use super::site::Spot;
use super::{Mend, Repair, Site};
use crate::engine::{Change, Text};
use crate::syntax::{Match, Node};

pub const REPAIR: Repair = Repair {
    query: query!("default-argument"),
    errors: &["default arguments cannot be added to an out-of-line definition"],
    mends,
};

fn mends(site: &Site) -> Vec<Mend> {
    site.spots(site.error())
        .into_iter()
        .filter_map(|spot| moved(spot, site))
        .collect()
}

fn moved<'a>(spot: Spot<'a>, site: &Site<'a>) -> Option<Mend> {
    let list = spot.node.enclosing("parameter_list")?;
    let (member, declared) = declaration(Spot { node: list, ..spot }, site)?;
    let mut mend = Mend::default();
    for (parameter, declared) in list.children().into_iter().zip(declared.children()) {
        if let Some(value) = parameter.field("default_value") {
            let text = value_at(member.node, Spot { node: value, ..spot }, site)?;
            let [_, added] = Change::wrap(declared, "", Text::from(" = ").then(text));
            mend = mend.and(member.mend([added])).and(spot.replace_value(parameter, "")?);
        }
    }
    Some(mend)
}

/// What the declaration calls each of the definition's template parameters.
fn renamed(defined: Node, declared: Node) -> BTreeMap<String, String> {
    defined
        .template_parameters()
        .into_iter()
        .zip(declared.template_parameters())
        .collect()
}

/// The name and the parameters in the class. No compiler would notice a default in the wrong overload, so there must be no doubt.
fn declaration<'a>(list: Spot<'a>, site: &Site<'a>) -> Option<(Spot<'a>, Node<'a>)> {
    let function = list.node.near_parent()?;
    let name = function.field("declarator")?.last_name();
    let mut scopes = name.qualifier().scopes;
    let (scope, types) = (scopes.pop()?, list.node.parameter_types());
    let candidate = |(member, found): (Spot<'a>, Match<'a>)| {
        let (class, own) = (member.class()?.field("name")?, found.get("parameters")?);
        let is_member = class.last_name().text() == scope.text()
            && member.node.ancestors().all(|it| it.kind() != "compound_statement");
        (is_member && own.parameter_types().len() == types.len()).then_some((member, class, own))
    };
    let mut found = Vec::from_iter(site.namesakes(&name.text()).into_iter().filter_map(candidate));
    let is_constant = |list: Node| {
        list.near_parent()
            .is_some_and(|it| it.parts().any(|it| it.text() == "const"))
    };
    let arguments = scope.near_parent()?.text();
    let is_specialized = found.iter().any(|(_, class, _)| class.text() == arguments);
    let fits = |&(member, class, own): &(Spot<'a>, Node<'a>, Node<'a>)| {
        let names = renamed(list.node, member.node);
        let as_declared =
            |words: &Vec<String>| Vec::from_iter(words.iter().map(|it| names.get(it).unwrap_or(it).clone()));
        let mut own_namespaces = list.node.namespaces();
        own_namespaces.extend(scopes.iter().map(|it| it.text().into_owned()));
        types.iter().map(as_declared).eq(own.parameter_types())
            && is_constant(own) == is_constant(list.node)
            && class.namespaces() == own_namespaces
            && if is_specialized {
                class.text() == arguments
            } else {
                class.is_name()
            }
    };
    if found.len() > 1 {
        found.retain(fits);
    }
    let [(member, _, own)] = found[..] else { return None };
    Some((member, own))
}

/// A default as the declaration must spell it. None if one of its names may mean something else there.
fn value_at(declared: Node, value: Spot, site: &Site) -> Option<Vec<u8>> {
    let (names, start) = (renamed(value.node, declared), value.node.span().start());
    let mut text = value.node.source().to_vec();
    for name in Vec::from_iter(value.file.syntax.names(value.node.tokens()))
        .into_iter()
        .rev()
    {
        let spelling = name.text();
        if let Some(own) = names.get(&*spelling) {
            (!own.is_empty()).then_some(())?;
            text.splice(name.span().start() - start..name.span().end() - start, own.bytes());
        } else {
            let declarations = site
                .spelled(&spelling)
                .into_iter()
                .filter(|it| it.node.is_declared())
                .count();
            let is_hidden = names.values().any(|it| *it == spelling);
            (declarations + site.macro_bodies(&spelling).len() < 2 && !is_hidden).then_some(())?;
        }
    }
    Some(text)
}
