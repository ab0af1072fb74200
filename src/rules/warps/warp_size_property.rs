//! Gives the host the same warp size as the kernels.

use super::width;
use crate::config::WarpModel;
use crate::engine::{Outcome, Rule, Topic};
use crate::names::Library;
use crate::semantic::{Model, Type};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("warp-size-property"), check)
    .when(|model| model.options.warp == WarpModel::Cuda)
    .reports_unread("`warpSize`");

pub const SIZE_OF: &str = "HIPIFY_WARP_SIZE_OF";

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let access = found
        .get("access")
        .filter(|it| it.is_only_read() && it.callee().is_none_or(|function| function.text() != SIZE_OF))?;
    let has_runtime = model.program.is_gpu || model.uses(Library::Runtime);
    match model.type_of_owner(access) {
        Type::Toolkit("hipDeviceProp_t") => width::keep_for_host(
            as_32(access),
            ["cudaGetDeviceProperties", "hipify_get_device_properties"],
            found.at,
            "`warpSize`",
            model,
        ),
        Type::Unknown if has_runtime && !model.program.is_written_for_waves() => Some(Outcome::unsure(
            found.at,
            format!("if this is a device's property, it may be 64; `{SIZE_OF}(…)` gives 32"),
        )),
        _ => None,
    }
}

/// Makes the device's answer 32.
pub fn as_32(width: Node) -> Outcome {
    Outcome::wrap_in_mark(Topic::Warps, width, SIZE_OF)
}
