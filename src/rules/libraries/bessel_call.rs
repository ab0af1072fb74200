//! Gives the Bessel functions their overloads for `float`. Their names are too common as variables for `data/helpers.tsv`.

use crate::engine::{Outcome, Rule};
use crate::names::compat::Part;
use crate::semantic::{Meaning, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("bessel-call"), check).when(|model| model.is_cuda() && model.options.compat);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let is_own = matches!(model.resolve(found.at), Meaning::Own(_));
    (!is_own).then(|| Outcome::corrected_by(Part::FloatMath))
}
