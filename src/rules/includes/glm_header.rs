//! Makes a GLM that doesn't know HIP mark its functions for the GPU.

use crate::engine::{List, Outcome, Rule};
use crate::names::compat::Part;
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("glm-header"), check)
    .list(List::Paths(|target, path| !target.is_own && path.starts_with("glm/")))
    .when(|model| model.program.is_gpu);

/// The switches that the part would read too early, if a source defines them.
const SWITCHES: &str = "AVX AVX2 INTRINSICS NEON PURE SSE2 SSE3 SSE41 SSE42 SSSE3 XYZW_ONLY";

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let mut switches = SWITCHES.split(' ').map(|name| format!("GLM_FORCE_{name}"));
    match switches.find(|name| model.declares_outside(name)) {
        Some(name) => {
            let message = format!("GLM before 1.0 doesn't know HIP; use a later one, or define `{name}` in the build");
            Some(Outcome::unsure(found.at, message))
        }
        None => model.is_cuda().then(|| Outcome::needing(Part::Glm)),
    }
}
