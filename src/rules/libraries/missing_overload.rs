//! Asks for the overloads that HIP lacks of functions that it has.

use crate::engine::{List, Outcome, Rule};
use crate::names::compat::Part;
use crate::semantic::{Fact, Model, Number};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("missing-overload"), check)
    .list(List::Table(is_doubtful))
    .when(|model| model.is_cuda());

/// Only a program with vectors has those overloads, and most have none.
fn is_doubtful(entry: &crate::names::Entry, model: &Model) -> bool {
    match entry.text.trim_end_matches("_system") {
        "atomicAdd" | "__ldg" => model.program.has(&Fact::HasVectors),
        name => matches!(name, "atomicAnd" | "atomicOr" | "atomicXor"),
    }
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let target = model.spelled_type(*found.get("arguments")?.children().first()?)?;
    let part = match (found.at.text().trim_end_matches("_system"), target.as_str()) {
        ("__ldg", "ushort4") => Part::Memory,
        ("atomicAdd", "float2" | "float4") => Part::Atomics,
        ("atomicAnd" | "atomicOr" | "atomicXor", _) if Number::spelled(&target)?.name == "long long" => Part::Atomics,
        _ => return None,
    };
    model.is_toolkit(found.at).then(|| Outcome::needing(part))
}
