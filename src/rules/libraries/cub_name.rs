//! Reports the names in CUB's namespace that hipCUB lacks.

use crate::diagnostic::Concern;
use crate::engine::{List, Outcome, Rule};
use crate::names::{InCub, Library};
use crate::semantic::{Meaning, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("cub-name"), check)
    .list(List::Unknown(is_cubs_alone))
    .when(|model| model.uses(Library::Cub));

const NAMESPACES: &[&str] = &["cub", "hipcub"];

/// Without a qualifier, a short name is more likely another library's.
fn is_cubs_alone(name: &[u8]) -> bool {
    name.len() > 8 && InCub::find(name) == Some(InCub::Never)
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (name, text) = (found.at, found.at.text());
    if InCub::find(name.source()) == Some(InCub::Always) || text.starts_with("hipify_") {
        return None;
    }
    let is_own = |scope| matches!(model.resolve(scope), Meaning::Own(_));
    let is_foreign =
        model.is_from(name, NAMESPACES) && !is_own(name) && !name.qualifier().scopes.into_iter().any(is_own);
    // Where CUDA is kept, the project adds to the namespace under a mark's name.
    let is_added = model.options.keeps_cuda && model.declares_outside(&text);
    (is_foreign && !is_added).then(|| match InCub::find(text.as_bytes()) {
        Some(InCub::FromRocm7) => Concern::NeedsRocm7.at(name, format!("`hipcub::{text}` is missing from ROCm 6.4")),
        _ => Concern::UnsupportedApi.at(name, format!("hipCUB has no `{text}`")),
    })
}
