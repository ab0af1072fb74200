//! Translates names that a macro builds with `##`.

use std::collections::BTreeSet;

use super::pasted_helper;
use crate::config::Job;
use crate::diagnostic::Concern;
use crate::engine::{Alias, Change, Outcome, Reach, Role, Rule, Topic, Usage};
use crate::names::Name;
use crate::semantic::{Fact, Model};
use crate::syntax::{Lexical, Paste, TokenId};

pub const RULE: Rule = Rule::lexical(
    query!("pasted-name"),
    |_, tokens| pastes(tokens).map(|paste| paste.prefix).collect(),
    check,
)
.job(Job::OwnTables)
.reach(Reach::Inactive)
.reports_unread("pasted name");

/// Those that start as some of CUDA's names do.
fn pastes(tokens: Lexical) -> impl Iterator<Item = Paste> {
    tokens.pastes().filter(move |paste| {
        let text = tokens.text(paste.prefix);
        ["cu", "CU", "nv", "NV", "__nv", "make_cu"]
            .iter()
            .any(|vendor| text.starts_with(vendor))
            && !Name::starting_with(&text).is_empty()
            && tokens.macro_parameter(paste.prefix).is_none()
    })
}

/// The macros whose calls decide what their pasted names are.
pub fn macros(tokens: Lexical) -> Vec<String> {
    let mut names: Vec<_> = pastes(tokens)
        .chain(pasted_helper::pastes(tokens))
        .map(|paste| tokens.text(paste.macro_name).into_owned())
        .collect();
    names.sort();
    names.dedup();
    names
}

fn check(token: TokenId, model: &Model, tokens: Lexical) -> Option<Outcome> {
    let paste = tokens.paste(token)?;
    let (macro_name, prefix) = (tokens.text(paste.macro_name), tokens.text(token));
    let calls = model.program.invocations.get(&*macro_name).into_iter().flatten();
    let built: Vec<_> = calls.clone().filter_map(|call| tokens.built(&paste, call)).collect();
    let known: Vec<_> = built.iter().filter_map(|name| Name::find(name)).collect();
    if model.options.keeps_cuda {
        let is_all_seen = !built.is_empty() && built.len() == calls.count();
        let unseen = fitting(tokens, &paste).filter(|_| !is_all_seen);
        return Some(alias_each(token, &macro_name, known.into_iter().chain(unseen)));
    }
    let topic = Topic::Library(Name::starting_with(&prefix).first()?.library);
    if built.is_empty() {
        return Some(Outcome::rename(topic, token, usual_prefix(tokens, &paste)?));
    }
    known.iter().find(|name| !name.is_kept())?;
    // HIP's other spelling may have more parameters, with defaults that C lacks.
    let is_c = model.program.has(&Fact::IsC);
    let has_forms = known.len() == built.len() && known.iter().all(|name| name.hip.is_some());
    let Some(new) = known
        .iter()
        .find_map(|name| prefix_for(name, &prefix))
        .filter(|&new| has_forms && (!is_c || known.iter().all(|name| prefix_for(name, &prefix) == Some(new))))
    else {
        let message = format!("no one prefix in place of `{prefix}` gives every name that `{macro_name}` builds");
        return Some(Concern::PastedName.at(token, message));
    };
    // The preprocessor looks at a pasted name again, so a macro leads from it to HIP's own spelling.
    let odd = known.iter().filter(|name| prefix_for(name, &prefix) != Some(new));
    let bridges = BTreeSet::from_iter(
        odd.filter_map(|it| Some(format!("#define {new}{} {}", it.cuda.strip_prefix(&*prefix)?, it.hip?))),
    );
    let above = (!bridges.is_empty()).then(|| Change::line_before(paste.directive, Vec::from_iter(bridges).join("\n")));
    Some(Outcome::fix(
        topic,
        [Change::replace(token, new)].into_iter().chain(above),
    ))
}

/// What stands before the unchanged rest in a name's HIP form.
fn prefix_for(name: &Name, prefix: &str) -> Option<&'static str> {
    name.hip?.strip_suffix(name.cuda.strip_prefix(prefix)?)
}

/// The preprocessor looks at a pasted name again, so its alias serves it.
fn alias_each(prefix: TokenId, macro_name: &str, names: impl Iterator<Item = &'static Name>) -> Outcome {
    let (mut aliases, mut outcome) = (Vec::new(), Outcome::default());
    for name in names.filter(|name| !name.is_kept()) {
        let Some(hip) = name.hip else {
            let message = format!("`{macro_name}` builds `{}`, which has no HIP form", name.cuda);
            outcome = outcome.and(Concern::PastedName.at(prefix, message));
            continue;
        };
        aliases.push(Alias::new(name.cuda, hip, Role::Api, Usage::Plain));
    }
    outcome.or_aliases(aliases)
}

/// The names with a HIP form that a paste may build.
fn fitting(tokens: Lexical, paste: &Paste) -> impl Iterator<Item = &'static Name> {
    let literals: Vec<_> = paste
        .rest
        .iter()
        .filter(|&&token| tokens.macro_parameter(token).is_none())
        .map(|&token| tokens.text(token))
        .collect();
    let fits = move |name: &&Name| name.hip.is_some() && literals.iter().all(|literal| name.cuda.contains(&**literal));
    Name::starting_with(&tokens.text(paste.prefix)).iter().filter(fits)
}

/// With no call in sight, the prefix that nine in ten of the fitting names take.
fn usual_prefix(tokens: Lexical, paste: &Paste) -> Option<&'static str> {
    let prefix = tokens.text(paste.prefix);
    let mut prefixes: Vec<_> = fitting(tokens, paste).map(|name| prefix_for(name, &prefix)).collect();
    prefixes.sort_unstable();
    let commonest = prefixes.chunk_by(|a, b| a == b).max_by_key(|run| run.len())?;
    commonest[0].filter(|&new| commonest.len() * 10 >= prefixes.len() * 9 && new != prefix)
}
