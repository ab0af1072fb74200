//! Reports calls of the runtime in device code.

use crate::diagnostic::Concern;
use crate::engine::{List, Outcome, Rule};
use crate::names::compat::Part;
use crate::names::{Entry, Library, NameKind};
use crate::semantic::{Model, Space};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("device-runtime-call"), check)
    .list(List::Table(|entry, _| host_function(entry).is_some()))
    .when(|model| model.has_device_code());

fn host_function(entry: &Entry) -> Option<&'static str> {
    let name = entry
        .name()
        .filter(|name| name.library == Library::Runtime && name.kind == NameKind::Function)?;
    name.hip
        .filter(|hip| hip.starts_with("hip") && !hip.starts_with("hipCreateChannel"))
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let is_on_gpu = model.space(found.at) == Space::Device && model.is_toolkit(found.at);
    Some(match host_function(found.at.entry()).filter(|_| is_on_gpu)? {
        "hipGetErrorString" | "hipGetErrorName" | "hipGetLastError" | "hipPeekAtLastError" => {
            Outcome::needing(Part::Runtime)
        }
        hip => Concern::DeviceLaunch.at(found.at, format!("device code can't call `{hip}` in HIP")),
    })
}
