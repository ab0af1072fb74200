//! Serves the warp functions and other helpers whose names a macro builds with `##`.

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule, Topic};
use crate::names::compat::{Helper, Part};
use crate::rules::warps::width;
use crate::semantic::Model;
use crate::syntax::{Lexical, Paste, TokenId};

pub const RULE: Rule = Rule::lexical(
    query!("pasted-helper"),
    |_, tokens| pastes(tokens).map(|paste| paste.prefix).collect(),
    check,
)
.when(|model| model.is_cuda())
.reports_unread("pasted name");

/// Those that start as some built-in function's name does, or end as a warp function's.
pub fn pastes(tokens: Lexical) -> impl Iterator<Item = Paste> {
    let is_start = |text: &str| {
        (text.starts_with("__") || ["atomic", "surf", "tex"].contains(&text))
            && Helper::all().iter().any(|it| it.cuda.starts_with(text))
    };
    tokens
        .pastes()
        .filter(move |paste| is_start(&tokens.text(paste.prefix)) || ends_in_sync(tokens, paste))
}

fn ends_in_sync(tokens: Lexical, paste: &Paste) -> bool {
    paste
        .rest
        .last()
        .is_some_and(|&last| tokens.text(last).ends_with("_sync"))
}

fn check(token: TokenId, model: &Model, tokens: Lexical) -> Option<Outcome> {
    let paste = tokens.paste(token)?;
    let (macro_name, prefix) = (tokens.text(paste.macro_name), tokens.text(token));
    let calls = model.program.invocations.get(&*macro_name).into_iter().flatten();
    let built: Vec<_> = calls.map(|call| tokens.built(&paste, call)).collect();
    let helpers_of = |name: &String| Vec::from_iter(Helper::all().iter().filter(|it| it.cuda == name));
    let helpers: Vec<_> = built.iter().flatten().flat_map(helpers_of).collect();
    let is_wanted = |helper: &&Helper| helper.with.is_none_or(|library| model.names_type_of(library));
    let (renamed, overloaded): (Vec<_>, Vec<_>) = helpers
        .into_iter()
        .filter(is_wanted)
        .partition(|it| it.new_name.is_some());
    let needs = |outcome: Outcome, helper: &&Helper| outcome.needs_or(helper.part, Concern::SilentChange);
    let outcome = overloaded
        .iter()
        .filter(|it| it.part != Part::Warp)
        .fold(Outcome::default(), needs);

    let may_be_unseen = ends_in_sync(tokens, &paste) && prefix.starts_with("__") && built.contains(&None);
    if renamed.is_empty() && !may_be_unseen || model.program.is_written_for_waves() {
        return Some(outcome);
    }
    let new_prefix = prefix.strip_prefix("__").map(|rest| format!("hipify_{rest}"));
    let follows =
        |helper: &&Helper| helper.cuda.strip_prefix("__") == helper.new_name.and_then(|it| it.strip_prefix("hipify_"));
    let is_whole = renamed.len() == built.len() && renamed.iter().all(follows) && width::is_emulated(model);
    let Some(new_prefix) = new_prefix.filter(|_| is_whole) else {
        let message =
            format!("`{macro_name}` may build the name of a warp function or another helper; write each name out");
        return Some(outcome.and(Concern::PastedName.at(token, message)).needs(Part::Warp));
    };
    let undo = |fix: Outcome, helper: &&Helper| {
        fix.undone_by(helper.new_name.unwrap_or_default(), &format!(" {}", helper.cuda))
    };
    let fix = renamed
        .iter()
        .fold(Outcome::rename(Topic::Warps, token, &new_prefix), undo);
    Some(renamed.iter().fold(fix, needs).and(outcome))
}
