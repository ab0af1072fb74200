//! Applies the name pairs in the settings.

use crate::config::Job;
use crate::diagnostic::Concern;
use crate::engine::{Alias, Outcome, Reach, Role, Rule, Topic, Usage};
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
    if new != old && (!is_parameter || model.options.matches_torch()) {
        if model.options.keeps_cuda && chain.single().is_none() {
            return Some(as_part_of_chain(token, model, tokens));
        }
        return Some(Outcome::rename(Topic::Pairs, chain, &new).or_alias(Role::Listed));
    }
    // A name that is paired with itself stays, whatever the tables say.
    pairs
        .get(&tokens.text(token))
        .map(|_| Outcome::default().settles(token))
}

/// An alias is for one word, so of `pool::cudaPool` it can serve only a pair that has no `::`.
fn as_part_of_chain(token: TokenId, model: &Model, tokens: Lexical) -> Outcome {
    let alias = |token| {
        let word = tokens.text(token);
        Some(Alias::new(
            &word,
            model.options.custom.get(&word)?,
            Role::Listed,
            Usage::Textual,
        ))
    };
    let aliases: Vec<_> = tokens.chain(token).iter().filter_map(alias).collect();
    if aliases.is_empty() {
        return Concern::Untranslated.at(token, "no alias can stand for a listed name with `::` in it");
    }
    Outcome::default().or_aliases(aliases).settles(tokens.chain(token))
}
