//! Gives every conversion between an integer and a half or bf16 CUDA's result, with no edit to the code.

use crate::config::Job;
use crate::engine::{List, Outcome, Rule};
use crate::names::compat::Part;
use crate::names::{Entry, Library, NameKind};
use crate::semantic::{Fact, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("small-float-integer"), check)
    .list(List::Table(|entry, model| part_for(entry, model).is_some()))
    .job(Job::Compiling)
    .when(|model| model.is_cuda() && model.options.compat)
    .asks_once();

fn part_for(entry: &Entry, model: &Model) -> Option<Part> {
    let name = entry.name()?;
    let part = match name.library {
        Library::Half => Part::HalfCasts,
        Library::Bf16 => Part::Bf16Casts,
        _ => return None,
    };
    // A value may come from a function, with its type never named. Both types have functions such as `__hadd`.
    let makes_one = name.kind == NameKind::Function
        && (name.cuda.contains("2half") || name.cuda.contains("bfloat16") || name.cuda.ends_with("_as_half"))
        && model.program.has(&Fact::Includes(name.library.header()));
    let is_type = matches!(name.kind, NameKind::Type | NameKind::Tag) && model.names_type_of(name.library);
    (is_type || makes_one).then_some(part)
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let part = part_for(found.at.entry(), model).filter(|_| model.is_toolkit(found.at))?;
    Some(Outcome::corrected_by(part))
}
