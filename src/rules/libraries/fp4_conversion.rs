//! Reports a file's first use of fp4 or fp6, whose conversions differ in HIP.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule, Triggers};
use crate::names::Entry;
use crate::semantic::{Binding, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("fp4-conversion"), Triggers::Names(converts), check).reports_once();

fn converts(entry: &Entry, _: &Model) -> bool {
    let name = entry.hip_text();
    name.starts_with("__hip_") && !name.ends_with("_t") && ["_fp4", "_fp6"].iter().any(|format| name.contains(format))
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = Some(found.at).filter(|&name| model.is_toolkit(name) && Binding::at(name).is_none())?;
    let message = "HIP's fp4 and fp6 conversions differ from CUDA's on NaN, on -0, and when they round toward zero";
    Some(Outcome::report(Concern::SilentChange, name, message))
}
