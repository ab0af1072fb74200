//! Writes out the 32 lanes of CUB's warp classes.

use super::{CUB, width};
use crate::config::WarpModel;
use crate::engine::{Change, Outcome, Rule, Topic};
use crate::names::Library;
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("cub-warp-width"), check)
    .when(|model| model.uses(Library::Cub) || model.program.is_gpu)
    .reports_unread("warp class");

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (class, list) = (
        found.at,
        found.get("arguments").filter(|_| model.is_from(found.at, CUB))?,
    );
    let given = list.children();
    let prefix = match class.qualifier().is_empty() {
        true => "",
        false if model.options.keeps_cuda => "cub::",
        false => "hipcub::",
    };
    let missing = match (&*class.text(), given.len()) {
        ("WarpReduce" | "WarpScan", 1) | ("WarpExchange" | "WarpMergeSort", 2) | ("WarpLoad" | "WarpStore", 3) => {
            ", 32".to_owned()
        }
        ("WarpLoad", 2) => format!(", {prefix}WARP_LOAD_DIRECT, 32"),
        ("WarpStore", 2) => format!(", {prefix}WARP_STORE_DIRECT, 32"),
        _ => return None,
    };
    if model.options.warp == WarpModel::Native {
        return width::assumed(class, &format!("`{}`", class.text()), model);
    }
    let last = *given.last().filter(|_| !model.program.is_written_for_waves())?;
    Some(Outcome::fix(Topic::Warps, [Change::append(list, last, missing)]))
}
