//! Reports the code that AMD builds lose.

use crate::config::Job;
use crate::diagnostic::Concern;
use crate::engine::{Gate, Outcome, Rule};
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("hidden-code"), check)
    .gate(Gate::Chosen(|model, _| model.guards().reported().collect()))
    .job(Job::Always)
    .reports_unread("condition");

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    if model.guards().mixed.contains(&found.at.first_token()) {
        let message = "clang's host pass needs these qualifiers, but not the other macros: \
                       move the qualifiers under `#if defined(__CUDACC__) || defined(__HIP__)`";
        return Some(Outcome::unsure(found.at.line(), message));
    }
    if model.guards().refusals.contains(&found.at.first_token()) {
        let message = format!(
            "this refuses the emulated capability {}; set `capability` to one that it takes",
            model.options.capability
        );
        return Some(Concern::Untranslated.at(found.at.line(), message));
    }
    if model.guards().outdated.contains(&found.at.first_token()) {
        let message = format!(
            "the test for HIP gives AMD builds another branch than `capability = {}` has; remove that test, and run again",
            model.options.capability
        );
        return Some(Concern::Untranslated.at(found.at.line(), message));
    }
    let message = match model.guards().hidden.get(&found.at.first_token()) {
        Some(instead) => format!("an AMD build skips this branch, and {instead}"),
        None if model.guards().unread.contains(&found.at.first_token()) => {
            "this condition did not parse, so CUDA's macros count as 0 in it".to_owned()
        }
        None => return None,
    };
    Some(Concern::HiddenCode.at(found.at.line(), message))
}
