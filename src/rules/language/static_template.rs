//! Removes `static` from a function template that was first declared without it.

use crate::config::Job;
use crate::engine::{Change, Outcome, Pick, Rule, Topic, Triggers};
use crate::semantic::{Binding, Model, Signature};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(
    query!("static-template"),
    Triggers::Picked(Pick::StaticTemplates),
    check,
)
.job(Job::Repair)
.when(|model| model.program.is_gpu && model.is_cuda());

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let function = Binding::at(found.at)?;
    let keyword = function.declaration()?.parts().find(|part| part.text() == "static")?;
    let own = shape(function)?;
    let is_earlier = |other: &Binding<'a>| match model.is_here(other.name) {
        true => other.name.tokens().first < found.at.tokens().first,
        false => other.body().is_none(),
    };
    let mut earlier = model.functions_named(found.at);
    earlier.retain(|other| is_earlier(other) && shape(*other).as_ref() == Some(&own));
    let is_external = |other: &Binding<'a>| other.body().is_none() && !other.is_qualified(&["static"]);
    (!earlier.is_empty() && earlier.iter().all(is_external))
        .then(|| Outcome::fix(Topic::Language, [Change::delete(keyword)]))
}

/// A template's signature, and the number of its own parameters.
fn shape(function: Binding) -> Option<(Signature, usize)> {
    let template = function.declaration()?.near_parent()?;
    let signature = Signature::of(function.name)?;
    Some((signature, template.field("parameters")?.children().len()))
}
