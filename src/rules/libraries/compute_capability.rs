//! Gives the host the capability that the kernels have, where it reads a member.

use crate::diagnostic::Concern;
use crate::engine::{Alias, Change, Outcome, Role, Rule, Topic, Usage};
use crate::names::Library;
use crate::names::compat::Part;
use crate::semantic::is_decisive;
use crate::semantic::{Fact, Model, Type};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("compute-capability"), check).when(|model| model.is_from_cuda());

const MARK: &str = "HIPIFY_AS_CUDA";

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (owner, access) = (found.get("owner")?, found.get("access").filter(|it| it.is_only_read())?);
    let has_torch = model.program.has(&Fact::HasTorch);
    let is_known = match model.type_of_owner(access) {
        _ if owner.field("function").is_some_and(|it| it.text() == MARK) => return None,
        Type::Toolkit("hipDeviceProp_t" | "hipFuncAttributes") => true,
        Type::Unknown if has_torch || model.program.has(&Fact::AsksCapability) => false,
        _ => return None,
    };
    if model.state(access).is_amd_only {
        return Some(Outcome::means_hardware());
    } else if !model.options.compat {
        let message = "on AMD this is the gfx generation, not a compute capability";
        return (is_known && found.at.text() != "minor" && is_decisive(access))
            .then(|| Concern::ComputeCapability.at(found.at, message));
    }
    let operator = access.field("operator")?;
    let (target, dot) = match operator.kind() {
        "->" => ("*", Some(Change::replace(operator, "."))),
        _ => ("", None),
    };
    let changes = Change::wrap(owner, format!("{MARK}({target}"), ")")
        .into_iter()
        .chain(dot);
    let fix = Outcome::fix(Topic::Library(Library::Runtime), changes)
        .undone_by(MARK, "(...) (__VA_ARGS__)")
        .needs(Part::Capability);
    // PyTorch asks for the properties itself, where no alias reaches.
    let has_alias = !found.at.text().ends_with("Version") && !has_torch;
    let alias = Alias::new(
        "cudaGetDeviceProperties",
        "hipify_capability_properties",
        Role::Correction,
        Usage::Plain,
    );
    Some(if has_alias { fix.or_aliases(vec![alias]) } else { fix })
}
