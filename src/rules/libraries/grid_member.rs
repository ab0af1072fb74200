//! Supplies the members that HIP's grid group lacks.

use crate::engine::{Change, Outcome, Rule, Topic};
use crate::names::Library;
use crate::names::compat::Part;
use crate::semantic::{Model, Type};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("grid-member"), check)
    .when(|model| model.is_cuda() && model.uses(Library::Groups))
    .supersedes(&["missing-group-feature"]);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (group, access, call) = (found.get("group")?, found.get("access")?, found.get("call")?);
    if model.type_of_owner(access) != Type::Group || access.operator() != "." {
        return None;
    }
    let (member, helper) = (found.at.text(), format!("hipify_{}", found.at.text()));
    let rest = crate::syntax::Tokens::new(group.tokens().last + 1, call.tokens().last);
    let changes = [Change::before(call, format!("{helper}(")), Change::replace(rest, ")")];
    let fix =
        Outcome::fix(Topic::Library(Library::Groups), changes).undone_by(&helper, &format!("(grid) (grid).{member}()"));
    Some(fix.needs(Part::Groups))
}
