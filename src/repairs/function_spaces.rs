//! Gives all the declarations of a function the same `__host__` and `__device__`.

use super::site::{Sides, Spot};
use super::{Mend, Repair, Site};
use crate::refusal::Remark;

pub const REPAIR: Repair = Repair {
    query: query!("function-spaces"),
    errors: &[
        "* function '*' cannot overload * function",
        "out-of-line definition of '*' does not match any declaration",
        "no function template matches function template specialization",
        "explicit instantiation of '*' does not refer to a function template",
    ],
    mends,
};

fn mends(site: &Site) -> Vec<Mend> {
    let error = site.error();
    let names = |remark: &Remark| {
        // Where macros confuse the grammar, the spelling still shows the name.
        let is_name = |it: &Spot| site.matched(*it).is_some() || it.is_named_by(error);
        Vec::from_iter(site.spots(remark).into_iter().filter(is_name))
    };
    let each = |names: &[Spot], sides: &[Sides]| {
        let mends = sides
            .iter()
            .flat_map(|&sides| names.iter().flat_map(move |it| it.add_sides(sides)));
        Vec::from_iter(mends)
    };
    let own = names(error);
    if let Some([this, _, other]) = error.parts("* function '*' cannot overload * function").as_deref() {
        let earlier = Vec::from_iter(site.refusal.notes_like("previous declaration").flat_map(names));
        return match (lacking(this), lacking(other)) {
            (Some(sides), None) if other.contains("__host__") => each(&own, &[sides]),
            (None, Some(sides)) if this.contains("__host__") => each(&earlier, &[sides]),
            _ => Vec::new(),
        };
    }
    if !error.is("out-of-line") {
        let templates = Vec::from_iter(
            site.refusal
                .notes_like("*target attributes do not match")
                .flat_map(names),
        );
        let sides: &[_] = if templates.is_empty() {
            &[]
        } else {
            &[Sides::Device, Sides::Host, Sides::Both]
        };
        // A specialization for both sides needs a template for both.
        return [each(&own, sides), each(&templates, &[Sides::Both])].concat();
    }
    // The compiler names no declaration, so each in the class is tried.
    let Some(&defined) = own.first() else { return Vec::new() };
    let class = defined.node.qualifier().scopes.pop().map(|it| it.text());
    let is_member = |it: &Spot| {
        let holder = it
            .class()
            .and_then(|it| it.field("name"))
            .map(|it| it.last_name().text());
        holder == class && it.node.ancestors().all(|it| it.kind() != "compound_statement")
    };
    let namesakes = site.namesakes(error.name().unwrap_or_default().trim_start_matches('~'));
    let declared = Vec::from_iter(namesakes.into_iter().map(|it| it.0).filter(is_member));
    let both = |(one, other): (Sides, Sides)| {
        let [first, _] = defined.add_sides(other);
        Vec::from_iter(
            declared
                .iter()
                .map(|it| it.add_sides(one)[0].clone().and(first.clone())),
        )
    };
    let merged = [(Sides::Host, Sides::Device), (Sides::Device, Sides::Host)]
        .into_iter()
        .flat_map(both);
    [
        each(&declared, &[Sides::Device]),
        each(&own, &[Sides::Device]),
        merged.collect(),
    ]
    .concat()
}

/// What a function lacks in order to be for both sides. A kernel can't be.
fn lacking(words: &str) -> Option<Sides> {
    match words {
        "__device__" => Some(Sides::Host),
        // It may have no word at all.
        "__host__" => Some(Sides::Both),
        _ => None,
    }
}
