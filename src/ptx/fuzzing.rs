//! What the target in `fuzz/` needs to see of the PTX parser.

use super::{Constraint, Helpers, translate};

/// Translates PTX whose operands have the constraints in `list`, with and without the header's functions.
/// Panics if a translation is not what its callers rely on.
pub fn ptx(code: &str, list: &str) {
    let constraints: Option<Vec<_>> = list.split_terminator(',').map(Constraint::parse).collect();
    for helpers in [Helpers::Allowed, Helpers::Forbidden] {
        let Ok(translation) = translate(code, constraints.as_deref(), helpers) else {
            continue;
        };
        let text = String::from_iter(translation.body.into_iter().chain(translation.expression));
        let count = |bracket| text.matches(bracket).count();
        assert!(count('(') == count(')') && count('{') == count('}'), "{text}");
        assert!(
            !text.contains(['"', '\\', '#']) && !text.contains("//") && !text.contains("/*"),
            "{text}"
        );
    }
}
