//! Reports the members that HIP's structs lack.

use crate::diagnostic::Concern;
use crate::engine::{List, Outcome, Rule};
use crate::names::absent_members;
use crate::semantic::{Fact, Model, Type};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("absent-member"), check).list(List::Words(members));

/// The compatibility header gives it another member's place.
const SUPPLIED: &str = "programmaticStreamSerializationAllowed";

/// The last names of what the program's structs lack.
fn members<'a>(model: &Model<'a>) -> Vec<&'a str> {
    let ways = model.program.lacking_structs().flat_map(absent_members);
    ways.filter_map(|way| way.rsplit('.').next()).collect()
}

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
            return Some(Concern::UnsupportedApi.at(found.at, message));
        }
    }
    None
}
