//! Reports what CUDA's cooperative groups have and HIP's lack.

use super::GROUPS;
use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule};
use crate::names::Library;
use crate::semantic::{Model, Space, Type};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("missing-group-feature"), check).when(|model| model.uses(Library::Groups));

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = found.at;
    let is_groups = match found.get("access").map(|access| model.type_of_owner(access)) {
        Some(Type::Group) => true,
        Some(Type::Unknown) => model.space(name) != Space::Host && !model.is_declared_anywhere(name),
        Some(_) => false,
        None => model.is_from(name, GROUPS),
    };
    let message = match &*name.text() {
        text @ ("barrier_arrive" | "barrier_wait") => {
            format!("HIP's cooperative groups have `{text}` only from HIP 7.12 on")
        }
        text => format!("HIP's cooperative groups have no `{text}`"),
    };
    is_groups.then(|| Concern::UnsupportedApi.at(name, message))
}
