//! Reports host code that reads a constant array or struct of the GPU's.

use crate::diagnostic::Concern;
use crate::engine::{Gate, List, Outcome, Rule};
use crate::semantic::{Fact, Model, Space};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("device-table"), check)
    .list(List::Words(|model| {
        model.program.names_of(Fact::MayBeDeviceTable).collect()
    }))
    .gate(Gate::InFunction(|it| it.may_run_on_host()));

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = found.at;
    let table = model.only_binding(name).filter(|it| it.name != name)?;
    let function = name.enclosing("function_definition")?;
    // A conditional in the function may keep the read from the host, and a macro may hold the function's qualifiers.
    let is_on_host = match model.space(name) {
        Space::Device => false,
        Space::Both => name.branch() == function.branch(),
        Space::Host => function.macros_before(function.field("declarator")?).next().is_none(),
    };
    let is_table = table.is_qualified(&["__device__", "__constant__"]) && table.is_qualified(&["const", "constexpr"]);
    let message = format!(
        "the host's `{}` is empty in HIP, and has its values under nvcc",
        name.text()
    );
    (is_table && is_on_host && !name.near_ancestors().any(spares_values))
        .then(|| Concern::DeviceTable.at(name, message))
}

/// Whether some code needs only a variable's size or identity, or is worked out by the compiler.
fn spares_values(around: Node) -> bool {
    match around.kind() {
        "sizeof_expression" | "decltype" | "static_assert_declaration" | "template_argument_list" => true,
        "declaration" => around.parts().any(|part| part.text() == "constexpr"),
        "call_expression" => around.field("function").is_some_and(|name| {
            let text = name.text();
            text.to_lowercase().contains("symbol") || text == "std::size" || !text.contains(char::is_lowercase)
        }),
        _ => false,
    }
}
