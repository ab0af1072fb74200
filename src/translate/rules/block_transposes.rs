//! Keeps CUB's warp-transposed loads and stores compiling for blocks that are not whole waves.
//!
//! CUB asks for a multiple of 32 threads, and hipCUB for one of 64. Unless the size is known to be one,
//! `BLOCK_LOAD_WARP_TRANSPOSE` becomes `BLOCK_LOAD_TRANSPOSE`, which gives each thread the same items.

use super::{Rule, Runs};
use crate::names::Library;
use crate::translate::{Context, Topic};

pub const RULE: Rule = Rule {
    words: &["BlockLoad", "BlockStore"],
    runs: Runs::ForMeaning,
    run,
};

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    if !cx.libraries.has(Library::Cub) || cx.program.is_native() {
        return;
    }
    for list in cx.live(RULE.words).filter_map(|token| syntax.template_arguments(token)) {
        let [_, threads, _, algorithm, ..] = list.items[..] else {
            continue;
        };
        let is_whole_waves = threads
            .single()
            .and_then(|only| syntax.integer(only))
            .is_some_and(|threads| threads % 64 == 0);
        if syntax.is_any(
            algorithm.last,
            &["BLOCK_LOAD_WARP_TRANSPOSE", "BLOCK_STORE_WARP_TRANSPOSE"],
        ) && !is_whole_waves
        {
            cx.rename(
                Topic::Warps,
                algorithm.last,
                &syntax.text(algorithm.last).replace("WARP_", ""),
            );
        }
    }
}
