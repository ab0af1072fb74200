//! Asks for the part that completes a cooperative group's votes and shuffles.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule};
use crate::names::Library;
use crate::names::compat::Part;
use crate::semantic::{Model, Type};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("group-collective"), check)
    .when(|model| model.uses(Library::Groups) && !model.is_native())
    .asks_once();

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    // The part changes nothing else, so a template's parameter gets it too.
    let may_be_group = matches!(model.type_of_owner(found.get("access")?), Type::Group | Type::Unknown);
    let concern = if found.at.text().starts_with("shfl") {
        Concern::SilentChange
    } else {
        Concern::NeedsRocm7
    };
    (may_be_group && !found.get("arguments")?.children().is_empty())
        .then(|| Outcome::default().needs_or(Part::Groups, concern))
}
