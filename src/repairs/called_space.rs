//! Compiles a function for the side that calls it too.

use super::site::{Sides, Spot};
use super::{Mend, Repair, Site};

pub const REPAIR: Repair = Repair {
    query: query!("called-space"),
    errors: &["reference to __* function", "no matching ", "no viable "],
    mends,
};

fn mends(site: &Site) -> Vec<Mend> {
    let named = site
        .error()
        .parts("reference to * function")
        .zip(site.refusal.notes_like("'*' declared here").next());
    let candidates = site
        .refusal
        .notes
        .iter()
        .filter_map(|it| Some((it.parts("*not viable: call to * function from")?[1], it)));
    let callees = named
        .map(|(words, note)| (words[0], note))
        .into_iter()
        .chain(candidates);
    let mut mends = Vec::new();
    for (words, note) in callees {
        let sides = match words {
            "__device__" => Sides::Host,
            "__host__" => Sides::Both,
            _ => continue,
        };
        let is_name = |it: &Spot| site.matched(*it).is_some() || it.is_named_by(site.error());
        mends.extend(
            site.spots(note)
                .into_iter()
                .filter(is_name)
                .flat_map(|it| it.add_sides(sides)),
        );
    }
    mends.extend(caller_for_both_sides(site));
    mends
}

/// nvcc never looks into an inline device function that nothing calls. clang spares only one that is for both sides,
/// so this mend stays only if the function is indeed unused.
fn caller_for_both_sides(site: &Site) -> Option<Mend> {
    site.refusal
        .notes_like("*not viable: call to __host__ function from __device__ function")
        .next()
        .or(Some(site.error()).filter(|it| it.is("reference to __host__ function '*' in __device__ function")))?;
    let call = *site.spots(site.error()).first()?;
    let function = call.node.enclosing("function_definition")?;
    let declarator = function.inner("function_declarator")?;
    let node = declarator.field("declarator")?.last_name();
    Spot { node, ..call }.add_sides(Sides::Host).into_iter().next()
}
