//! Casts the elements of a braced `dim3`.

use crate::config::Job;
use crate::engine::{Change, Outcome, Rule, Topic};
use crate::semantic::{Fact, Model, Type};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("dim3-narrowing"), check)
    .job(Job::Compiling)
    .when(|model| model.is_from_cuda() && model.mentions_dimensions());

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let lists = model.typed_lists(found.at).into_iter();
    lists
        .filter(|(_, target)| *target == Type::Dim3)
        .map(|(list, _)| cast_items(list, model))
        .reduce(Outcome::and)
}

fn cast_items<'a>(list: Node<'a>, model: &Model<'a>) -> Outcome {
    let items = list.children();
    // A lone element may be a whole `dim3`.
    let is_number = |item| {
        if items.len() > 1 {
            !model.may_be_several(item)
        } else {
            model.type_of(item) == Type::Scalar
        }
    };
    let narrowing = items.iter().filter(|&&item| {
        !item.is_literal() && item.kind() != "initializer_pair" && !is_unsigned(item) && is_number(item)
    });
    let cast = if model.program.has(&Fact::IsC) {
        "(unsigned)("
    } else {
        "static_cast<unsigned>("
    };
    let fix = Outcome::fix(
        Topic::Language,
        narrowing.flat_map(|&item| Change::wrap(item, cast, ")")),
    );
    if fix.has_fix() {
        fix.or_supplement("narrowing")
    } else {
        fix
    }
}

fn is_unsigned(item: Node) -> bool {
    item.cast_type().is_some_and(|to| {
        matches!(
            to.text().trim_start_matches("std::"),
            "unsigned" | "unsignedint" | "uint" | "uint32_t"
        )
    })
}
