//! Drops `struct` and `enum` before a name that is only an alias in HIP.

use crate::config::Job;
use crate::engine::{Change, List, Outcome, Reach, Role, Rule, Topic};
use crate::names::compat::Part;
use crate::names::{Difference, Entry, vector_size};
use crate::semantic::{Fact, Model};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("untagged-type"), check)
    .list(List::Table(is_untagged))
    .reach(Reach::Inactive)
    .supersedes(&["api-name"]);

fn is_untagged(entry: &Entry, model: &Model) -> bool {
    match entry.name() {
        Some(_) => {
            model.options.edits(Job::OwnTables)
                && entry
                    .cuda
                    .is_some_and(|name| name.difference == Some(Difference::Untagged))
        }
        None => vector_size(&entry.text).is_some() && (model.program.is_gpu || model.program.has(&Fact::IsCuda)),
    }
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let specifier = found.get("specifier")?;
    // This one is mostly a pointer's target in a header that includes nothing, and has a tag of another name.
    if let Some(tag) = tag_of(found.at).filter(|_| model.is_toolkit(found.at)) {
        return Some(Outcome::rename(Topic::Language, found.at, tag).or_alias(Role::Api));
    }
    // A definition and `struct X;` need their keyword.
    let is_use =
        specifier.field("body").is_none() && (specifier.is_in_macro() || specifier.near_parent().is_some_and(declares));
    let keyword = specifier
        .parts()
        .next()
        .filter(|first| matches!(first.kind(), "struct" | "enum" | "union") && is_use && model.is_toolkit(found.at))?;
    // C needs the keyword before NVIDIA's tags, apart from the vectors'.
    let may_be_c = !model.language().is_surely_cpp() && found.at.entry().cuda.is_some();
    if !(model.options.keeps_cuda && may_be_c) {
        return Some(Outcome::fix(Topic::Language, [Change::delete(keyword)]));
    }
    let (mark, definition) = match keyword.kind() {
        "enum" => ("HIPIFY_ENUM", " enum"),
        _ => ("HIPIFY_STRUCT", " struct"),
    };
    let fix = Outcome::rename(Topic::Language, keyword, mark).undone_by(mark, definition);
    Some(fix.needs(Part::Runtime))
}

/// HIP's tag for a struct that programs declare ahead of its use.
pub fn tag_of(name: Node) -> Option<&'static str> {
    matches!(&*name.text(), "cudaGraphicsResource" | "CUgraphicsResource_st").then_some("_hipGraphicsResource")
}

fn declares(around: Node) -> bool {
    around.kind() != "field_declaration" || around.field("declarator").is_some()
}
