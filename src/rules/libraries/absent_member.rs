//! Reports the members that HIP's structs lack.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Pick, Rule, Triggers};
use crate::names::absent_members;
use crate::semantic::{Fact, Model, Type};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("absent-member"), Triggers::Picked(Pick::AbsentMembers), check)
    .when(|model| model.program.lacking_structs().next().is_some());

/// The compatibility header gives it another member's place.
const SUPPLIED: &str = "programmaticStreamSerializationAllowed";

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    if found.at.text() == SUPPLIED && model.program.has(&Fact::HasEarlyLaunch) {
        return None;
    }
    let inner = |access: &Node<'a>| access.field("argument").filter(|it| it.kind() == "field_expression");
    let mut way = String::new();
    for access in std::iter::successors(found.get("access"), inner) {
        way = format!("{}.{way}", access.field("field")?.text());
        if let Type::Toolkit(owner) = model.type_of_owner(access) {
            let member = absent_members(owner).find(|&it| it == way.trim_end_matches('.'))?;
            let message = format!("`{owner}` has no member `{member}`");
            return Some(Outcome::report(Concern::UnsupportedApi, found.at, message));
        }
    }
    None
}
