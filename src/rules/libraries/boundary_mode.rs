//! Drops the boundary mode of a surface access, which HIP's functions don't take.

use crate::diagnostic::Concern;
use crate::engine::{Change, Outcome, Rule, Topic};
use crate::semantic::{Meaning, Model};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("boundary-mode"), check).supersedes(&["api-name"]);

const ACCESSES: &[&str] = &[
    "surf1Dwrite",
    "surf2Dwrite",
    "surf3Dwrite",
    "surf1DLayeredwrite",
    "surf2DLayeredwrite",
    "surf1Dread",
    "surf2Dread",
    "surf3Dread",
    "surf2DLayeredread",
];

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (mode, list) = (found.at, found.at.near_parent()?);
    let is_access = |function: &Node<'a>| {
        ACCESSES.contains(&&*function.text()) && !matches!(model.resolve(*function), Meaning::Own(_))
    };
    let function = mode
        .callee()
        .filter(is_access)
        .filter(|_| list.children().last() == Some(&mode) && model.is_toolkit(mode))?;
    let comma = list.parts().filter(|part| part.kind() == ",").last()?;
    // AMD's GPUs drop a write that is out of range, as the mode Zero asks.
    let is_usual = mode.text().ends_with("Trap") || mode.text().ends_with("Zero") && function.text().ends_with("write");
    Some(match is_usual {
        true => Outcome::fix(Topic::Language, [Change::delete(comma.through(mode))]).or_supplement("surfaces"),
        false => Concern::ChangedSignature.at(function, format!("HIP's `{}` takes no boundary mode", function.text())),
    })
}
