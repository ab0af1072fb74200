//! Handles headers that are C in the toolkit, and only C++ in ROCm.

use super::path::Path;
use crate::config::Job;
use crate::diagnostic::Concern;
use crate::engine::{List, Outcome, Rule};
use crate::names::compat::Part;
use crate::names::{Header, Port};
use crate::semantic::{Fact, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("c-include"), check)
    .list(List::Paths(|target, _| !target.is_own))
    .job(Job::OwnTables)
    .when(|model| model.program.has(&Fact::IsC));

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let path = Path::at(found.at, model)?.text;
    match if let Some(Port::Becomes(hip)) = Header::find(path).map(|header| header.port) {
        hip
    } else {
        path
    } {
        "hiprand/hiprand.h" if !model.is_native() => Some(Outcome::needing(Part::Rand)),
        hip @ ("hipblaslt/hipblaslt.h" | "hipfft/hipfftXt.h" | "hipfft/hipfftw.h") => {
            Some(Concern::UnsupportedHeader.at(found.at, format!("a C file includes `{hip}`, which is C++ only")))
        }
        _ => None,
    }
}
