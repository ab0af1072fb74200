//! Asks for the macros with which hipBLAS takes CUDA's types.

use crate::config::Job;
use crate::diagnostic::Concern;
use crate::engine::{List, Outcome, Rule};
use crate::names::compat::Part;
use crate::names::{Library, Name, NameKind};
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("blas-types"), check)
    .list(List::Table(|entry, _| entry.name().is_some_and(needs_blas_part)))
    .job(Job::Compiling)
    .when(|model| !model.is_native())
    .asks_once();

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    model
        .is_toolkit(found.at)
        .then(|| Outcome::default().needs_or(Part::Blas, Concern::NeedsRocm7))
}

fn needs_blas_part(name: &Name) -> bool {
    let Some(rest) = name
        .cuda
        .strip_prefix("cublas")
        .filter(|_| name.library == Library::Blas && name.kind == NameKind::Function)
    else {
        return false;
    };
    let is_complex = ["C", "Z", "H", "Sca", "Scn", "Dz", "Ic", "Iz"]
        .iter()
        .any(|start| rest.starts_with(start))
        && !rest.starts_with("Create");
    name.hip.is_some() && (is_complex || rest.contains("Ex"))
}
