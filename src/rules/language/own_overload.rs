//! Lets a project's own overload of a device function win against HIP's.

use super::overriding;
use crate::engine::{List, Outcome, Rule};
use crate::names::{Entry, Library, Name};
use crate::semantic::{Binding, Meaning, Model};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("own-overload"), check)
    .list(List::Table(|entry, _| is_builtin(entry)))
    .when(|model| !model.is_native());

fn is_builtin(entry: &Entry) -> bool {
    let is_for_gpu = |name: &Name| matches!(name.library, Library::Device | Library::Half | Library::Bf16);
    overriding::is_hips_template(&entry.text) || entry.cuda.is_some_and(|name| name.is_kept() && is_for_gpu(name))
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    if overriding::is_hips_template(&found.at.text()) {
        let [first, _] = found.get("parameters")?.children()[..] else {
            return None;
        };
        if first.has_word("*") {
            return None;
        } else if found.at.near_ancestors().any(|it| it.kind() == "friend_declaration") {
            return overriding::mark(found.at, model).filter(|_| found.at.namespaces().is_empty());
        }
    }
    let binding = Binding::at(found.at).filter(|&binding| model.is_free_function(binding))?;
    // HIP 7.13 adds these, and a call in a namespace finds them too, through the types of its arguments.
    let adds_small_floats =
        found.at.text() == "atomicAdd" && found.get("parameters")?.descendants().any(is_small_float);
    let may_clash = model.is_global(binding) || (adds_small_floats && has_only_definitions(found.at, model));
    may_clash.then(|| overriding::mark(found.at, model))?
}

/// A prototype's definition may stand outside the namespace, where it would go without the mark.
fn has_only_definitions<'a>(name: Node<'a>, model: &Model<'a>) -> bool {
    let is_definition = |binding: &Binding| {
        binding
            .declaration()
            .is_some_and(|it| it.kind() == "function_definition")
    };
    matches!(model.resolve(name), Meaning::Own(found) if found.iter().all(is_definition))
}

fn is_small_float(node: Node) -> bool {
    let name = node.entry().name().filter(|_| node.kind() == "type_identifier");
    name.is_some_and(|name| matches!(name.library, Library::Half | Library::Bf16))
}
