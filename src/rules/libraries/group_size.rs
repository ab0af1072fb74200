//! ROCm 6.4's groups lack `num_threads()`. `size()` gives the same number.

use crate::engine::{Outcome, Rule, Topic};
use crate::names::Library;
use crate::semantic::{Model, Space, Type};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("group-size"), check).when(|model| model.uses(Library::Groups));

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let method = found.at;
    match model.type_of_owner(found.get("access")?) {
        Type::Group if !model.is_native() => Some(Outcome::rename(Topic::Library(Library::Groups), method, "size")),
        Type::Unknown if model.space(method) != Space::Host => Some(Outcome::unsure(
            method,
            "if this is a cooperative group, call `size()`, which ROCm 6.4 has too",
        )),
        _ => None,
    }
}
