//! Removes `static` from a function template that was first declared without it.

use super::site::Spot;
use super::{Mend, Repair, Site};
use crate::engine::Change;
use crate::syntax::Match;

pub const REPAIR: Repair = Repair {
    query: query!("static-template"),
    errors: &["static declaration of '*' follows non-static declaration"],
    mends,
};

fn mends(site: &Site) -> Vec<Mend> {
    let mend = |(spot, found): (Spot, Match)| {
        let declaration = found
            .at
            .near_ancestors()
            .find(|it| !it.kind().ends_with("declarator"))?;
        Some(spot.mend([Change::delete(declaration.parts().find(|it| it.text() == "static")?)]))
    };
    site.matches(site.error()).into_iter().filter_map(mend).collect()
}
