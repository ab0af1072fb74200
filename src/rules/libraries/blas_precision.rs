//! Keeps cuBLAS's choices of precision from making a call of hipBLAS fail.

use crate::diagnostic::Concern;
use crate::engine::{List, Outcome, Role, Rule, Topic};
use crate::names::compat::Part;
use crate::names::{Entry, Library};
use crate::semantic::Model;
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("blas-precision"), check)
    .list(List::Table(|entry, _| is_refused(entry)))
    .supersedes(&["api-name"]);

/// Plain arithmetic in the type that they name satisfies each of them, apart from the first.
const REFUSED: &[&str] = &[
    "HIPBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION",
    "HIPBLAS_PEDANTIC_MATH",
    "HIPBLAS_TENSOR_OP_MATH",
    "HIPBLAS_TF32_TENSOR_OP_MATH",
    "HIPBLAS_COMPUTE_16F_PEDANTIC",
    "HIPBLAS_COMPUTE_32F_FAST_16BF",
    "HIPBLAS_COMPUTE_32F_FAST_16F",
    "HIPBLAS_COMPUTE_32F_FAST_TF32",
    "HIPBLAS_COMPUTE_32F_PEDANTIC",
    "HIPBLAS_COMPUTE_32I_PEDANTIC",
    "HIPBLAS_COMPUTE_64F_PEDANTIC",
];

const MAX_NODES: usize = 20_000;

fn is_refused(entry: &Entry) -> bool {
    entry.name().is_some_and(|name| name.library == Library::Blas) && REFUSED.contains(&entry.hip_text())
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = Some(found.at).filter(|&name| model.is_toolkit(name) && !name.is_compared())?;
    let hip = name.entry().hip_text();
    match receiver(choice_around(name)) {
        Some(Library::Blas) if model.options.compat && hip != REFUSED[0] => {
            let new = hip.replacen("HIPBLAS", "HIPIFY_BLAS", 1);
            let fix = Outcome::rename(Topic::Library(Library::Blas), name, &new).or_alias(Role::Api);
            Some(fix.needs_or(Part::Blas, Concern::RefusedCall))
        }
        // hipBLASLt takes these compute types.
        Some(Library::BlasLt) => None,
        None if hip.contains("COMPUTE") && model.uses(Library::BlasLt) => None,
        _ => {
            let message = format!("hipBLAS answers `{hip}` with `HIPBLAS_STATUS_NOT_SUPPORTED`");
            Some(Concern::RefusedCall.at(name, message))
        }
    }
}

/// The library to whose functions a value goes: as an argument, or through a local variable that has no other use.
fn receiver(value: Node) -> Option<Library> {
    let library = |argument: Node| Some(argument.callee()?.entry().name()?.library);
    let Some(variable) = value.directly_in("init_declarator") else {
        return library(value);
    };
    let name = variable.field("declarator")?.text();
    let later: Option<Vec<_>> = variable.later_statements().map(|it| it.all_nodes(MAX_NODES)).collect();
    let mut uses = later?
        .into_iter()
        .flatten()
        .filter(|it| it.kind() == "lambda_expression" || it.is_name() && it.text() == name);
    let first = library(uses.next()?)?;
    uses.all(|it| library(it) == Some(first)).then_some(first)
}

/// The whole of `allowed ? value : other`.
fn choice_around(value: Node) -> Node {
    let passes_on = |around: &Node| {
        matches!(
            around.kind(),
            "conditional_expression" | "parenthesized_expression" | "cast_expression"
        )
    };
    value.near_ancestors().take_while(passes_on).last().unwrap_or(value)
}
