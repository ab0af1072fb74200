//! Applies the name pairs in the settings.

use crate::config::Job;
use crate::engine::{Outcome, Reach, Rule, Topic};
use crate::semantic::Model;
use crate::syntax::{Lexical, TokenId};

pub const RULE: Rule = Rule::lexical(query!("listed-pair"), triggers, check)
    .job(Job::Always)
    .when(|model| !model.options.custom.is_empty())
    .reach(Reach::BothVendors)
    .reports_unread("listed name")
    .supersedes(&[
        "api-name",
        "call-signature",
        "helper",
        "missing-namespace",
        "own-overload",
        "toolkit-namespace",
        "torch-name",
        "warp-function",
    ]);

fn triggers(model: &Model, tokens: Lexical) -> Vec<TokenId> {
    let mut starts: Vec<_> = tokens
        .starts_of_pairs()
        .filter(|&token| check(token, model, tokens).is_some())
        .collect();
    starts.dedup_by_key(|token| tokens.chain(*token));
    starts
}

fn check(token: TokenId, model: &Model, tokens: Lexical) -> Option<Outcome> {
    let (pairs, chain) = (&model.options.custom, tokens.chain(token));
    let (old, is_parameter) = (tokens.spelling(chain), tokens.macro_parameter(token).is_some());
    let new = pairs.replace_words(&old);
    // PyTorch's hipify renames a macro's parameters too.
    if new != old && (!is_parameter || model.options.does(Job::TorchTables)) {
        return Some(Outcome::rename(Topic::Pairs, chain, &new));
    }
    // A name that is paired with itself stays, whatever the tables say.
    pairs
        .get(&tokens.text(token))
        .map(|_| Outcome::default().settles(token))
}
