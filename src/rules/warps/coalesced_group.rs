//! Keeps a coalesced group within one warp of 32 lanes.

use super::width;
use crate::diagnostic::Concern;
use crate::engine::{Outcome, Role, Rule, Topic, Triggers};
use crate::names::Library;
use crate::names::compat::Part;
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule =
    Rule::new(query!("coalesced-group"), Triggers::Quoted, check).when(|model| model.uses(Library::Groups));

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = Some(found.at).filter(|&name| model.is_from(name, &["cooperative_groups"]))?;
    if !width::is_emulated(model) {
        return width::assumed(name, "a coalesced group", model);
    }
    let fix = Outcome::rename(Topic::Warps, name, "hipify_coalesced_threads").or_alias(Role::Lanes);
    Some(fix.needs(Part::Groups, Concern::NeedsCompat))
}
