//! Reports the includes of CUDA code that is not in the project, and so was neither ported nor checked.

use crate::config::Job;
use crate::diagnostic::Concern;
use crate::engine::{List, Outcome, Rule};
use crate::names::{Header, Outside, torch};
use crate::semantic::{IncludeTarget, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("unread-header"), check)
    .list(List::Paths(is_unread_cuda))
    .job(Job::Compiling)
    .when(|model| model.options.torch.is_none());

fn is_unread_cuda(target: &IncludeTarget, path: &str) -> bool {
    let says_cuda = path.ends_with(".cuh") || path.ends_with(".cu") || path.to_ascii_lowercase().contains("cuda");
    let is_known = || Header::find(path).is_some() || torch::is_header(path) || path.starts_with("thrust/");
    says_cuda && !target.is_own && Outside::of(path) > Outside::Harmless && !is_known()
}

fn check<'a>(found: &Match<'a>, _: &Model<'a>) -> Option<Outcome> {
    let message = format!(
        "`{}` was not found, so the CUDA in it is neither ported nor checked",
        found.at.text().trim_matches(['<', '>', '"'])
    );
    (!found.at.is_optional_include()).then(|| Concern::UnreadHeader.at(found.at, message))
}
