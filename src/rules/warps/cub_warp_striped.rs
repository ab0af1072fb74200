//! Keeps CUB's warp-striped arrangement striped over 32 lanes.

use super::cub_lane::call_instead;
use super::{CUB, width};
use crate::diagnostic::Concern;
use crate::engine::{Change, Outcome, Rule, Topic};
use crate::names::Library;
use crate::names::compat::Part;
use crate::semantic::{Model, Type};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("cub-warp-striped"), check)
    .when(|model| model.uses(Library::Cub) && !model.program.is_written_for_waves())
    .supersedes(&["toolkit-namespace"]);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = found.at;
    let is_cubs = match found.get("access") {
        Some(access) => !matches!(model.type_of_owner(access), Type::Record(_)),
        None => model.is_from(name, CUB),
    };
    let new = match &*name.text() {
        _ if !is_cubs => return None,
        "LoadDirectWarpStriped" => Some("hipify_load_warp_striped"),
        "StoreDirectWarpStriped" => Some("hipify_store_warp_striped"),
        "BlockedToWarpStriped" => Some("hipify_blocked_to_warp_striped"),
        "WarpStripedToBlocked" => Some("hipify_warp_striped_to_blocked"),
        _ => None,
    };
    let fix = new
        .filter(|_| width::is_emulated(model))
        .and_then(|new| call(found, new, model));
    let message = format!(
        "`{}` stripes its items over 64 lanes on AMD's data-centre GPUs, and over 32 in CUDA",
        name.text()
    );
    Some(fix.map_or_else(|| Concern::WarpWidth.at(name, message), |fix| fix.needs(Part::Cub)))
}

fn call(found: &Match, new: &str, model: &Model) -> Option<Outcome> {
    let name = found.at;
    let Some(access) = found.get("access") else {
        return name.call().map(|_| call_instead(name, new, model));
    };
    let (operator, open) = (access.field("operator")?, found.get("arguments")?.parts().next()?);
    let object = if operator.kind() == "->" { "*" } else { "" };
    let changes = [
        Change::before(access, format!("{new}({object}")),
        Change::replace(operator.through(open), ", "),
    ];
    let as_member = match &*name.text() {
        "BlockedToWarpStriped" => " [](auto&& exchange, auto&... items) { exchange.BlockedToWarpStriped(items...); }",
        _ => " [](auto&& exchange, auto&... items) { exchange.WarpStripedToBlocked(items...); }",
    };
    Some(Outcome::fix(Topic::Warps, changes).undone_by(new, as_member))
}
