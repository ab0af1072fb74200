//! Has one source's templates read only when they are used.

use std::collections::BTreeMap;

use super::site::{Sourced, Spot};
use super::{Mend, Repair, Site};
use crate::syntax::Node;

pub const REPAIR: Repair = Repair {
    query: query!("delayed-templates"),
    errors: &[""],
    mends,
};

const FLAG: &str = "-fdelayed-template-parsing";

fn mends(site: &Site) -> Vec<Mend> {
    // An error in an instantiation would come all the same, and one that stops the compiler says nothing of the rest.
    let is_used = site
        .refusal
        .notes
        .iter()
        .any(|it| it.is("in instantiation") || it.is("called by"))
        || site.error().is("*file not found");
    let is_in_template = |spot: &Spot| {
        let mut around = spot.node.ancestors().skip_while(|it| it.kind() != "compound_statement");
        around.any(|it| it.kind() == "template_declaration") || spot.node.is_in_macro() && site.matched(*spot).is_some()
    };
    let is_wanted = !is_used && site.spots(site.error()).iter().any(is_in_template) && !calls_later_overload(site);
    Vec::from_iter(is_wanted.then(|| Mend {
        flag: Some(FLAG),
        ..Mend::default()
    }))
}

/// Whether a template calls a plain function that gains an overload after it. The flag would let the call see that one.
fn calls_later_overload(site: &Site) -> bool {
    // The source's own code mostly follows its includes.
    let mut files = Vec::from_iter(site.sourced());
    files.rotate_left(usize::from(site.source().is_some()));
    let place = |file: &Sourced, node: Node| (files.iter().position(|it| it.path == file.path), node.first_token());
    // For each name, its overloads, each where it first stands.
    let mut overloads: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
    for &file in &files {
        for name in file
            .syntax
            .free_functions()
            .filter(|&it| it.is_declared() && !it.is_in_template())
        {
            if let Some(list) = name.near_parent().and_then(|it| it.field("parameters")) {
                let own = overloads.entry(name.text()).or_default();
                own.entry(list.parameter_types()).or_insert(place(file, name));
            }
        }
    }
    overloads.retain(|_, it| it.len() > 1);
    overloads.iter().any(|(name, own)| {
        let would_change = |used: Spot| {
            let count = used
                .node
                .call()
                .filter(|_| !used.node.is_member())
                .map(|it| it.arguments().len());
            let at = place(used.file, used.node);
            let is_rival = |(types, later): (&Vec<_>, _)| Some(types.len()) == count && later > &at;
            own.values().any(|it| *it < at) && own.iter().any(is_rival) && used.node.is_in_template()
        };
        site.spelled(name).into_iter().any(would_change)
    })
}
