//! Reports launches in device code.

use crate::diagnostic::Concern;
use crate::engine::{Gate, Outcome, Rule};
use crate::semantic::{Model, Space};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("device-launch"), check)
    .gate(Gate::InFunction(|it| it.may_run_on_gpu()))
    .when(|model| model.has_device_code());

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    (model.space(found.at) == Space::Device)
        .then(|| Concern::DeviceLaunch.at(found.at, "HIP can't launch a kernel from a kernel"))
}
