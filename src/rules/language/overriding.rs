//! Lets a project's own function win against one that HIP has and CUDA lacks.

use crate::engine::{Change, Outcome, Topic};
use crate::names::compat::Part;
use crate::semantic::{Model, Space};
use crate::syntax::Node;

const MARK: &str = "HIPIFY_OVERRIDE";

/// Whether HIP has a template of this name that takes any type.
pub fn is_hips_template(name: &str) -> bool {
    matches!(name, "min" | "max")
}

/// `name` stands in a function's declarator. None where the function can't clash, or must keep its symbol.
pub fn mark(name: Node, model: &Model) -> Option<Outcome> {
    let function = name
        .near_ancestors()
        .find(|node| !node.kind().ends_with("declarator"))?;
    // A template loses to HIP's functions, and only a template clashes with HIP's templates.
    let friend = function
        .near_parent()
        .filter(|it| it.kind() == "friend_declaration" && is_hips_template(&name.text()));
    let template = friend.unwrap_or(function).directly_in("template_declaration");
    let whole = if is_hips_template(&name.text()) {
        template?
    } else {
        function
    };
    let is_free = friend.is_some() || whole.parent().is_none_or(|around| around.kind() == "declaration_list");
    // What has C's linkage can't be overloaded, and only repeats a declaration.
    let is_free = is_free && function.enclosing("linkage_specification").is_none();
    let macros: Vec<_> = function.macros_before(name).collect();
    if !is_free || function.field("type").is_none() || macros.iter().any(|word| word == MARK) {
        return None;
    }
    // The mark changes a function's symbol, so it goes only where no host compiler has the definition.
    let is_local = function.kind() == "function_definition"
        || function
            .parts()
            .any(|part| matches!(&*part.text(), "inline" | "static"));
    let may_be_for_gpu = model.program.is_gpu && !macros.is_empty() && is_local;
    let is_for_gpu = Space::of(function).is_some_and(|space| space != Space::Host) || may_be_for_gpu;
    let fix = Outcome::fix(Topic::Language, [Change::before(name, format!("{MARK} "))]);
    is_for_gpu.then(|| fix.undone_by(MARK, "").needs(Part::Language))
}
