//! Gives raw memory to a `__shared__` object whose constructor does something.

use crate::diagnostic::Concern;
use crate::engine::{Change, Outcome, Pick, Rule, Text, Topic, Triggers};
use crate::names::compat::Part;
use crate::semantic::{Binding, Model, Type};
use crate::syntax::{Match, Node};

pub const RULE: Rule =
    Rule::new(query!("shared-object"), Triggers::Picked(Pick::SharedObjects), check).when(|model| model.is_cuda());

const MARK: &str = "HIPIFY_SHARED";

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (written, declarator) = (found.get("type")?, found.get("declarator")?);
    let (declaration, binding) = (written.near_parent()?, declarator.descendants().find_map(Binding::at)?);
    let is_object =
        binding.declarators().all(|it| it.kind() == "array_declarator") && !binding.is_qualified(&["extern"]);
    let Type::Record(class) = model.type_written(written) else {
        return None;
    };
    if !is_object || !sets_members(class, model, 0) {
        return None;
    }
    let block = declaration.ancestors().find(|node| node.kind() == "compound_statement");
    // The name becomes a reference, which a lambda would capture as a copy.
    let has_lambda = |block: Node| {
        block
            .all_nodes(4000)
            .is_none_or(|all| all.iter().any(|it| it.kind() == "lambda_expression"))
    };
    let is_alone = declaration.parts().count() == 4;
    if !is_alone || block.is_none_or(has_lambda) {
        let message = format!(
            "`{}` has a constructor, which HIP refuses for a __shared__ object",
            written.text()
        );
        return Some(Outcome::report(Concern::ChangedSignature, binding.name, message));
    }
    let sizes = &declarator.source()[binding.name.source().len()..];
    let text = Text::from(format!("{MARK}({}, ", binding.name.text()))
        .then(sizes)
        .then(", ")
        .then(written.source())
        .then(");");
    let fix = Outcome::fix(Topic::Language, [Change::replace(declaration, text)]);
    Some(
        fix.undone_by(MARK, "(name, sizes, ...) __shared__ __VA_ARGS__ name sizes")
            .needs(Part::Language, Concern::NeedsCompat),
    )
}

/// Whether a class's default constructor does anything.
fn sets_members<'a>(class: Node<'a>, model: &Model<'a>, depth: usize) -> bool {
    let is_default_constructor = |member: Node| {
        let declarator = member
            .field("declarator")
            .filter(|it| it.field("parameters").is_some_and(|it| it.children().is_empty()));
        declarator
            .and_then(|it| it.field("declarator"))
            .zip(class.field("name"))
            .is_some_and(|(a, b)| a.text() == b.text())
    };
    let sets = |member: Node<'a>| match member.kind() {
        "function_definition" if is_default_constructor(member) => {
            member.part("field_initializer_list").is_some()
                || member.field("body").is_some_and(|it| !it.children().is_empty())
        }
        "field_declaration" if !member.parts().any(|it| it.text() == "static") => {
            let is_plain = member
                .field("declarator")
                .is_some_and(|it| it.is_name() || it.kind() == "array_declarator");
            let inner = member
                .field("type")
                .filter(|_| is_plain && depth < 4)
                .map(|it| model.type_written(it));
            let has_value = is_plain && member.field("default_value").is_some();
            has_value || matches!(inner, Some(Type::Record(inner)) if sets_members(inner, model, depth + 1))
        }
        _ => false,
    };
    class
        .field("body")
        .is_some_and(|body| body.children().into_iter().any(sets))
}
