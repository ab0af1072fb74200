//! Gives a macro that holds `__device__` in nvcc's device pass alone both qualifiers in both of clang's passes.

use crate::engine::{Change, Gate, Outcome, Reach, Rule, Text, Topic};
use crate::semantic::Model;
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("qualifier-macro"), check)
    .gate(Gate::Chosen(|model, _| {
        model.guards().one_pass_macros.keys().copied().collect()
    }))
    .reach(Reach::Inactive);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let definition = model
        .guards()
        .one_pass_macros
        .get(&found.at.first_token())
        .filter(|it| !it.is_redefined)?;
    let name = found.at.macro_name()?;
    let host = if definition.has_host { "" } else { "__host__ " };
    let lines = Text::from(format!("#ifdef __HIP__\n#undef {name}\n#define {name} {host}"))
        .then_copy(definition.body)
        .then("\n#endif");
    Some(Outcome::fix(
        Topic::Guards,
        [Change::line_after(definition.conditional, lines)],
    ))
}
