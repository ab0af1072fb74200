//! Lets the operators in a header that was not read win against HIP's on vectors.

use crate::config::Job;
use crate::engine::{List, Outcome, Rule};
use crate::names::compat::Part;
use crate::names::vector_size;
use crate::semantic::{Fact, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("unseen-operator"), check)
    .list(List::Table(|entry, _| is_vector(&entry.text)))
    .job(Job::Compiling)
    .when(may_have_operators)
    .asks_once();

fn is_vector(name: &str) -> bool {
    vector_size(name).is_some()
}

/// PyTorch's headers are never read, and are written for HIP's operators.
fn may_have_operators(model: &Model) -> bool {
    let has_unread = model.program.has(&Fact::HasUnreadHeader) && !model.program.has(&Fact::HasTorch);
    has_unread && model.is_from_cuda() && model.options.compat
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    model
        .is_toolkit(found.at)
        .then(|| Outcome::corrected_by(Part::VectorOperators))
}
