//! Reports a kernel whose body an AMD build loses.

use crate::config::{Capability, Job};
use crate::diagnostic::Concern;
use crate::engine::{Gate, Outcome, Rule};
use crate::semantic::{Binding, Fact, Meaning, Model, Space};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("empty-kernel"), check)
    .gate(Gate::InFunction(|it| it.may_run_on_gpu()))
    .job(Job::Compiling)
    .when(|model| model.program.has(&Fact::LosesCode));

const MAX_NODES: usize = 5000;
/// How many calls deep the project's functions are followed.
const MAX_DEPTH: usize = 3;
/// Parts of the names of functions and macros that only fail, or quieten a warning.
const IDLE: &[&str] = &[
    "abort",
    "assert",
    "no_device",
    "not_",
    "print",
    "sync",
    "trap",
    "unreachable",
    "unsupported",
    "unused",
];

/// What a function does in an AMD build.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Work {
    Nothing,
    /// Nothing, though an NVIDIA build does something from this capability on.
    Lost(Option<Capability>),
    Something,
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (function, declarator) = (found.at.near_parent()?, found.get("declarator")?);
    let mut qualifiers = function.parts().filter(|&it| it != found.at);
    let is_kernel = qualifiers.any(|it| it.has_word("__global__"))
        || function
            .macros_before(declarator)
            .any(|name| model.program.has(&Fact::MakesKernel(name.into_owned())));
    let name = declarator
        .inner("function_declarator")
        .filter(|_| is_kernel)?
        .field("declarator")?;
    let since = match work_of(found.at, model, MAX_DEPTH) {
        Work::Lost(since) => since,
        // It is the stub that stands in for the kernel in another branch.
        Work::Nothing if model.state(found.at).is_only_for_some_gpus() => None,
        _ => return None,
    };
    let advice = match since.filter(|&since| since > model.options.capability) {
        Some(since) => format!(", since it is for `capability = {since}` or later"),
        None => String::new(),
    };
    Some(Concern::EmptyKernel.at(
        name,
        format!("an AMD build loses the body of `{}`{advice}", name.text()),
    ))
}

fn work_of<'a>(body: Node<'a>, model: &Model<'a>, depth: usize) -> Work {
    let (mut most, mut has_returned) = (Work::Nothing, false);
    for statement in body.statements() {
        let Some(nodes) = statement.all_nodes(MAX_NODES) else {
            return Work::Something;
        };
        for node in nodes {
            let (state, work) = (model.state(node), work_at(node, model, depth));
            match work {
                Work::Something if has_returned => return Work::Lost(None),
                Work::Something if state.is_on_gpu() => return work,
                _ if state.is_on_gpu() => most = most.max(work),
                Work::Something if state.is_lost => most = most.max(Work::Lost(state.since)),
                _ => {}
            }
        }
        has_returned |= statement.kind() == "return_statement" && model.state(statement).is_only_for_some_gpus();
    }
    most
}

/// A store, PTX, or a call that may do either.
fn work_at<'a>(node: Node<'a>, model: &Model<'a>, depth: usize) -> Work {
    let is_statement = node.is_directly_in("expression_statement");
    match node.kind() {
        _ if node.has_error() => Work::Something,
        "gnu_asm_expression" if !node.text().contains("trap") => Work::Something,
        "assignment_expression" | "update_expression"
            if is_statement && node.parts().all(|it| !is_local(it, model)) =>
        {
            Work::Something
        }
        "call_expression" => work_of_call(
            node.field("function").map_or(node, Node::last_name),
            is_statement,
            model,
            depth,
        ),
        "identifier" if is_statement => work_of_call(node, true, model, depth),
        _ => Work::Nothing,
    }
}

/// Whether what is assigned is a variable of the function's own.
fn is_local<'a>(target: Node<'a>, model: &Model<'a>) -> bool {
    let is_automatic = |it: Binding<'a>| {
        model.space(it.name) != Space::Host && !it.declarators().any(|it| it.kind() == "reference_declarator")
    };
    target.role() != "right" && target.is_name() && model.only_binding(target).is_some_and(is_automatic)
}

/// A function that was not read is taken to be called for its effect if its result is dropped.
fn work_of_call<'a>(function: Node<'a>, is_statement: bool, model: &Model<'a>, depth: usize) -> Work {
    let name = function.text().to_lowercase();
    let is_idle = IDLE.iter().any(|part| name.contains(part)) && !name.contains("async") && !name.contains("matrix");
    let own = match model.resolve(function) {
        Meaning::Own(found) if depth > 0 => found,
        _ => Vec::new(),
    };
    let read = own
        .iter()
        .filter_map(|it| it.body())
        .map(|body| work_of(body, model, depth - 1))
        .max();
    read.unwrap_or(match is_statement && !is_idle || name.starts_with("atomic") {
        true => Work::Something,
        false => Work::Nothing,
    })
}
