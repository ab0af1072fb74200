//! Asks for the part that has cooperative groups' tiles of several warps.

use super::GROUPS;
use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule};
use crate::names::Library;
use crate::names::compat::Part;
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule =
    Rule::new(query!("wide-tile"), check).when(|model| model.uses(Library::Groups) && !model.is_native());

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = Some(found.at).filter(|&name| model.is_from(name, GROUPS))?;
    let size = match found.get("arguments")?.children().first() {
        Some(&size) if name.text() != "block_tile_memory" => model.sure_value_of(size),
        _ => Some(u64::MAX),
    };
    let concern = match size {
        Some(..=32) => return None,
        None if !model.options.compat => return None,
        None | Some(64) => Concern::SilentChange,
        Some(_) => Concern::NeedsCompat,
    };
    Some(Outcome::default().needs_or(Part::Tiles, concern))
}
