//! Keeps the macros that ROCm's headers define for their own use from taking a project's names.

use crate::config::Job;
use crate::diagnostic::Concern;
use crate::engine::{List, Outcome, Rule};
use crate::names::compat::Part;
use crate::names::{Entry, HIP_MACROS, Library};
use crate::semantic::{Binding, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("leaked-macro"), check)
    .list(List::Table(is_leaked))
    .job(Job::Compiling)
    .when(|model| model.is_cuda())
    .asks_once();

fn is_leaked(entry: &Entry, model: &Model) -> bool {
    let library = HIP_MACROS.get(&*entry.text).filter(|_| entry.cuda.is_none());
    library.is_some_and(|&library| library == Library::Runtime || model.uses(library))
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    // A branch for AMD may well mean HIP's.
    let name = Some(found.at).filter(|&name| !model.state(name).is_amd_only)?;
    if Part::OwnMacros.has_name(&name.text()) {
        return Some(Outcome::corrected_by(Part::OwnMacros));
    }
    let message = format!(
        "ROCm's headers have a macro `{}` too; give this one another name",
        name.text()
    );
    Binding::at(name).map(|_| Concern::SilentChange.at(name, message))
}
