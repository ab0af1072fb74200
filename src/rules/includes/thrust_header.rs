//! Adds the headers of Thrust's that NVIDIA's include along the way.

use crate::engine::{Outcome, Pick, Rule, Triggers};
use crate::semantic::{Fact, Model};
use crate::syntax::Match;

pub const RULE: Rule =
    Rule::new(query!("thrust-header"), Triggers::Picked(Pick::Qualified(NAMES)), check).when(|model| model.is_cuda());

const NAMES: &[&str] = &[
    "constant_iterator",
    "counting_iterator",
    "discard_iterator",
    "make_constant_iterator",
    "make_counting_iterator",
    "make_discard_iterator",
    "make_zip_function",
    "max_element",
    "min_element",
    "minmax_element",
    "sequence",
    "tabulate",
    "zip_function",
];

/// Each with what its names end in.
pub const HEADERS: &[(&str, &str)] = &[
    ("thrust/extrema.h", "_element"),
    ("thrust/iterator/constant_iterator.h", "constant_iterator"),
    ("thrust/iterator/counting_iterator.h", "counting_iterator"),
    ("thrust/iterator/discard_iterator.h", "discard_iterator"),
    ("thrust/sequence.h", "sequence"),
    ("thrust/tabulate.h", "tabulate"),
    ("thrust/zip_function.h", "zip_function"),
];

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let &(header, _) = HEADERS.iter().find(|(_, ending)| found.at.text().ends_with(ending))?;
    let is_lacking = found.get("scope")?.text() == "thrust" && !model.program.has(&Fact::Includes(header));
    (is_lacking && model.is_from(found.at, &["thrust"])).then(|| Outcome::include(header))
}
