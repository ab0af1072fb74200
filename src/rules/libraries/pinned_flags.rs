//! Writes out the flags of `hipHostMalloc` in C.

use crate::engine::{Change, Outcome, Reach, Rule, Topic};
use crate::names::Library;
use crate::semantic::{Fact, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("pinned-flags"), check)
    .when(may_be_c)
    .reach(Reach::Inactive)
    .reports_unread("call");

/// A C file may have functions that are marked for the GPU too.
fn may_be_c(model: &Model) -> bool {
    let has_c_compiler = !model.program.is_gpu || model.program.has(&Fact::IsC);
    has_c_compiler && !model.language().is_surely_cpp()
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let list = found.get("arguments").filter(|_| model.is_toolkit(found.at))?;
    let [_, size] = list.children()[..] else { return None };
    Some(
        Outcome::fix(
            Topic::Library(Library::Runtime),
            [Change::append(list, size, ", hipHostMallocDefault")],
        )
        .or_supplement("pinned"),
    )
}
