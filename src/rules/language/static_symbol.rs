//! Lets the host use a `static` variable of the GPU's before any kernel does, where GPU code is linked separately.

use crate::engine::{Change, Gate, Outcome, Rule, Topic};
use crate::semantic::{Binding, Declared, Model, Space};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("static-symbol"), check)
    .gate(Gate::Beside(|_| QUALIFIERS.into()))
    .when(|model| model.is_cuda() && model.program.build.is_linked_separately);

const QUALIFIERS: &[&str] = &["__device__", "__constant__"];

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let variable = Binding::at(found.at).filter(|it| !it.is_template() && !it.name.is_in_macro())?;
    let is_static = variable.is_qualified(&["static"]) && variable.is_qualified(QUALIFIERS);
    let is_outside_functions = variable.name.enclosing("compound_statement").is_none();
    if variable.kind != Declared::Variable || !is_static || !is_outside_functions {
        return None;
    }
    let mut spaces = model.spaces_using(variable);
    if spaces.next()? != Space::Device || !spaces.any(|it| it == Space::Host) {
        return None;
    }
    let name = found.at.text();
    let function = format!("__attribute__((unused)) static void hipify_first_use_of_{name}() {{ (void)&{name}; }}");
    let change = Change::line_after(variable.declaration()?, format!("#ifdef __HIP__\n{function}\n#endif"));
    Some(Outcome::fix(Topic::Language, [change]))
}
