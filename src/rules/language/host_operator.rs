//! Makes a project's own operator on two vectors give way to HIP's under g++.

use crate::diagnostic::Concern;
use crate::engine::{Change, Outcome, Pick, Rule, Topic, Triggers};
use crate::names::compat::Part;
use crate::semantic::{Binding, Fact, Model, Type};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(
    query!("host-operator"),
    Triggers::Picked(Pick::FreeOperators(OPERATORS)),
    check,
)
.when(|model| model.program.is_on_host && model.is_from_cuda() && model.program.has(&Fact::HasVectors));

const OPERATORS: &[&str] = &["+", "-", "*", "/", "+=", "-=", "*=", "/="];
const MARK: &str = "HIPIFY_YIELD";

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (name, parameters) = (found.get("name")?, found.get("parameters")?.children());
    let function = name
        .near_ancestors()
        .find(|node| node.kind() == "function_definition")?;
    let [left, right] = <[Node; 2]>::try_from(parameters)
        .ok()?
        .map(|it| it.descendants().find_map(Binding::at));
    let (left, right) = left.zip(right)?;
    let Type::Vector(size) = model.type_bound(left) else {
        return None;
    };
    let is_global = function.parent().is_none() && !function.is_in_macro();
    if !is_global
        || model.spelled_type_of(left) != model.spelled_type_of(right)
        || function.macros_before(name).any(|it| it == MARK)
    {
        return None;
    }
    let (vector, symbol) = (model.spelled_type_of(left)?, name.parts().last()?.text());
    let body: String = function.field("body")?.children().into_iter().map(Node::text).collect();
    if plain_bodies(&vector, size, [&left.name.text(), &symbol, &right.name.text()]).contains(&body) {
        let fix = Outcome::fix(Topic::Language, [Change::before(function, format!("{MARK} "))]);
        return Some(fix.undone_by(MARK, "").needs(Part::Language, Concern::NeedsCompat));
    }
    let message =
        "this operator is ambiguous with HIP's under g++, so the host files that use it need the HIP compiler";
    Some(Outcome::unsure(name, message))
}

/// The ways to work on each element by itself, without layout.
fn plain_bodies(vector: &str, size: usize, [left, symbol, right]: [&str; 3]) -> Vec<String> {
    let each =
        |element: &dyn Fn(&str) -> String| Vec::from_iter(["x", "y", "z", "w"].into_iter().take(size).map(element));
    let elements = each(&|field| format!("{left}.{field}{symbol}{right}.{field}"));
    let Some(operation) = symbol.strip_suffix('=') else {
        let list = elements.join(",");
        return vec![
            format!("returnmake_{vector}({list});"),
            format!("return{{{list}}};"),
            format!("return{vector}{{{list}}};"),
        ];
    };
    let spelled_out = each(&|field| format!("{left}.{field}={left}.{field}{operation}{right}.{field}"));
    let bodies = [elements, spelled_out].map(|statements| statements.join(";") + ";");
    bodies
        .into_iter()
        .flat_map(|body| [format!("{body}return{left};"), body])
        .collect()
}
