//! Keeps a piece of code from AMD builds.

use crate::engine::{Change, Outcome, Topic};
use crate::syntax::Node;

/// None if no directive can stand around it.
pub fn hide(code: Node) -> Option<Outcome> {
    let can_be_guarded = !code.has_directive() && !code.is_in_macro();
    can_be_guarded.then(|| {
        Outcome::fix(
            Topic::Guards,
            Change::surround(code, "#ifndef __HIP_PLATFORM_AMD__", "#endif"),
        )
    })
}
