//! Removes the list in which a function template's definition repeats its own parameters.

use super::site::Spot;
use super::{Mend, Repair, Site};
use crate::engine::Change;
use crate::syntax::Match;

pub const REPAIR: Repair = Repair {
    query: query!("repeated-parameters"),
    errors: &["function template partial specialization is not allowed"],
    mends,
};

fn mends(site: &Site) -> Vec<Mend> {
    let mend = |(spot, found): (Spot, Match)| {
        let list = found.get("arguments")?;
        let arguments = Vec::from_iter(list.children().iter().map(|it| it.text().replace("...", "")));
        let repeats = !arguments.is_empty() && list.template_parameters().ends_with(&arguments);
        repeats.then(|| spot.mend([Change::delete(list)]))
    };
    site.matches(site.error()).into_iter().filter_map(mend).collect()
}
