//! Applies the name pairs in the settings. They come first, so they win over the tables.
//!
//! With `myCudaPool = "myHipPool"`, every `myCudaPool` token changes, a declaration or a member too.

use super::{Rule, Runs};
use crate::edit::Edit;
use crate::syntax::{Kind, Syntax, TokenId, Tokens};
use crate::translate::{Context, Topic};

pub const RULE: Rule = Rule {
    words: &[],
    runs: Runs::Always,
    run,
};

/// The most tokens in one qualified name.
const MAX_CHAIN: usize = 32;

fn run(cx: &mut Context) {
    let (syntax, custom) = (cx.syntax, &cx.options.custom);
    if !custom.is_empty() {
        let starts = syntax
            .marks
            .watched
            .iter()
            .copied()
            .filter(|&token| syntax.entry(token).starts_pair);
        replace_chains(cx, starts.clone(), |name, _| custom.replace_words(name));
        // A name that is paired with itself stays, whatever the tables say.
        starts
            .filter(|&token| custom.get(&syntax.text(token)).is_some())
            .for_each(|token| cx.claim(token));
    }
}

/// Passes the qualified name around each token through a function, and edits those that change.
pub fn replace_chains(
    cx: &mut Context,
    tokens: impl Iterator<Item = TokenId>,
    replace: impl Fn(&str, Tokens) -> String,
) {
    let syntax = cx.syntax;
    let mut done = None;
    for token in tokens {
        if done.is_some_and(|done| token <= done) || cx.is_claimed(token) {
            continue;
        }
        let chain = chain(syntax, token);
        done = Some(chain.last);
        let old = syntax.spelling(chain);
        let new = replace(&old, chain);
        if new != old
            && syntax.is_captured(token)
            && (cx.options.torch.is_some() || syntax.macro_parameter(token).is_none())
        {
            chain.iter().for_each(|token| cx.claim(token));
            cx.edit_anywhere(Topic::Pairs, token, [Edit::replace(syntax.span(chain), new)]);
        }
    }
}

/// Identifiers and `::` that touch each other.
fn chain(syntax: &Syntax, token: TokenId) -> Tokens {
    let is_link = |at: TokenId| syntax.kind(at) == Kind::Identifier || syntax.is(at, "::");
    let joins = |left: TokenId| {
        left + 1 < syntax.tokens.len()
            && syntax.span(left).end() == syntax.span(left + 1).start()
            && is_link(left)
            && is_link(left + 1)
    };
    let first = (token.saturating_sub(MAX_CHAIN)..token)
        .rev()
        .take_while(|&left| joins(left))
        .last()
        .unwrap_or(token);
    let last = (token..token + MAX_CHAIN).find(|&left| !joins(left)).unwrap_or(token);
    Tokens::new(first, last)
}
