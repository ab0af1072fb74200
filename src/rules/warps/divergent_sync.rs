//! Reports a `_sync` function that lanes of one warp reach by two ways of a branch.

use super::threads::varies_in_warp;
use crate::diagnostic::Concern;
use crate::engine::{Outcome, Pick, Rule, Triggers};
use crate::names::Library;
use crate::semantic::{Fact, Meaning, Model, Type, is_masked};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(
    query!("divergent-sync"),
    Triggers::Picked(Pick::BranchesWithCalls),
    check,
)
.when(|model| (model.program.has(&Fact::HasMasks) || model.uses(Library::Groups)) && !model.program.knows_waves());

const TILE_FUNCTIONS: &[&str] = &[
    "shfl",
    "shfl_up",
    "shfl_down",
    "shfl_xor",
    "ballot",
    "any",
    "all",
    "sync",
];
const MAX_NODES: usize = 50_000;
/// How many calls deep the project's functions are followed.
const MAX_DEPTH: usize = 3;

/// A call of a warp function, and the name in the branch that leads to it.
struct Meeting<'a> {
    name: Node<'a>,
    function: &'static str,
    mask: String,
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    found.get("condition").filter(|&it| varies_in_warp(it, model))?;
    let in_way = |way: Vec<Node<'a>>| {
        way.into_iter()
            .flat_map(|code| meetings(code, model, MAX_DEPTH))
            .collect()
    };
    let ways: Vec<Vec<_>> = ways(found.get("branch")?)?.into_iter().map(in_way).collect();
    let first = ways.iter().enumerate().find_map(|(index, way)| {
        let later = || ways[index + 1..].iter().flatten();
        way.iter()
            .find(|one| later().any(|other| (one.function, &one.mask) == (other.function, &other.mask)))
    })?;
    let message = format!(
        "lanes that reach `{}` by different ways of this branch don't meet on AMD",
        first.function
    );
    Some(Outcome::report(Concern::DivergentSync, first.name, message))
}

/// The code that each way runs before they join.
fn ways(branch: Node<'_>) -> Option<Vec<Vec<Node<'_>>>> {
    if branch.kind() == "switch_statement" {
        let mut ways: Vec<Vec<_>> = Vec::new();
        for statement in branch.field("body")?.children() {
            match ways.last_mut().filter(|_| statement.kind() != "case_statement") {
                Some(way) => way.push(statement),
                None => ways.push(vec![statement]),
            }
        }
        return Some(ways);
    }
    let taken = branch.field("consequence")?;
    if let Some(other) = branch.field("alternative") {
        return Some(vec![vec![taken], vec![other]]);
    }
    let last = if taken.kind() == "compound_statement" {
        taken.children().pop()?
    } else {
        taken
    };
    let leaves = matches!(last.kind(), "return_statement" | "continue_statement");
    let other = branch.later_statements().take_while(|it| leaves || it.follows("else"));
    Some(vec![vec![taken], other.collect()])
}

fn meetings<'a>(code: Node<'a>, model: &Model<'a>, depth: usize) -> Vec<Meeting<'a>> {
    let nodes = model.nodes_in(code, MAX_NODES).unwrap_or_default();
    let of_tiles: Vec<_> = nodes.iter().filter_map(|&node| meeting_of_tile(node, model)).collect();
    let called = nodes
        .into_iter()
        .filter(|node| node.kind() == "identifier" && node.call().is_some());
    let at_call = |name: Node<'a>| match model.resolve(name) {
        Meaning::Own(functions) if depth > 0 => {
            let bodies = functions.iter().filter_map(|function| function.body()).take(1);
            let inner = bodies.flat_map(|body| meetings(body, model, depth - 1));
            inner.map(|meeting| Meeting { name, ..meeting }).collect()
        }
        Meaning::Own(_) => Vec::new(),
        _ => Vec::from_iter(meeting(name, model, depth < MAX_DEPTH)),
    };
    called.flat_map(at_call).chain(of_tiles).collect()
}

/// A tile of 32 threads is a whole warp. A smaller group may lie in one way.
fn meeting_of_tile<'a>(access: Node<'a>, model: &Model<'a>) -> Option<Meeting<'a>> {
    let name = access.field("field")?;
    let function = TILE_FUNCTIONS.iter().find(|&&it| name.text() == it)?;
    let tile = model.only_binding(access.field("argument")?)?;
    let is_size = |it: Node| {
        it.integer() == Some(32)
            && it
                .near_parent()
                .is_some_and(|list| list.kind() == "template_argument_list")
    };
    let is_warp = model.type_bound(tile) == Type::Group && tile.declaration()?.descendants().any(is_size);
    is_warp.then_some(Meeting {
        name,
        function,
        mask: String::new(),
    })
}

fn meeting<'a>(name: Node<'a>, model: &Model<'a>, is_in_helper: bool) -> Option<Meeting<'a>> {
    let entry = Some(name.entry()).filter(|entry| is_masked(entry))?;
    let function = entry.helper.or(entry.helpers.first().copied())?.cuda;
    let given = name.call()?.arguments().first().map(|mask| mask.bare());
    let is_full = |mask: Node<'a>| {
        model.value_of(mask) == Some(0xffff_ffff) || matches!(&*mask.text(), "~0u" | "~0U" | "~0" | "-1")
    };
    let mask = match given.filter(|&mask| !is_full(mask)) {
        None => String::new(),
        // A mask that is worked out from the lanes, or passed in, may hold only those of one way.
        Some(mask) if is_in_helper || mask.kind() == "call_expression" || varies_in_warp(mask, model) => return None,
        Some(mask) => mask.text().into_owned(),
    };
    Some(Meeting { name, function, mask })
}
