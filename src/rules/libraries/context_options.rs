//! Calls a helper in the place of CUDA 13's `cuCtxCreate`.

use crate::engine::{Outcome, Role, Rule, Topic};
use crate::names::Library;
use crate::names::compat::Part;
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("context-options"), check)
    .when(|model| model.options.compat)
    .supersedes(&["api-name", "call-signature"]);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let has_options = found.get("arguments")?.children().len() == 4 && model.is_toolkit(found.at);
    has_options.then(|| {
        Outcome::rename(Topic::Library(Library::Driver), found.at, "hipify_context_create")
            .or_alias(Role::Api)
            .needs(Part::Runtime)
    })
}
