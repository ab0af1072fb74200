//! Whether a program gets CUDA's 32-lane warps on hardware with 64-lane waves.

use crate::config::WarpModel;
use crate::diagnostic::Concern;
use crate::engine::{Alias, Outcome, Role, Usage};
use crate::names::compat::Part;
use crate::semantic::Model;
use crate::syntax::Node;

pub fn is_emulated(model: &Model) -> bool {
    is_asked_for(model) && !model.program.is_written_for_waves()
}

fn is_asked_for(model: &Model) -> bool {
    model.options.warp == WarpModel::Cuda && model.options.compat
}

/// Reports code that assumes 32 lanes, where the settings leave it the hardware's width.
pub fn assumed(place: Node, what: &str, model: &Model) -> Option<Outcome> {
    let message = format!("{what} covers 64 lanes on AMD's data-centre GPUs, and 32 in CUDA");
    (!is_asked_for(model) && !model.program.knows_waves()).then(|| Concern::WarpWidth.at(place, message))
}

/// A fix that keeps 32 lanes, or else the finding.
pub fn keep(fix: Outcome, place: Node, what: &str, model: &Model) -> Option<Outcome> {
    if is_emulated(model) {
        Some(fix.needs(Part::Warp))
    } else {
        assumed(place, what, model)
    }
}

/// As [`keep`], for the host's view. Where CUDA is kept, an alias from a function to its helper does the same.
pub fn keep_for_host(
    fix: Outcome,
    [function, helper]: [&str; 2],
    place: Node,
    what: &str,
    model: &Model,
) -> Option<Outcome> {
    let fix = fix.or_aliases(vec![Alias::new(function, helper, Role::Correction, Usage::Plain)]);
    keep(fix, place, what, model).or_else(|| Some(Outcome::means_hardware()))
}

/// Whether the settings allow a part of the compatibility header. Some are built on 32-lane warps.
pub fn can_supply(part: Part, model: &Model) -> bool {
    if part.brings(Part::Warp) {
        is_asked_for(model)
    } else {
        model.options.compat
    }
}
