//! Lets a project's own overload of a device function win against HIP's.

use super::overriding;
use crate::engine::{Outcome, Rule, Triggers};
use crate::names::{Entry, Library};
use crate::semantic::{Binding, Model};
use crate::syntax::Match;

pub const RULE: Rule =
    Rule::new(query!("own-overload"), Triggers::Declared(is_builtin), check).when(|model| !model.is_native());

fn is_builtin(entry: &Entry) -> bool {
    entry
        .cuda
        .is_some_and(|name| name.is_kept() && matches!(name.library, Library::Device | Library::Half | Library::Bf16))
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    Binding::at(found.at).filter(|&binding| binding.is_function() && model.is_global(binding))?;
    overriding::mark(found.at, model)
}
