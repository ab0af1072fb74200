//! Keeps arithmetic on a `CUdeviceptr`, which is an integer in CUDA and a `void*` in HIP.

use crate::engine::{Change, Gate, Outcome, Rule, Topic};
use crate::names::Library;
use crate::names::compat::Part;
use crate::semantic::{Fact, Model, Type};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("device-pointer"), check)
    .gate(Gate::Beside(|model| model.handle_words()))
    .when(|model| !model.is_native());

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    // The grammar reads `(char*&)p += 4` as a cast of the whole assignment.
    let around = found.at.near_ancestors().nth(1).map_or("", Node::kind);
    let cast = match found.at.kind() {
        "+" | "-" => "(char*)",
        _ if matches!(around, "cast_expression" | "pointer_expression") => return None,
        _ if model.program.has(&Fact::IsC) => "*(char**)&",
        _ => "(char*&)",
    };
    let adapt = |operand: Node<'a>, cast: &'static str| match model.type_of(operand) {
        Type::Toolkit("hipDeviceptr_t") if model.options.keeps_cuda && cast.contains("char") => {
            let mark = if cast == "(char*)" {
                "HIPIFY_ADDRESS"
            } else {
                "HIPIFY_ADDRESS_IN"
            };
            Some(Outcome::wrap_in_mark(Topic::Library(Library::Driver), operand, mark).needs(Part::Runtime))
        }
        Type::Toolkit("hipDeviceptr_t") => {
            let changes = match operand.kind() {
                "conditional_expression" | "assignment_expression" => {
                    Change::wrap(operand, format!("{cast}("), ")").into()
                }
                _ => vec![Change::before(operand, cast)],
            };
            Some(Outcome::fix(Topic::Library(Library::Driver), changes))
        }
        Type::Unknown if may_be_handle(operand, model) => {
            let advice = match model.options.keeps_cuda {
                true => "work on it as a `size_t`, and cast the result back".to_owned(),
                false => format!("write `{cast}` before it"),
            };
            Some(Outcome::unsure(
                operand,
                format!("if this is a `CUdeviceptr`, {advice}"),
            ))
        }
        _ => None,
    };
    let other = if cast == "(char*)" { cast } else { "(size_t)" };
    [("left", cast), ("right", other)]
        .into_iter()
        .filter_map(|(side, cast)| adapt(found.get(side)?, cast))
        .reduce(Outcome::and)
}

/// It has a handle's name, and is a member of something unknown, is in a map, or depends on a macro's caller.
fn may_be_handle<'a>(operand: Node<'a>, model: &Model<'a>) -> bool {
    let is_named_so = |name: Node| model.program.has(&Fact::MayBeHandle(name.text().into_owned()));
    match operand.kind() {
        "identifier" => operand.is_in_macro() && !operand.is_macro_parameter() && is_named_so(operand),
        "subscript_expression" => {
            (operand.field("argument")).is_some_and(|it| is_named_so(it) && model.type_of(it) == Type::Other)
        }
        _ => operand.field("field").is_some_and(is_named_so) && model.type_of_owner(operand) == Type::Unknown,
    }
}
