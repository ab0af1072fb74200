//! Hides a project's macro from a ROCm header that has a name of that spelling.

use super::site::Spot;
use super::{Mend, Repair, Site};
use crate::engine::Change;
use crate::refusal::Place;

pub const REPAIR: Repair = Repair {
    query: query!("header-macro"),
    errors: &[""],
    mends,
};

fn mends(site: &Site) -> Vec<Mend> {
    let places = &site.error().places;
    let include = site.refusal.includers.iter().find_map(|it| site.directive(it));
    let Some((file, include)) = include.filter(|_| site.files.get(&places[0].path).is_none()) else {
        return Vec::new();
    };
    let mend = |place: &Place| {
        let (definer, definition) = site.directive(place)?;
        let node = definer.syntax.defined_name(definition)?;
        let name = site.matched(Spot { file: definer, node })?.at.text();
        Some(file.mend([
            Change::line_before(include, format!("#pragma push_macro(\"{name}\")\n#undef {name}")),
            Change::line_after(include, format!("#pragma pop_macro(\"{name}\")")),
        ]))
    };
    // Only the first of the project's macros on the way is spelled by the header.
    Vec::from_iter(places.iter().find_map(mend))
}
