//! Turns the toolkit's headers into ROCm's, and reports those that it lacks.

use super::path::Path;
use crate::config::Job;
use crate::diagnostic::Concern;
use crate::engine::{Change, Outcome, Pick, Reach, Rule, Topic, Triggers};
use crate::names::compat::Part;
use crate::names::{Header, Port};
use crate::rules::warps::width::can_supply;
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(
    query!("toolkit-include"),
    Triggers::Picked(Pick::Includes(|target, path| {
        !target.is_own && (Header::find(path).is_some() || is_whole_path_of_thrust(path))
    })),
    check,
)
.job(Job::OwnTables)
.reach(Reach::Inactive)
.reports_unread("include");

/// The libraries that have a namespace `detail` in their own.
const WITH_DETAIL: &[&str] = &["boost", "cub", "cv", "glm", "hipcub", "nlohmann", "pybind11", "thrust"];

/// ROCm has these under the same paths from its own folder.
fn is_whole_path_of_thrust(path: &str) -> bool {
    path.starts_with('/') && Header::usual_path(path).starts_with("thrust/")
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let path = Path::at(found.at, model)?;
    let report = |concern| {
        let message = format!("`{}` has no counterpart in ROCm's HIP headers", path.text);
        Some(Outcome::report(concern, found.at, message))
    };
    let usual = Header::usual_path(path.text);
    let Some(header) = Header::find(usual) else {
        return Some(path.stand_in(usual, model));
    };
    match header.port {
        // The collectives' headers fold into one that lacks them, so their functors need the part too.
        Port::Becomes(hip) if usual.starts_with("cooperative_groups/") && model.options.compat => {
            Some(path.stand_in(hip, model).needs(Part::Groups, Concern::NeedsCompat))
        }
        Port::Becomes(hip) if usual.starts_with("nvtx3/") && model.options.compat && !found.at.is_tested() => {
            Some(path.stand_in(hip, model).needs(Part::Roctx, Concern::NeedsCompat))
        }
        Port::Becomes(hip @ "hiprand/hiprand_kernel.h")
            if model.options.compat && model.opens_any(found.at, WITH_DETAIL) =>
        {
            Some(path.stand_in(hip, model).needs(Part::RandScope, Concern::NeedsCompat))
        }
        Port::Becomes(hip)
            if !model.options.keeps_cuda && hip != path.text && model.is_included_before(hip, found.at) =>
        {
            Some(Outcome::fix(Topic::Includes, [Change::delete_line(found.at.line())]))
        }
        Port::Becomes(hip) => Some(path.stand_in(hip, model)),
        Port::Supplied(..) | Port::Reported(_) if found.at.is_tested() => None,
        // The project does without it where it is missing.
        Port::Supplied(_, Part::Nvml) | Port::Reported(_) if found.at.is_optional_include() => None,
        Port::Supplied(hip, part) if can_supply(part, model) => {
            Some(path.stand_in(hip, model).needs(part, Concern::NeedsCompat))
        }
        Port::Supplied(_, Part::Wmma) => report(Concern::Wmma),
        Port::Supplied(_, Part::Nvml) => report(Concern::UnsupportedHeader),
        Port::Supplied(..) => report(Concern::Libcudacxx),
        Port::Reported(concern) => report(concern),
    }
}
