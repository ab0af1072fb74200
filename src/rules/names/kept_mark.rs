//! Gives HIP's names to the marks that `--keep-cuda` wrote, when such a tree is ported one way.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule, Topic};
use crate::names::marks;
use crate::semantic::Model;
use crate::syntax::{Lexical, TokenId};

pub const RULE: Rule = Rule::lexical(query!("kept-mark"), |_, tokens| uses(tokens), check)
    .when(|model| !model.options.keeps_cuda)
    .reports_unread("mark");

/// A file defines each of its marks for NVIDIA.
pub fn uses(tokens: Lexical) -> Vec<TokenId> {
    tokens.uses_of_own_macros(|name| name.starts_with(marks::UNUSED_LABEL) || marks::meaning(name).is_some())
}

fn check(token: TokenId, _: &Model, tokens: Lexical) -> Option<Outcome> {
    Some(match marks::meaning(&tokens.text(token)) {
        Some(hip) => Outcome::rename(Topic::Language, token, hip),
        None => Concern::MergedNames.at(token, "HIP has no label of its own for this; remove the case"),
    })
}
