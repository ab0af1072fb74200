//! The rules, one to a file, in the order in which they run.

mod api_copies;
mod block_transposes;
mod cache_hints;
mod calls;
mod compute_capability;
mod dependent_templates;
mod device_pointers;
mod device_runtime;
mod enum_integers;
mod guards;
mod hcc;
mod helpers;
mod identifiers;
pub mod implicit_headers;
mod includes;
mod initializers;
mod inline_ptx;
pub mod launches;
mod library_differences;
mod literal_suffixes;
mod member_qualifiers;
pub mod merged_names;
pub mod namespaces;
mod overloads;
mod pairs;
pub mod pasted_names;
mod specifiers;
mod spin_locks;
mod standard_calls;
pub mod strings;
pub mod torch;
pub mod vectors;
pub mod warps;

use super::Context;
use crate::config::Options;

pub struct Rule {
    /// The identifiers that it looks for, besides those in the name tables.
    pub words: &'static [&'static str],
    pub runs: Runs,
    pub run: fn(&mut Context),
}

#[derive(Clone, Copy)]
pub enum Runs {
    Always,
    /// Outside the PyTorch profiles, which have name tables of their own.
    WithOwnTables,
    /// Outside the PyTorch profiles, and in them where `compat` is asked for.
    ForMeaning,
    ForTorch,
}

impl Runs {
    pub fn with(self, options: &Options) -> bool {
        match self {
            Self::Always => true,
            Self::WithOwnTables => options.torch.is_none(),
            Self::ForMeaning => options.torch.is_none() || options.compat,
            Self::ForTorch => options.torch.is_some(),
        }
    }
}

/// Words in no table that are enough to make a file worth translating.
pub const TELLING: [&[&str]; 3] = [namespaces::TELLING, hcc::TELLING, specifiers::TELLING];

/// A rule that renames a token claims it, so the general ones come after the particular ones. Rules
/// that copy code come last, so that the copy has the others' edits.
pub const ALL: &[Rule] = &[
    pairs::RULE,
    torch::RULE,
    guards::RULE,
    includes::RULE,
    hcc::RULE,
    pasted_names::RULE,
    warps::RULE,
    overloads::RULE,
    helpers::RULE,
    calls::RULE,
    merged_names::RULE,
    specifiers::RULE,
    namespaces::RULE,
    identifiers::RULE,
    dependent_templates::RULE,
    literal_suffixes::RULE,
    member_qualifiers::RULE,
    standard_calls::RULE,
    device_pointers::RULE,
    device_runtime::RULE,
    block_transposes::RULE,
    vectors::RULE,
    initializers::RULE,
    implicit_headers::RULE,
    launches::RULE,
    inline_ptx::RULE,
    api_copies::RULE,
    cache_hints::RULE,
    compute_capability::RULE,
    enum_integers::RULE,
    library_differences::RULE,
    spin_locks::RULE,
    strings::RULE,
];
