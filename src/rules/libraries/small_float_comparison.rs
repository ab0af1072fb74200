//! Asks for CUDA's comparison operators in a file that works with half or bf16.

use crate::config::Job;
use crate::diagnostic::Concern;
use crate::engine::{List, Outcome, Rule};
use crate::names::compat::Part;
use crate::names::{Entry, Library};
use crate::semantic::{Binding, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("small-float-comparison"), check)
    .list(List::Table(is_small_float))
    .job(Job::Compiling)
    .when(|model| model.is_cuda())
    .asks_once()
    .reports_once();

fn is_small_float(entry: &Entry, model: &Model) -> bool {
    let library = entry.name().map(|name| name.library);
    library.is_some_and(|it| matches!(it, Library::Half | Library::Bf16) && (model.uses(it) || model.names_type_of(it)))
        && (entry.text != "half" || model.names_type_of(Library::Half))
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = Some(found.at).filter(|&name| model.is_toolkit(name) && Binding::at(name).is_none())?;
    Some(if model.options.compat {
        Outcome::corrected_by(Part::Comparisons)
    } else {
        let message =
            "comparisons of half and bf16 differ from CUDA's without the `comparisons` part of hipify_compat.h";
        Concern::SilentChange.at(name, message)
    })
}
