//! Keeps CUDA's 32-lane warp on hardware with 64-lane waves.

use super::width;
use crate::config::WarpModel;
use crate::diagnostic::Concern;
use crate::engine::{List, Outcome, Role, Rule, Topic};
use crate::names::Entry;
use crate::names::compat::{Helper, Part};
use crate::semantic::{Binding, Fact, Meaning, Model, Space, has_narrow_mask};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("warp-function"), check)
    .list(List::Table(|entry, _| helper(entry).is_some()))
    .supersedes(&["api-name", "own-overload"]);

fn helper(entry: &Entry) -> Option<&'static Helper> {
    entry.helper_in(Part::Warp).filter(|helper| helper.with.is_none())
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (name, helper) = (found.at, helper(found.at.entry())?);
    let is_for_host = !model.program.is_gpu && !name.is_in_macro() && model.space(name) == Space::Host;
    let has_stand_in = helper.cuda == "warpSize" && model.program.has(&Fact::StandsIn(name.word()));
    let new = if has_stand_in {
        "HIPIFY_KERNEL_WARP_SIZE"
    } else {
        helper.new_name?
    };
    let what = format!("`{}`", helper.cuda);
    match model.resolve(name) {
        _ if helper.cuda == "warpSize" && is_for_host => return None,
        Meaning::Toolkit => {}
        Meaning::Unknown => {
            return Some(Outcome::unsure(
                name,
                format!("{what} may be the project's own here; if it is CUDA's, write `{new}`"),
            ));
        }
        _ => return None,
    }
    if width::is_emulated(model) {
        return width::keep(
            Outcome::rename(Topic::Warps, name, new).or_alias(Role::Lanes),
            name,
            &what,
            model,
        );
    }
    let is_mask_suspect = !model.program.is_written_for_waves() || model.options.warp == WarpModel::Native;
    if helper.cuda.ends_with("_sync") && Binding::at(name).is_none() && has_narrow_mask(name).unwrap_or(is_mask_suspect)
    {
        return Some(Concern::WarpMask.at(
            name,
            format!("HIP's {what} takes a 64-bit mask of the lanes that are running"),
        ));
    }
    match helper.cuda {
        // An extension's edits go to copies. In other projects, code for AMD's waves is left as it is.
        "warpSize" if model.options.policy.copies_only_changes && model.options.compat => {
            Some(Outcome::rename(Topic::Warps, name, "HIPIFY_WAVE_SIZE").needs(Part::WaveSize))
        }
        "__syncwarp" | "warpSize" => None,
        "CUB_PTX_WARP_THREADS" => Some(
            Outcome::rename(Topic::Warps, name, "HIPCUB_WARP_THREADS")
                .or_alias(Role::Lanes)
                .and(width::assumed(name, &what, model).unwrap_or_default()),
        ),
        _ => width::assumed(name, &what, model),
    }
}
