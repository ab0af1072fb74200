//! Keeps a coalesced group within one warp of 32 lanes.

use super::width;
use crate::engine::{Outcome, Role, Rule, Topic};
use crate::names::Library;
use crate::names::compat::Part;
use crate::semantic::{Binding, Fact, Model};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("coalesced-group"), check).when(|model| model.uses(Library::Groups));

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let has_own = !found.at.is_member()
        && [Fact::Declares, Fact::StandsIn]
            .iter()
            .any(|fact| model.program.has(&fact(found.at.word())));
    let is_cudas = |&name: &_| model.is_from(name, &["cooperative_groups"]) || has_own && model.has_two_scopes(name);
    let may_be_cudas = |name: &Node| has_own && name.qualifier().is_empty() && Binding::at(*name).is_none();
    let name = Some(found.at).filter(|name| is_cudas(name) || may_be_cudas(name))?;
    if !width::is_emulated(model) {
        return width::assumed(name, "a coalesced group", model);
    }
    // The project's own may stand in for CUDA's in a build for the CPU, which has no other name for it.
    if has_own {
        return Some(Outcome::needing(Part::Coalesced));
    }
    let fix = Outcome::rename(Topic::Warps, name, "hipify_coalesced_threads").or_alias(Role::Lanes);
    Some(fix.needs(Part::Groups))
}
