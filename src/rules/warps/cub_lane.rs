//! Keeps 32 lanes in CUB's functions of the lane and the warp.

use super::{CUB, width};
use crate::engine::{Change, Outcome, Rule, Topic, Triggers};
use crate::names::Entry;
use crate::names::compat::{Helper, Part};
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(
    query!("cub-lane"),
    Triggers::Names(|entry, _| helper(entry).is_some()),
    check,
)
.supersedes(&["toolkit-namespace"]);

fn helper(entry: &Entry) -> Option<&'static Helper> {
    entry.helper_in(Part::Warp).filter(|helper| helper.with.is_some())
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (name, helper) = (
        found.at,
        helper(found.at.entry()).filter(|_| found.at.call().is_some() && model.is_from(found.at, CUB))?,
    );
    let qualifier = (name.qualified() != name).then(|| Change::delete(name.qualified().until(name)));
    let fix = Outcome::fix(
        Topic::Warps,
        qualifier.into_iter().chain([Change::replace(name, helper.new_name?)]),
    );
    width::keep(fix, name, &format!("`{}`", helper.cuda), model)
}
