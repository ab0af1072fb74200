//! Keeps CUB's warp-transposed loads and stores compiling for blocks that are not whole waves.

use super::CUB;
use crate::engine::{Outcome, Role, Rule, Topic, Triggers};
use crate::names::Library;
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("block-transpose"), Triggers::Quoted, check)
    .when(|model| model.uses(Library::Cub) && !model.is_native());

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let [_, threads, _, algorithm, ..] = found.get("arguments")?.children()[..] else {
        return None;
    };
    let algorithm = algorithm.field("type").unwrap_or(algorithm).last_name();
    let is_whole_waves = threads.integer().is_some_and(|threads| threads % 64 == 0);
    let plain = match algorithm.text().trim_end_matches("_TIMESLICED") {
        "BLOCK_LOAD_WARP_TRANSPOSE" => "BLOCK_LOAD_TRANSPOSE",
        "BLOCK_STORE_WARP_TRANSPOSE" => "BLOCK_STORE_TRANSPOSE",
        _ => return None,
    };
    (!is_whole_waves && model.is_from(found.at, CUB))
        .then(|| Outcome::rename(Topic::Warps, algorithm, plain).or_alias(Role::Lanes))
}
