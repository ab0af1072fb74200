//! Reports the names of NVML's that the compatibility header lacks.

use crate::diagnostic::Concern;
use crate::engine::{List, Outcome, Rule};
use crate::names::compat::Part;
use crate::semantic::{Binding, Fact, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("nvml-name"), check)
    .list(List::Unknown(is_nvmls))
    .when(|model| model.program.has(&Fact::HasNvml));

fn is_nvmls(name: &[u8]) -> bool {
    name.starts_with(b"NVML_")
        || name
            .strip_prefix(b"nvml")
            .is_some_and(|rest| rest.first().is_some_and(u8::is_ascii_uppercase))
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (name, text) = (found.at, found.at.text());
    let is_missing = name.directive().is_none()
        && !name.is_member()
        && Binding::at(name).is_none()
        && !Part::Nvml.has_name(&text)
        && model.is_undeclared(name);
    is_missing.then(|| Concern::UnsupportedApi.at(name, format!("`{text}` has no HIP form")))
}
