//! Reports a file's first use of NVIDIA's fp8 encodings.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule, Triggers};
use crate::names::Entry;
use crate::semantic::{Binding, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("fp8-format"), Triggers::Names(is_fp8), check).reports_once();

fn is_fp8(entry: &Entry, _: &Model) -> bool {
    entry.hip_text().starts_with("__hip_fp8") && entry.hip_text().contains("_e")
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = Some(found.at).filter(|&name| model.is_toolkit(name) && Binding::at(name).is_none())?;
    Some(Outcome::report(
        Concern::Fp8Format,
        name,
        "this is NVIDIA's fp8 encoding, which gfx942 lacks in device code",
    ))
}
