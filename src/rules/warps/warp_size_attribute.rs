//! Gives a query of the device's warp size the answer that the kernels have.

use super::width;
use crate::config::WarpModel;
use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule, Topic};
use crate::names::marks;
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("warp-size-attribute"), check)
    .when(|model| model.options.warp == WarpModel::Cuda)
    .supersedes(&["api-name"]);

const HELPER: &str = "hipify_device_get_attribute";

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let attribute = Some(found.at).filter(|&name| model.is_toolkit(name))?;
    match attribute.callee() {
        Some(function) if function.text().ends_with(HELPER) => None,
        Some(function) if function.entry().hip_text() == "hipDeviceGetAttribute" && model.is_toolkit(function) => {
            let old = function.text();
            let new = if model.options.keeps_cuda {
                marks::joined(&old, HELPER)
            } else {
                HELPER.to_owned()
            };
            let fix = Outcome::rename(Topic::Warps, function, &new).undone_by(&new, &format!(" {old}"));
            width::keep_for_host(fix, [&old, HELPER], attribute, "the device's warp size", model)
        }
        _ if model.program.knows_waves() => None,
        _ => Some(Concern::WarpWidth.at(attribute, "this query gives the hardware's width, which may be 64")),
    }
}
