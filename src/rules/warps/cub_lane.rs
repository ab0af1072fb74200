//! Keeps 32 lanes in CUB's functions of the lane and the warp.

use super::{CUB, width};
use crate::engine::{Change, List, Outcome, Role, Rule, Topic};
use crate::names::Entry;
use crate::names::compat::{Helper, Part};
use crate::semantic::Model;
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("cub-lane"), check)
    .list(List::Table(|entry, _| helper(entry).is_some()))
    .supersedes(&["toolkit-namespace"]);

fn helper(entry: &Entry) -> Option<&'static Helper> {
    entry.helper_in(Part::Warp).filter(|helper| helper.with.is_some())
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (name, helper) = (
        found.at,
        helper(found.at.entry()).filter(|_| found.at.call().is_some() && model.is_from(found.at, CUB))?,
    );
    let fix = call_instead(name, helper.new_name?, model);
    width::keep(fix, name, &format!("`{}`", helper.cuda), model)
}

/// Puts a helper in the place of one of CUB's functions. Where CUDA is kept, CUB's namespace has the helpers too.
pub fn call_instead(function: Node, helper: &str, model: &Model) -> Outcome {
    let whole = function.qualified();
    let qualifier = (whole != function && !model.options.keeps_cuda).then(|| Change::delete(whole.until(function)));
    Outcome::fix(
        Topic::Warps,
        qualifier.into_iter().chain([Change::replace(function, helper)]),
    )
    .or_alias(Role::Lanes)
}
