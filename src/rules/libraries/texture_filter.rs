//! Reports linear filtering, which gfx90a refuses for some textures.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule};
use crate::semantic::Model;
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("texture-filter"), check).when(|model| !model.options.compat);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let mode = Some(found.at).filter(|&mode| model.is_toolkit(mode) && !mode.is_compared())?;
    let message = "gfx90a may refuse linear filtering for a texture of floats, and does for one of three dimensions";
    (holds_integers(mode) != Some(true)).then(|| Concern::TextureFilter.at(mode, message))
}

/// Whether the same block sets each read mode of the same description to normalized floats.
fn holds_integers<'a>(mode: Node<'a>) -> Option<bool> {
    let description = |assignment: Node<'a>| assignment.field("left")?.field("argument");
    let own = mode.near_ancestors().find_map(description)?;
    let block = mode.enclosing("compound_statement")?;
    let mentions = own.names().next()?.mentions_in(block).filter_map(|it| it.node());
    let read_modes: Vec<_> = mentions
        .filter_map(|it| {
            it.near_ancestors()
                .find(|around| around.kind() == "assignment_expression")
        })
        .filter(|&it| description(it).is_some_and(|other| other.text() == own.text()))
        .filter(|it| it.near_parent().and_then(Node::parent) == Some(block))
        .filter(|it| it.field("left").is_some_and(|left| left.text().ends_with("readMode")))
        .filter_map(|it| it.field("right"))
        .collect();
    let is_normalized = |value: &Node| value.entry().hip_text() == "hipReadModeNormalizedFloat";
    Some(!read_modes.is_empty() && read_modes.iter().all(is_normalized))
}
