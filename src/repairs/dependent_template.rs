//! Adds the `template` keyword that nvcc does without.

use super::site::Spot;
use super::{Mend, Repair, Site};
use crate::engine::Change;

pub const REPAIR: Repair = Repair {
    query: query!("dependent-template"),
    errors: &[
        "use 'template' keyword to treat",
        "missing 'template' keyword prior to",
        "expected expression",
        "expected '(' for function-style cast",
        "invalid operands to binary expression ('<overloaded function type>'",
        "reference to non-static member function must be called",
        "expected unqualified-id",
        "reference to overloaded function could not be resolved",
    ],
    mends,
};

fn mends<'a>(site: &Site<'a>) -> Vec<Mend> {
    let (spots, mend) = (site.spots(site.error()), |name: Spot| {
        name.mend([Change::before(name.node, "template ")])
    });
    // The compiler has then found the name itself, which the grammar may take for the start of a comparison.
    if let Some(parts) = site.error().parts("*'template' keyword *'*'") {
        let name = parts[2].rsplit("::").next().unwrap_or_default();
        // LLVM 19 points at the start of a qualified name.
        let named = |spot: Spot<'a>| {
            Some(Spot {
                node: spot.node.next_spelled(name)?,
                ..spot
            })
        };
        return spots.into_iter().rev().filter_map(named).map(mend).collect();
    }
    // Otherwise it has read `<` as a comparison. It fails later in the statement, or at the start of the name's scope.
    let nearest = |&spot: &Spot<'_>| {
        let statement = spot.node.near_ancestors().last().unwrap_or(spot.node);
        let names = statement.names().map(|node| Spot { node, ..spot });
        let is_earlier = |it: &Spot| {
            it.node
                .qualified()
                .first_token()
                .min(it.node.first_token().saturating_sub(2))
                <= spot.node.first_token()
        };
        names
            .filter(|&it| site.matched(it).is_some() && is_earlier(&it))
            .last()
            .map(mend)
    };
    spots.iter().filter_map(nearest).collect()
}
