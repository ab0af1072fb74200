//! Keeps the meaning of braced initializers for vector types.

use crate::config::Job;
use crate::diagnostic::Concern;
use crate::edit::Span;
use crate::engine::{Change, Outcome, Rule, Topic};
use crate::names::compat::Part;
use crate::semantic::{Fact, Model, Type};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("vector-initializer"), check)
    .job(Job::Compiling)
    .when(|model| model.is_from_cuda() && model.program.has(&Fact::HasVectors));

/// No real type nests deeper.
const MAX_DEPTH: usize = 32;

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (list, target) = (found.at, model.type_initialized(found.at));
    // In a template or a macro the type may be a vector, which only the header can mend.
    let is_generic = || list.is_in_macro() || list.is_in_template();
    if matches!(target, None | Some(Type::Unknown)) && list.children().len() == 1 && is_generic() {
        return Some(Outcome::corrected_by(Part::VectorOperators));
    }
    fill(list, &target?, model, MAX_DEPTH)
}

fn fill<'a>(list: Node<'a>, target: &Type<'a>, model: &Model<'a>, depth: usize) -> Option<Outcome> {
    let depth = depth.checked_sub(1).or_else(|| model.give_up())?;
    match target {
        Type::Vector(count) => fill_vector(list, *count, model),
        Type::Array(element) if model.holds_vectors(element) => fill_array(list, element, model, depth),
        Type::Container(element) if model.holds_vectors(element) => fill_container(list, element, model, depth),
        Type::Record(_) if model.holds_vectors(target) => fill_record(list, target, model, depth),
        _ => None,
    }
}

fn needs_braces(list: Node) -> Outcome {
    let message = "unless each vector here has braces of its own and all its elements, write those out";
    Outcome::unsure(list.parts().next().unwrap_or(list), message)
}

fn is_list(item: Node) -> bool {
    item.kind() == "initializer_list"
}

fn fill_vector<'a>(list: Node<'a>, count: usize, model: &Model<'a>) -> Option<Outcome> {
    let items = list.children();
    let last = *items.last()?;
    if last.kind() == "initializer_pair" {
        return fill_designated(list, &items, count);
    }
    let missing = count.checked_sub(items.len()).filter(|&missing| missing > 0)?;
    let several = items.iter().filter(|&&item| model.may_be_several(item)).count();
    if list.has_directive() || list.has_error() || several > 0 {
        let message = "if this list is short of elements, write out CUDA's zeros";
        return (several < missing).then(|| Outcome::unsure(list.parts().next().unwrap_or(list), message));
    }
    // A lone element may be a whole vector.
    match if items.len() == 1 {
        model.type_of(last)
    } else {
        Type::Scalar
    } {
        Type::Scalar => Some(Outcome::fix(
            Topic::Language,
            [Change::append(list, last, ", 0".repeat(missing))],
        )),
        Type::Unknown => {
            let message = "if this element is a number, HIP copies it to every field, where CUDA makes the others 0";
            Some(Concern::SilentChange.at(list.parts().next()?, message))
        }
        _ => None,
    }
}

/// `{.x = 1, .z = 2}` becomes `{1, 0, 2, 0}`.
fn fill_designated(list: Node, items: &[Node], count: usize) -> Option<Outcome> {
    let (mut changes, mut filled) = (Vec::new(), 0);
    for &item in items {
        let designator = item.field("designator")?.text();
        let skipped = [".x", ".y", ".z", ".w"]
            .iter()
            .position(|field| *field == designator)?
            .checked_sub(filled)?;
        changes.extend([
            Change::before(item, "0, ".repeat(skipped)),
            Change::delete(item.until(item.field("value")?)),
        ]);
        filled += skipped + 1;
    }
    changes.push(Change::append(
        list,
        *items.last()?,
        ", 0".repeat(count.saturating_sub(filled)),
    ));
    Some(Outcome::fix(Topic::Language, changes))
}

fn fill_array<'a>(list: Node<'a>, element: &Type<'a>, model: &Model<'a>, depth: usize) -> Option<Outcome> {
    let items = list.children();
    let is_unread = list.has_error() || items.is_empty() && list.has_directive();
    if is_unread || items.iter().any(|&item| model.may_be_several(item)) {
        return Some(needs_braces(list));
    }
    let is_number = |item: &Node<'a>| item.is_literal() || model.type_of(*item) == Type::Scalar;
    if !items.iter().any(is_number) {
        let rows = items.into_iter().map(|item| {
            item.field("value")
                .filter(|_| item.kind() == "initializer_pair")
                .unwrap_or(item)
        });
        return rows
            .filter(|&row| is_list(row))
            .filter_map(|row| fill(row, element, model, depth))
            .reduce(Outcome::and);
    }
    let is_flat = items.iter().all(is_number) && !list.has_directive();
    let (&Type::Vector(count), true) = (element, is_flat) else {
        let is_zeroed = matches!(items[..], [only] if only.integer() == Some(0));

        return (!is_zeroed || matches!(element, Type::Array(_))).then(|| needs_braces(list));
    };
    let values: Vec<_> = items.into_iter().flat_map(Node::values).collect();
    let braced = |fields: &[Span]| {
        let all = Span::new(fields[0].start(), fields[fields.len() - 1].end());
        Change::wrap(all, "{", ", 0".repeat(count - fields.len()) + "}")
    };
    Some(Outcome::fix(Topic::Language, values.chunks(count).flat_map(braced)))
}

fn fill_container<'a>(list: Node<'a>, element: &Type<'a>, model: &Model<'a>, depth: usize) -> Option<Outcome> {
    match list.children()[..] {
        // A lone row is an element of a `std::vector`, and all the elements of a `std::array`.
        [row] if is_list(row) => {
            let short = match row.children().into_iter().all(is_list) {
                true => fill_array(row, element, model, depth),
                false => fill(row, element, model, depth),
            };
            short.map(|_| needs_braces(list))
        }
        ref rows if rows.iter().all(|&row| is_list(row)) => fill_array(list, element, model, depth),
        // `std::array<float2, 2> a = {1, 2, 3, 4}`. A lone number is a size.
        ref items => (items.len() > 1 && items.iter().all(|item| item.is_literal())).then(|| needs_braces(list)),
    }
}

fn fill_record<'a>(list: Node<'a>, record: &Type<'a>, model: &Model<'a>, depth: usize) -> Option<Outcome> {
    let mut outcomes = Vec::new();
    for (index, item) in list
        .children()
        .into_iter()
        .enumerate()
        .filter(|_| !list.has_directive())
    {
        let value = item.field("designator").and(item.field("value")).unwrap_or(item);
        let target = model.type_filled(record, index, item)?;
        match (is_list(value), &target) {
            (true, _) => outcomes.extend(fill(value, &target, model, depth)),
            (false, Type::Scalar | Type::Pointer(_)) if !model.may_be_several(value) => {}
            (false, _) if target != Type::Unknown && model.type_of(value) == target => {}
            (false, Type::Vector(_)) if model.type_of(value) == Type::Scalar => {
                outcomes.push(needs_braces(list));
                break;
            }
            // With braces left out, the later items no longer stand for one field each.
            _ => break,
        }
    }
    outcomes.into_iter().reduce(Outcome::and)
}
