//! Reports linear filtering, which gfx90a refuses for some textures.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule, Triggers};
use crate::semantic::Model;
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("texture-filter"), Triggers::Quoted, check);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let mode = Some(found.at).filter(|&mode| model.is_toolkit(mode) && !mode.is_compared())?;
    let message = "gfx90a may refuse linear filtering for a texture of floats, and does for one of three dimensions";
    (holds_integers(mode) != Some(true)).then(|| Outcome::report(Concern::TextureFilter, mode, message))
}

/// Whether the same block sets each read mode of the same description to normalized floats.
fn holds_integers(mode: Node) -> Option<bool> {
    let description = |assignment: Node| Some(assignment.field("left")?.field("argument")?.text().into_owned());
    let own = mode.near_ancestors().find_map(description)?;
    let block = mode.ancestors().find(|around| around.kind() == "compound_statement")?;
    let assignments = block
        .children()
        .into_iter()
        .filter_map(|it| it.part("assignment_expression"));
    let read_modes: Vec<_> = assignments
        .filter(|&it| description(it).as_ref() == Some(&own))
        .filter(|it| it.field("left").is_some_and(|left| left.text().ends_with("readMode")))
        .filter_map(|it| it.field("right"))
        .collect();
    let is_normalized = |value: &Node| value.entry().hip_text() == "hipReadModeNormalizedFloat";
    Some(!read_modes.is_empty() && read_modes.iter().all(is_normalized))
}
