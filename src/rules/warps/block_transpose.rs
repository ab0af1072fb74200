//! Keeps CUB's warp-transposed loads and stores compiling for blocks that are not whole waves.

use super::CUB;
use crate::engine::{Change, Outcome, Rule, Topic};
use crate::names::Library;
use crate::semantic::Model;
use crate::syntax::{Match, Node};

pub const RULE: Rule =
    Rule::new(query!("block-transpose"), check).when(|model| model.uses(Library::Cub) && !model.is_native());

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let [_, threads, _, algorithm, ..] = found.get("arguments")?.children()[..] else {
        return None;
    };
    let is_whole_waves = threads.integer().is_some_and(|threads| threads % 64 == 0);
    let make_plain = |name: Node| {
        let plain = match name.text().trim_end_matches("_TIMESLICED") {
            "BLOCK_LOAD_WARP_TRANSPOSE" => "BLOCK_LOAD_TRANSPOSE",
            "BLOCK_STORE_WARP_TRANSPOSE" => "BLOCK_STORE_TRANSPOSE",
            _ => return None,
        };
        Some(Change::replace(name, plain))
    };
    // A condition may choose between several.
    let changes: Vec<_> = algorithm.names().filter_map(make_plain).collect();
    (!changes.is_empty() && !is_whole_waves && model.is_from(found.at, CUB))
        .then(|| Outcome::fix(Topic::Warps, changes).or_supplement("transposes"))
}
