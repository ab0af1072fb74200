//! Keeps the meaning of a braced list for a struct whose members HIP has in other places.

use crate::diagnostic::Concern;
use crate::engine::{Change, Outcome, Rule, Text, Topic};
use crate::names::{Entry, Members};
use crate::semantic::{Fact, Model, Type};
use crate::syntax::{Match, Node};

pub const RULE: Rule =
    Rule::new(query!("member-order"), check).when(|model| model.program.struct_spellings().next().is_some());

struct Item<'a> {
    node: Node<'a>,
    member: String,
    is_named: bool,
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let outcomes = model
        .typed_lists(found.at)
        .into_iter()
        .filter_map(|(list, target)| match target {
            Type::Toolkit(hip) => fill(list, &spellings(found.at, hip, model), model),
            _ => None,
        });
    outcomes.reduce(Outcome::and)
}

/// How the list's statement spells the struct, or else how the program does. That tells whose order the list has.
fn spellings<'a>(list: Node<'a>, hip: &str, model: &Model<'a>) -> Vec<&'a Entry> {
    let is_struct = |entry: &&Entry| entry.members.is_some() && entry.hip_text() == hip;
    let written = list.near_ancestors().find_map(|around| around.field("type"));
    let near = written.and_then(|it| it.descendants().map(Node::entry).find(is_struct));
    let all = model.program.struct_spellings().map(|word| model.entry(word));
    near.map_or_else(|| all.filter(is_struct).collect(), |entry| vec![entry])
}

fn fill<'a>(list: Node<'a>, spellings: &[&Entry], model: &Model<'a>) -> Option<Outcome> {
    let (members, nodes, open) = (spellings.first()?.members?, list.children(), list.parts().next()?);
    let is_copy = matches!(nodes[..], [only] if matches!(model.type_of(only), Type::Toolkit(_)));
    let is_positional = nodes.iter().any(|node| node.kind() != "initializer_pair");
    let is_hips = spellings.iter().all(|entry| entry.cuda.is_none());
    if is_copy || is_positional && (is_hips || nodes.iter().all(|&node| is_zero(node))) {
        return None;
    }
    let doubt = || {
        let message = format!("name each member here, since HIP's order is {}", members.hip_order());
        Some(Outcome::unsure(open, message))
    };
    let is_clear = !list.has_directive() && (!is_positional || spellings.len() == 1);
    let Some(items) = read(&nodes, members, model).filter(|_| is_clear) else {
        return doubt().filter(|_| is_positional);
    };
    let place = |item: &Item| members.place_in_hip(&item.member);
    let is_in_place = |(index, item): (usize, &Item)| place(item) == Some(index);
    if items.iter().enumerate().all(is_in_place)
        || !is_positional && items.is_sorted_by_key(place) && place(&items[0]).is_some()
    {
        return None;
    }
    if let Some(missing) = items.iter().find(|item| place(item).is_none()) {
        let message = format!("HIP's struct has no member `{}`", missing.member);
        return Some(name_in_place(&items).and(Concern::ChangedSignature.at(open, message)));
    }
    let effects = items.iter().filter(|item| has_effect(item.node)).count();
    if effects > 1 && is_positional {
        let message = "HIP works these items out in another order than CUDA does";
        return Some(name_in_place(&items).and(Concern::Unsure.at(open, message)));
    }
    // An item is not moved away from its comment, and a copy is made on one line. nvcc takes only CUDA's order.
    if !model.options.keeps_cuda && effects < 2 && !list.has_comment() && !list.has_quotes() {
        let mut sorted: Vec<_> = items.iter().collect();
        sorted.sort_by_key(|item| place(item));
        let changes = items.iter().zip(sorted).map(|(old, new)| {
            let name = if new.is_named { String::new() } else { designator(new) };
            Change::vacate(old.node, Text::from(name).then_copy(new.node))
        });
        return Some(Outcome::fix(Topic::Language, changes));
    }
    // Clang and C take named members in any order.
    let takes_any_order = model.program.is_gpu || model.program.has(&Fact::IsC);
    let message = format!("GCC takes these members only in HIP's order: {}", members.hip_order());
    Some(match takes_any_order {
        true => name_in_place(&items),
        false => name_in_place(&items).and(Concern::ChangedSignature.at(open, message)),
    })
}

/// None unless each item fills one known member.
fn read<'a>(nodes: &[Node<'a>], members: &Members, model: &Model<'a>) -> Option<Vec<Item<'a>>> {
    let is_named = nodes.first()?.kind() == "initializer_pair";
    let item = |(index, &node): (usize, &Node<'a>)| {
        let member = if is_named {
            node.field("designator")?.text().strip_prefix('.')?.to_owned()
        } else {
            let is_whole = |is_aggregate: bool| !is_aggregate || model.type_of(node) != Type::Scalar;
            let is_one = node.kind() != "initializer_pair" && !model.may_be_several(node) && node.values().len() == 1;
            let member = members.at(index).filter(|it| is_one && is_whole(it.is_aggregate))?;
            member.name.to_owned()
        };
        Some(Item { node, member, is_named })
    };
    nodes.iter().enumerate().map(item).collect()
}

fn is_zero(item: Node) -> bool {
    item.integer() == Some(0) || matches!(&*item.text(), "NULL" | "nullptr" | "{}" | "{0}")
}

fn has_effect(item: Node) -> bool {
    let converts = |function: Node| function.text() == "dim3" || function.text().contains("_cast<");
    item.descendants().any(|part| match part.kind() {
        "call_expression" => !part.field("function").is_some_and(converts),
        kind => matches!(
            kind,
            "update_expression" | "assignment_expression" | "lambda_expression"
        ),
    })
}

fn designator(item: &Item) -> String {
    format!(".{} = ", item.member)
}

fn name_in_place(items: &[Item]) -> Outcome {
    let unnamed = items.iter().filter(|item| !item.is_named);
    let name = |item: &Item| Change::before(item.node, designator(item));
    Outcome::fix(Topic::Language, unnamed.map(name))
}
