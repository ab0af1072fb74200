//! The names that settings and comments may give: those of the kinds of finding, the rules and the repairs.

use crate::diagnostic::{Concern, Finding, nearest};
use crate::engine::OptOuts;
use crate::{repairs, rules};

/// The compatibility header, a flag or a repair of another name does the work of these rules.
const RETIRED: &[&str] = &[
    "host-operator",
    "member-qualifiers",
    "one-sided-call",
    "stamped-operator",
    "wide-to-bf16",
];

/// Those of the rules and the repairs.
pub fn of_rules() -> impl Iterator<Item = &'static str> {
    rules::all()
        .map(|it| it.name())
        .chain(repairs::ALL.iter().map(|it| it.name()))
}

pub fn check(name: &str) -> Result<(), String> {
    let known = || Concern::ALL.iter().map(|it| it.name()).chain(of_rules());
    if known().any(|it| it == name) || RETIRED.contains(&name) {
        return Ok(());
    }
    Err(match nearest(name, known()).first() {
        Some(near) => format!("no rule or kind of finding is called `{name}`; did you mean `{near}`?"),
        None => format!("no rule or kind of finding is called `{name}`; `hipify-ts explain` lists them"),
    })
}

/// A finding for each name in a comment that means nothing.
pub fn mistakes(opt_outs: &OptOuts) -> impl Iterator<Item = Finding> {
    let report = |(name, comment)| Some(Finding::new(comment, Concern::UnknownRule, check(name).err()?));
    opt_outs.names().filter_map(report)
}
