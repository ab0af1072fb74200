//! Writes out the scope of a project's name that the headers of the HIP compiler have too.

use std::collections::BTreeSet;

use super::site::Spot;
use super::{Mend, Repair, Site};
use crate::engine::Change;

pub const REPAIR: Repair = Repair {
    query: query!("ambiguous-name"),
    errors: &["reference to '*' is ambiguous"],
    mends,
};

fn mends(site: &Site) -> Vec<Mend> {
    let candidates = site.refusal.notes.iter().filter(|it| !site.spots(it).is_empty());
    let own =
        BTreeSet::from_iter(candidates.filter_map(|it| Some(it.parts("candidate found by name lookup is '*'")?[0])));
    // nvcc saw no doubt, so it saw only the project's.
    let Some(full) = own.first().filter(|it| own.len() == 1 && !it.contains(['(', '<'])) else {
        return Vec::new();
    };
    let scope = full.rsplit_once("::").map_or(String::new(), |it| format!("::{}", it.0));
    // Another use of a macro may mean a local by that name.
    let is_plain = |it: &Spot| it.is_named_by(site.error()) && it.node.qualifier().is_empty() && !it.node.is_in_macro();
    let names = site.matches(site.error()).into_iter().map(|it| it.0).filter(is_plain);
    names
        .map(|it| it.mend([Change::before(it.node, format!("{scope}::"))]))
        .collect()
}
