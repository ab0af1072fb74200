//! Keeps the numbers in the braces of a `__half_raw` or `__half2_raw` as bits.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule, Topic};
use crate::names::compat::Part;
use crate::semantic::{Fact, Model, Type};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("raw-half-initializer"), check)
    .when(|model| model.is_from_cuda() && model.program.has(&Fact::HasRawHalves));

const MARK: &str = "HIPIFY_HALF_BITS";
/// No real type nests deeper.
const MAX_DEPTH: usize = 32;

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    mark(found.at, &model.type_initialized(found.at)?, model, MAX_DEPTH)
}

/// Marks the numbers that an item of a list, or a whole list, gives to raw halves.
fn mark<'a>(item: Node<'a>, target: &Type<'a>, model: &Model<'a>, depth: usize) -> Option<Outcome> {
    let (depth, is_list) = (
        depth.checked_sub(1).or_else(|| model.give_up())?,
        item.kind() == "initializer_list",
    );
    match target {
        _ if item.kind() == "initializer_pair" => mark(item.field("value")?, target, model, depth),
        // HIP's has an `x` too, which holds the bits.
        Type::Toolkit("__half_raw") if item.part("initializer_pair").is_some() => None,
        Type::Array(element) if !is_list => mark(item, element, model, depth),
        Type::Toolkit("__half_raw" | "__half2_raw") if !is_list => mark_number(item, model),
        Type::Toolkit("__half_raw" | "__half2_raw") => mark_items(item, |_, _| Some(target.clone()), model, depth),
        Type::Array(_) | Type::Record(_) if is_list => {
            mark_items(item, |index, item| model.type_filled(target, index, item), model, depth)
        }
        _ => None,
    }
}

fn mark_items<'a>(
    list: Node<'a>,
    type_at: impl Fn(usize, Node<'a>) -> Option<Type<'a>>,
    model: &Model<'a>,
    depth: usize,
) -> Option<Outcome> {
    let items = list.children().into_iter().enumerate();
    items
        .filter_map(|(index, item)| mark(item, &type_at(index, item)?, model, depth))
        .reduce(Outcome::and)
}

fn mark_number<'a>(item: Node<'a>, model: &Model<'a>) -> Option<Outcome> {
    let is_marked = item.field("function").is_some_and(|name| name.text() == MARK);
    if is_marked || item.integer() == Some(0) || !matches!(model.type_of(item), Type::Scalar | Type::Unknown) {
        return None;
    }
    let advice = "HIP takes a number here as the half's value, and CUDA as its bits";
    Some(if model.may_be_several(item) || !model.options.compat {
        Concern::SilentChange.at(item, advice)
    } else {
        Outcome::wrap_in_mark(Topic::Language, item, MARK).needs_or(Part::RawHalf, Concern::SilentChange)
    })
}
