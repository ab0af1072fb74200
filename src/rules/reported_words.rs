//! The rules that only report some words, from `data/reported_words.tsv`.

use std::sync::LazyLock;

use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule};
use crate::names::rows;
use crate::semantic::{Binding, Model};
use crate::syntax::{Match, Query};

const TABLE: &str = include_str!("../../data/reported_words.tsv");
const QUERY: &str = include_str!("../../queries/reported-word.scm");

pub static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| rows(TABLE).map(rule).collect());

fn rule([name, words, _, times, _, _, about]: [&'static str; 7]) -> Rule {
    let pattern = QUERY.replace("WORDS", &format!("\"{}\"", words.replace(' ', "\" \"")));
    let text = format!("; {}\n\n{pattern}", about.replace(" | ", "\n;\n; ")).leak();
    let rule = Rule::new(Query { name, text }, check);
    if times == "first" { rule.reports_once() } else { rule }
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (name, [.., place, _, kind, message, _]) = (found.at, rows::<7>(TABLE).find(|row| row[0] == found.query())?);
    let is_in_place = match place {
        "call" => name.call().is_some(),
        "gpu" => model.program.is_gpu,
        _ => true,
    };
    let is_use = is_in_place && model.is_toolkit(name) && Binding::at(name).is_none();
    let concern = Concern::named(kind).filter(|_| is_use)?;
    Some(concern.at(name, message.replace("{}", name.entry().hip_text())))
}
