//! Moves `alignas` to the start of its declaration.

use super::site::Spot;
use super::{Mend, Repair, Site};
use crate::engine::{Change, Text};

pub const REPAIR: Repair = Repair {
    query: query!("late-alignment"),
    errors: &[
        "an attribute list cannot appear here",
        "'alignas' attribute cannot be applied to types",
    ],
    mends,
};

fn mends(site: &Site) -> Vec<Mend> {
    let mend = |spot: Spot| {
        let (node, alignment) = spot.node.after_specifiers()?;
        let declaration = site.matched(Spot { node, ..spot })?.at;
        let moved = Change::before(declaration, Text::default().then_copy(alignment).then(" "));
        Some(spot.mend([moved, Change::delete(alignment)]))
    };
    site.spots(site.error()).into_iter().filter_map(mend).collect()
}
