//! Gives each of the toolkit's names its HIP form, and reports those that have none.

use super::untagged_type::tag_of;
use crate::config::Job;
use crate::diagnostic::Concern;
use crate::engine::{Alias, List, Outcome, Reach, Role, Rule, Topic, Usage};
use crate::names::{Entry, Library, Name};
use crate::semantic::{Binding, DRIVER_GUARD, Meaning, Model};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("api-name"), check)
    .list(List::Table(is_listed))
    .job(Job::OwnTables)
    .reach(Reach::Inactive)
    .reports_unread("name");

fn is_listed(entry: &Entry, _: &Model) -> bool {
    entry.is_renamed() || entry.name().is_some_and(|name| name.needs_rocm_7)
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let node = found.at;
    let name = node.entry().name().filter(|name| is_meant(node, name, model))?;
    match model.resolve(node) {
        Meaning::Toolkit => {}
        // This token is not counted as CUDA's, so the alias becomes a declaration, and the compiler decides.
        Meaning::Unknown if model.options.keeps_cuda && node.entry().is_renamed() && name.hip.is_some() => {
            return Some(Outcome::default().or_aliases(vec![Alias::new(
                name.cuda,
                name.hip?,
                Role::Api,
                Usage::Plain,
            )]));
        }
        Meaning::Unknown if node.entry().is_renamed() => {
            let next = name
                .hip
                .map_or("HIP has no form of it".to_owned(), |hip| format!("write `{hip}`"));
            return Some(Outcome::unsure(
                node,
                format!("`{}` may be the project's own here; if it is CUDA's, {next}", name.cuda),
            ));
        }
        _ => return None,
    }
    let Some(hip) = name.hip else {
        let is_use = !node.is_tested() && !is_opaque(node) && Binding::at(node).is_none();
        return is_use.then(|| Concern::UnsupportedApi.at(node, format!("`{}` has no HIP form", name.cuda)));
    };
    let outcome = if node.entry().is_renamed() {
        // One alias serves every use, so it must be the name that `struct` may stand before.
        let hip = tag_of(node).filter(|_| model.options.keeps_cuda).unwrap_or(hip);
        Outcome::rename(Topic::Library(name.library), node, hip).or_alias(Role::Api)
    } else {
        Outcome::default()
    };
    Some(match name.needs_rocm_7 && !node.is_tested() {
        true => outcome.and(Concern::NeedsRocm7.at(node, format!("`{hip}` is missing from ROCm 6.4"))),
        false => outcome,
    })
}

/// `struct X;` and a pointer to an unknown struct compile.
fn is_opaque(name: Node) -> bool {
    let specifier = name.directly_in("struct_specifier");
    let is_pointer = |declarator: Node| declarator.kind().ends_with("pointer_declarator");
    specifier.is_some_and(|it| {
        it.near_parent()
            .is_none_or(|declaration| declaration.field("declarator").is_none_or(is_pointer))
    })
}

/// Some of the toolkit's names are everyday words, and versions in conditions belong to the guards.
fn is_meant<'a>(node: Node<'a>, name: &Name, model: &Model<'a>) -> bool {
    const PREFIXES: &[&str] = &["cu", "CU", "nv", "NV", "__", "make_", "Cub", "_C"];
    if name.library == Library::Property {
        return node
            .callee()
            .and_then(|function| function.entry().name())
            .is_some_and(|it| it.cuda.ends_with("GetProperty"));
    }
    if name.cuda == DRIVER_GUARD {
        // Its HIP form holds in every program, and would switch on driver code in those that had none.
        // An overload for the driver's errors stays off too, since the runtime's takes them in HIP.
        let stays_off = !model.options.keeps_cuda && model.guards_collision(node);
        return model.program.sees_toolkit(Library::Driver) && !stays_off;
    }
    if name.hip == Some("HIP_VERSION") {
        // `#define MINIMUM CUDA_VERSION` and `#define CUDA_VERSION 0` feed conditions too.
        let is_bracketed = node.ancestors().any(|it| {
            matches!(
                it.kind(),
                "argument_list" | "parenthesized_expression" | "compound_statement" | "condition_clause"
            )
        });
        return node.directive().is_none() || node.is_in_macro() && is_bracketed;
    }
    let is_vector = name.cuda.ends_with("4_16a") || name.cuda.ends_with("4_32a");
    let is_builtin = (name.library == Library::Device || is_vector) && model.program.is_gpu;
    PREFIXES.iter().any(|prefix| name.cuda.starts_with(prefix)) || model.uses(name.library) || is_builtin
}
