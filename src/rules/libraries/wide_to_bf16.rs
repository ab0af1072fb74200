//! Converts a 64-bit integer to bf16 by name.

use crate::config::Job;
use crate::diagnostic::Concern;
use crate::engine::{Change, Outcome, Pick, Rule, Topic, Triggers};
use crate::names::Library;
use crate::names::compat::Part;
use crate::semantic::{Model, Type};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("wide-to-bf16"), Triggers::Picked(Pick::LoneValues), check)
    .job(Job::Repair)
    .when(|model| model.is_cuda() && model.mentions(&["__nv_bfloat16", "nv_bfloat16"]));

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (number, _) = model
        .number_of(found.at)
        .filter(|(it, _)| !it.is_real && it.bits == 64)?;
    let function = if number.is_signed {
        "__ll2bfloat16_rn("
    } else {
        "__ull2bfloat16_rn("
    };
    let fix = Outcome::fix(Topic::Library(Library::Bf16), Change::wrap(found.at, function, ")"));
    (model.type_initialized(found.at)? == Type::Toolkit("__hip_bfloat16"))
        .then(|| fix.needs(Part::Bf16, Concern::NeedsCompat))
}
