//! Reaches the bits in a member of a `__half2_raw`.

use crate::engine::{Outcome, Rule, Topic};
use crate::names::compat::Part;
use crate::semantic::{Fact, Model, Type};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("raw-half-member"), check)
    .when(|model| model.is_from_cuda() && model.program.has(&Fact::HasRawHalves));

const MARK: &str = "HIPIFY_BITS_OF";

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let access = found
        .get("access")
        .filter(|&it| model.type_of_owner(it) == Type::Toolkit("__half2_raw"))?;
    // `raw.x.x` was written for HIP.
    let has_member = access
        .parent()
        .is_some_and(|around| around.kind() == "field_expression");
    let is_marked = access.callee().is_some_and(|name| name.text() == MARK);
    (!has_member && !is_marked).then(|| Outcome::wrap_in_mark(Topic::Language, access, MARK).needs(Part::RawHalf))
}
