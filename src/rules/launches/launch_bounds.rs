//! Keeps only the number of threads in `__launch_bounds__`.

use crate::engine::{Change, Outcome, Rule, Topic};
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("launch-bounds"), check)
    .when(|model| !model.is_native())
    .reports_unread("`__launch_bounds__`")
    .supersedes(&["api-name", "helper", "toolkit-namespace", "warp-function"]);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let arguments = found.get("arguments")?;
    let (threads, comma) = (*arguments.children().first()?, arguments.part(","));
    // HIP's is a macro, which would split `Size<T, 8>::value` at the comma.
    let brackets = threads.has_bare_comma().then(|| Change::wrap(threads, "(", ")"));
    if model.options.keeps_cuda {
        // The macro in hip_compat passes over the other numbers.
        return brackets.map(|brackets| Outcome::fix(Topic::Language, brackets));
    }
    if comma.is_some() && arguments.has_directive() {
        return Some(Outcome::unsure(
            found.at,
            "a conditional stands in these bounds; keep only the number of threads",
        ));
    }
    let rest = comma
        .zip(arguments.parts().last())
        .map(|(comma, close)| Change::delete(comma.until(close)));
    Some(Outcome::fix(
        Topic::Language,
        brackets.into_iter().flatten().chain(rest),
    ))
}
