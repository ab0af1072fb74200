//! Applies the pairs of include paths in the settings.

use super::path::Path;
use crate::config::Job;
use crate::diagnostic::Concern;
use crate::engine::{List, Outcome, Reach, Rule};
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("listed-include"), check)
    .list(List::Paths(|_, _| true))
    .job(Job::Always)
    .when(|model| !model.options.custom.is_empty())
    .reach(Reach::BothVendors)
    .supersedes(&["c-include", "toolkit-include", "torch-include"]);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let path = Path::at(found.at, model)?;
    let new = model.options.custom.get(path.text)?;
    if model.options.keeps_cuda && (path.is_own || !path.is_below_search_folder()) {
        let message = format!("no header in hip_compat can stand in for this one; include `{new}` for AMD");
        return Some(Concern::Untranslated.at(found.at, message).settles(found.at));
    }
    Some(path.stand_in(new, model))
}
