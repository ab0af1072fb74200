//! Handles overloads that collide in HIP.

use super::hiding::hide;
use crate::diagnostic::Concern;
use crate::engine::{List, Outcome, Rule};
use crate::semantic::{Collision, DRIVER_GUARD, MERGED_TYPES, Model};
use crate::syntax::{Match, Node};

pub const RULE: Rule =
    Rule::new(query!("merged-overload"), check).list(List::Table(|entry, _| MERGED_TYPES.contains(&&*entry.text)));

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let function = found
        .at
        .near_ancestors()
        .find(|node| node.kind() == "function_definition")?;
    let collision = model.collision(function)?;
    let Collision {
        name,
        definition,
        earlier,
    } = collision;
    let is_merged = |node: &Node| {
        node.is_name() && MERGED_TYPES.contains(&&*node.entry().text) && node.first_token() > name.tokens().last
    };
    if function.descendants().find(is_merged) != Some(found.at) {
        return None;
    }
    if name.branch() != earlier.branch() {
        // An alias holds in the whole project, so no single test of it can stay false.
        let is_switched_on = model.options.keeps_cuda && model.is_under_ifdef(name, DRIVER_GUARD);
        return hide(definition).filter(|_| is_switched_on || model.is_needless(collision));
    }
    let hidden = (earlier.hip_words() == definition.hip_words())
        .then(|| hide(definition))
        .flatten();
    let message = format!(
        "this `{}` and an earlier one have the same parameter types in HIP",
        name.text()
    );
    Some(hidden.unwrap_or_else(|| Concern::MergedNames.at(name, message)))
}
