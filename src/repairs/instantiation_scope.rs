//! Writes out the namespace of an explicit instantiation.

use super::site::Spot;
use super::{Mend, Repair, Site};
use crate::engine::Change;
use crate::syntax::Match;

pub const REPAIR: Repair = Repair {
    query: query!("instantiation-scope"),
    errors: &["explicit instantiation of '*' must occur in namespace"],
    mends,
};

fn mends(site: &Site) -> Vec<Mend> {
    let full = site.error().parts("*'*'").map_or("", |it| it[1]);
    let mend = |(spot, found): (Spot, Match)| {
        // The message has the whole name, of which the code spells the end.
        let first = found.at.qualifier().scopes.first().copied().unwrap_or(found.at);
        let (namespace, _) = full.split_once(&format!("::{}", first.text()))?;
        Some(spot.mend([Change::before(first, format!("{namespace}::"))]))
    };
    site.matches(site.error()).into_iter().filter_map(mend).collect()
}
