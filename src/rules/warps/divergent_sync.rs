//! Reports a `_sync` function that lanes of one warp reach by two ways of a branch.

use rustc_hash::FxHashMap;

use super::threads::varies_in_warp;
use super::ways::ways;
use crate::diagnostic::Concern;
use crate::engine::{Gate, Outcome, Rule};
use crate::names::{Entry, Library};
use crate::semantic::{Fact, Meaning, Model, Type, is_masked};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("divergent-sync"), check)
    .gate(Gate::Reaching(warp_functions))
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

/// How many statements of one way are read.
const MAX_STATEMENTS: usize = 500;

/// A call of a warp function, and the name in the branch that leads to it.
struct Meeting<'a> {
    name: Node<'a>,
    function: &'static str,
    mask: String,
}

/// A tile's functions are members, and the gate takes any call of those.
fn warp_functions<'a>(model: &Model<'a>) -> Vec<&'a str> {
    let is_wanted = |entry: &&Entry| is_masked(entry) || TILE_FUNCTIONS.contains(&&*entry.text);
    model.entries().filter(is_wanted).map(|entry| &*entry.text).collect()
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let ways = ways(found.get("branch")?)?;
    found.get("condition").filter(|&it| varies_in_warp(it, model))?;
    let mut earlier = FxHashMap::default();
    for way in ways {
        let mut own = Vec::new();
        for (count, code) in way.enumerate() {
            if count == MAX_STATEMENTS {
                return model.give_up();
            }
            for Meeting { name, function, mask } in meetings(code, model, MAX_DEPTH) {
                let key = (function, mask);
                if let Some(&first) = earlier.get(&key) {
                    let message =
                        format!("lanes that reach `{function}` by different ways of this branch don't meet on AMD");
                    return Some(Concern::DivergentSync.at(first, message));
                }
                own.push((key, name));
            }
        }
        earlier.extend(own.into_iter().rev());
        if earlier.is_empty() && found.at.kind() != "switch" {
            break;
        }
    }
    None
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
    let is_size = |it: Node| it.integer() == Some(32) && it.is_directly_in("template_argument_list");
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
