//! Moves a default argument from the definition of a class template's member to its declaration.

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
    let list = spot.node.ancestors().find(|it| it.kind() == "parameter_list")?;
    let (whole, parameters) = (list.near_parent()?.field("declarator")?, list.children());
    let (name, scope) = (whole.last_name(), whole.last_name().qualifier().scopes.pop()?);
    let types =
        |parameters: &[Node]| Vec::from_iter(parameters.iter().map(|it| Some(it.field("type")?.text().into_owned())));
    let declaration = |(member, found): (Spot<'a>, Match<'a>)| {
        let (class, own) = (member.class()?.field("name")?, found.get("parameters")?.children());
        (class.last_name().text() == scope.text() && own.len() == parameters.len()).then_some((member, class, own))
    };
    let mut declarations = Vec::from_iter(site.namesakes(&name.text()).into_iter().filter_map(declaration));
    // Each test narrows the choice only while there is one. No compiler would notice a default in the wrong place.
    if declarations.len() > 1 {
        declarations.retain(|(_, _, own)| types(own) == types(&parameters));
    }
    if declarations.len() > 1 {
        let arguments = scope.near_parent()?.text();
        let has_own = declarations.iter().any(|(_, class, _)| class.text() == arguments);
        declarations.retain(|(_, class, _)| {
            if has_own {
                class.text() == arguments
            } else {
                class.is_name()
            }
        });
    }
    let [(member, _, own)] = &declarations[..] else {
        return None;
    };
    let mut mend = Mend::default();
    for (parameter, &declared) in parameters.into_iter().zip(own) {
        if let Some((sign, value)) = parameter.part("=").zip(parameter.field("default_value")) {
            let [_, added] = Change::wrap(declared, "", Text::from(" = ").then(value.source()));
            let removed = Change::replace_with_blanks(sign.through(value), "");
            (!parameter.has_comment()).then_some(())?;
            mend = mend.and(member.mend([added])).and(spot.mend([removed]));
        }
    }
    Some(mend)
}
