//! Adds the `typename` keyword that nvcc does without.

use super::site::Spot;
use super::{Mend, Repair, Site};
use crate::engine::Change;
use crate::syntax::Match;

pub const REPAIR: Repair = Repair {
    query: query!("dependent-type"),
    errors: &[
        "missing 'typename' prior to",
        "template argument for template type parameter must be a type; did you forget 'typename'",
    ],
    mends,
};

fn mends(site: &Site) -> Vec<Mend> {
    let mend = |(spot, found): (Spot, Match)| {
        let whole = found.at.near_parent()?.qualified();
        Some(spot.mend([Change::before(whole, "typename ")]))
    };
    site.matches(site.error()).into_iter().filter_map(mend).collect()
}
