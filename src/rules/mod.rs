//! The rules, in a folder for each job. Each is one file here, one in `queries/rules/`, and one folder in
//! `tests/fixtures/rules/`. A rule that only reports words is a row in `data/`. Their order means nothing.

/// The query of the rule with this name.
macro_rules! query {
    ($name:literal) => {
        crate::syntax::Query {
            name: $name,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/queries/rules/", $name, ".scm")),
        }
    };
}

mod guards;
mod includes;
mod language;
mod launches;
mod libraries;
mod names;
mod ptx;
mod reported_words;
mod torch;
mod warps;

pub use includes::implicit_header;
pub use names::cuda_string::suspects as suspect_strings;
pub use names::kept_mark::uses as kept_marks;
pub use names::pasted_name::macros as pasting_macros;
pub use torch::runtime::adds_runtime as torch_adds_runtime;
pub use torch::torch_include::{copy_of as torch_copy_of, may_change as may_be_torchs};
pub use torch::withheld::turn_into_findings as withhold_fixes;

use crate::engine::Rule;

pub fn all() -> impl Iterator<Item = &'static Rule> {
    [
        names::RULES,
        includes::RULES,
        launches::RULES,
        guards::RULES,
        warps::RULES,
        ptx::RULES,
        language::RULES,
        libraries::RULES,
        torch::RULES,
        &reported_words::RULES,
    ]
    .into_iter()
    .flatten()
}
