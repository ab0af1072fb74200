//! Applies the name tables of PyTorch's hipify to real tokens, since its trees are written around them.

use crate::config::Job;
use crate::engine::{Change, Outcome, Reach, Rule, Topic};
use crate::names::torch::Files;
use crate::semantic::Model;
use crate::syntax::{Lexical, TokenId};

pub const RULE: Rule = Rule::lexical(query!("torch-name"), triggers, check)
    .job(Job::TorchTables)
    .reach(Reach::BothVendors)
    .reports_unread("name")
    .supersedes(&["call-signature", "own-overload", "warp-function"]);

fn triggers(model: &Model, tokens: Lexical) -> Vec<TokenId> {
    let mut starts = match model.program.torch_files {
        // Caffe2's pairs match inside any name.
        Some(Files::Caffe2) => tokens.identifiers(),
        _ if model.program.takes_torch_maths => tokens
            .starts_of_pairs()
            .chain(tokens.occurrences("std").iter().copied())
            .collect(),
        _ => tokens.starts_of_pairs().collect(),
    };
    starts.sort_unstable();
    starts.retain(|&token| check(token, model, tokens).is_some());
    starts.dedup_by_key(|token| tokens.chain(*token));
    starts
}

fn check(token: TokenId, model: &Model, tokens: Lexical) -> Option<Outcome> {
    let (tables, files) = (model.options.torch.as_ref()?, model.program.torch_files?);
    let (pairs, chain) = (tables.of(files), tokens.chain(token));
    let old = tokens.spelling(chain);
    let is_maths = model.program.takes_torch_maths && tokens.is(tokens.next(chain.last), "(");
    let new = match tables.maths.get(old.trim_start_matches("::")).filter(|_| is_maths) {
        Some(function) => function.to_owned(),
        None if files == Files::Caffe2 => pairs.replace_anywhere(&old),
        None => pairs.replace_words(&old),
    };
    if new != old {
        return Some(Outcome::rename(Topic::Pairs, chain, &new));
    }
    pairs
        .phrases()
        .iter()
        .find_map(|phrase| replace_phrase(token, phrase, tokens))
}

/// `second` is where the phrase's second word may stand. The first is a keyword or a directive's.
fn replace_phrase(second: TokenId, [from, to]: &[Vec<String>; 2], tokens: Lexical) -> Option<Outcome> {
    let places = second.checked_sub(1)?..;
    let changed = places.clone().zip(to).filter(|&(at, word)| !tokens.is(at, word));
    let is_there = places.zip(from).all(|(at, word)| tokens.is(at, word));
    is_there.then(|| Outcome::fix(Topic::Pairs, changed.map(|(at, word)| Change::replace(at, word))))
}
