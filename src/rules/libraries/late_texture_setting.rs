//! Reports a setting of a texture reference that no bind follows in its function.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule};
use crate::semantic::{Meaning, Model};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("late-texture-setting"), check);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (reference, access) = (found.get("reference")?, found.get("access")?);
    let Meaning::Own(bindings) = model.resolve(reference) else {
        return None;
    };
    let declared = bindings.first()?.name.near_parent()?.field("type")?.field("name")?;
    let assignment = access
        .near_ancestors()
        .find(|it| it.kind() == "assignment_expression")?;
    let is_set = assignment.field("left")?.span().start() == access.span().start();
    let is_bind = |name: Node| {
        name.callee()
            .is_some_and(|function| function.text().contains("BindTexture"))
    };
    let mentions = reference
        .mentions_in(assignment.enclosing("function_definition")?)
        .filter_map(|it| it.node());
    let mut later = mentions.filter(|it| it.span().start() > access.span().start());
    let is_bound = later.any(|name| is_bind(name) || name.near_parent().is_some_and(is_bind));
    let message = format!(
        "on AMD this takes effect only when `{}` is next bound, so bind it after this",
        reference.text()
    );
    (declared.text() == "texture" && is_set && !is_bound).then(|| Concern::SilentChange.at(found.at, message))
}
