//! Asks for the parts that supply WMMA and libcu++, and reports the names that they lack.

use crate::config::Job;
use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule};
use crate::rules::warps::width::can_supply;
use crate::semantic::{Model, foreign_name};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("missing-namespace"), check)
    .job(Job::OwnTables)
    .signals_cuda();

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = Some(found.at).filter(|name| name.names_namespace())?;
    let (foreign, spelling) = foreign_name(name)?;
    // Projects add to `cuda`, but none has a `cuda::std` of its own.
    if !spelling.starts_with("cuda::std") && !model.is_toolkit(name) {
        return None;
    }
    let library = if foreign.concern == Concern::Wmma {
        "WMMA"
    } else {
        "libcu++"
    };
    match foreign.part.filter(|&part| can_supply(part, model)) {
        // HIP code has its own source for these names.
        Some(part) => (!model.is_native()).then(|| Outcome::needing(part)),
        None => Some(
            foreign
                .concern
                .at(name, format!("{library}'s `{spelling}` is not part of HIP")),
        ),
    }
}
