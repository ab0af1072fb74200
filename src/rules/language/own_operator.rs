//! Lets a project's own operators on vectors win against HIP's, which CUDA lacks.
//!
//! Any operator may come to take a vector: through a template, an alias, a base class or a conversion. So none is
//! looked into, and the compiler picks among them as nvcc did.

use crate::config::Job;
use crate::engine::{Outcome, Rule};
use crate::names::compat::Part;
use crate::semantic::{Fact, Model};
use crate::syntax::{Lexical, TokenId};

pub const RULE: Rule = Rule::lexical(query!("own-operator"), |_, tokens| tokens.operators(SYMBOLS), check)
    .job(Job::Compiling)
    .when(|model| model.is_from_cuda() && model.program.has(&Fact::HasVectors))
    .asks_once();

/// How the operators of HIP's vector types start.
const SYMBOLS: &[&str] = &["+", "-", "*", "/", "%", "&", "|", "^", "~", "<<", ">>", "==", "!="];

fn check(_: TokenId, _: &Model, _: Lexical) -> Option<Outcome> {
    Some(Outcome::corrected_by(Part::VectorOperators))
}
