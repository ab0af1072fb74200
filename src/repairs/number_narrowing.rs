//! Casts a number that braces narrow, in a build that lacks the flag which allows that.

use super::site::Spot;
use super::{Mend, Repair, Site};
use crate::engine::Change;
use crate::syntax::Match;

pub const REPAIR: Repair = Repair {
    query: query!("number-narrowing"),
    errors: &[
        "*be narrowed * in initializer list",
        "constant expression evaluates to * which cannot be narrowed",
    ],
    mends,
};

fn mends(site: &Site) -> Vec<Mend> {
    let error = site.error();
    let target = error
        .parts("*' to '*'")
        .or_else(|| error.parts("* to type '*'"))
        .map_or("", |it| it[1]);
    // In a template or a macro, another use may have another type.
    let may_vary = error.places.len() > 1 || site.refusal.notes_like("in instantiation").next().is_some();
    let mend = |(spot, found): (Spot, Match)| spot.mend(Change::wrap(found.at, format!("static_cast<{target}>("), ")"));
    site.matches(error)
        .into_iter()
        .filter(|_| !may_vary && !target.is_empty())
        .map(mend)
        .collect()
}
