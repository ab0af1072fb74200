//! Reports a function for both sides that calls one for the host.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Pick, Rule, Triggers};
use crate::semantic::{Binding, Meaning, Model, Space};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(
    query!("one-sided-call"),
    Triggers::Picked(Pick::CallsForBothSides),
    check,
)
.when(|model| model.program.is_gpu);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = found.at;
    let Meaning::Own(callees) = model.resolve(name) else {
        return None;
    };
    let is_for_host = |&callee: &Binding<'a>| {
        let spaces = callee
            .declaration()
            .and_then(|function| model.written_spaces(function, callee.name));
        model.is_free_function(callee)
            && !callee.is_qualified(&["constexpr"])
            && spaces.is_some_and(|(_, device)| !device)
    };
    let caller = name.ancestors().find(|node| node.kind() == "function_definition")?;
    // A conditional in the function may keep the call from the GPU.
    let is_compiled_for_both = Space::of(caller) == Some(Space::Both)
        && name.branch() == caller.branch()
        && !name
            .ancestors()
            .any(|it| matches!(it.kind(), "sizeof_expression" | "decltype"));
    let message = format!(
        "`{}` is for the host, and this function is for the GPU too",
        name.text()
    );
    (is_compiled_for_both && callees.iter().all(is_for_host))
        .then(|| Outcome::report(Concern::ExecutionSpace, name, message))
}
