//! Gives the host the capability that the kernels have, where it calls a function for it.

use crate::diagnostic::Concern;
use crate::engine::{Alias, Outcome, Role, Rule, Topic, Usage};
use crate::names::compat::Part;
use crate::names::{Library, marks};
use crate::semantic::{Model, Space};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("capability-query"), check)
    .when(|model| model.is_from_cuda())
    .supersedes(&["api-name", "cub-name"]);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (function, old) = (found.at, found.at.text());
    let attribute = function.call().and_then(|call| call.arguments().get(1).copied());
    let helper = match function.entry().hip_text() {
        "PtxVersion" | "SmVersion" => {
            let supplied = Outcome::default().needs_or(Part::Capability, Concern::UnsupportedApi);
            return model
                .is_from(function, &["cub", "hipcub"])
                .then(|| supplied.settles(function));
        }
        // In device code the call is an error, which must still be reported afterwards.
        _ if !model.is_toolkit(function) || model.space(function) == Space::Device => return None,
        "hipDeviceComputeCapability" => "hipify_capability_of",
        "hipDeviceGetAttribute" if may_ask(attribute, "ComputeCapability", model) => "hipify_capability_attribute",
        "hipFuncGetAttribute" if may_ask(attribute, "_VERSION", model) => "hipify_capability_of_function",
        _ => return None,
    };
    if model.state(function).is_amd_only || model.options.keeps_cuda && old.starts_with("hip") {
        return Some(Outcome::means_hardware());
    } else if !model.options.compat {
        let message = "on AMD this gives the gfx generation, not a compute capability";
        return Some(Concern::ComputeCapability.at(function, message));
    }
    let new = if model.options.keeps_cuda {
        marks::joined(&old, helper)
    } else {
        helper.to_owned()
    };
    let fix = Outcome::rename(Topic::Library(Library::Runtime), function, &new).undone_by(&new, &format!(" {old}"));
    Some(
        fix.needs(Part::Capability)
            .or_aliases(vec![Alias::new(&old, helper, Role::Correction, Usage::Plain)]),
    )
}

/// Whether an attribute has some text in its name or is the header's own, or is worked out at run time, perhaps in another file.
fn may_ask(attribute: Option<Node>, part: &str, model: &Model) -> bool {
    match attribute
        .map(|it| it.bare().last_name().entry())
        .filter(|it| it.name().is_some())
    {
        Some(constant) if constant.helper_in(Part::Attributes).is_some() => model.options.compat,
        Some(constant) => constant.hip_text().contains(part),
        None => model.options.compat,
    }
}
