//! The pages of the rules and of the kinds of finding.

use crate::diagnostic::{Concern, Page};
use crate::syntax::Query;
use crate::{repairs, rules};

/// A kind of finding and a rule may have one name.
pub fn explain(topic: &str) -> Option<String> {
    let pages = [
        Concern::named(topic).map(concern_page),
        queries()
            .find(|(query, _)| query.name == topic)
            .map(|(query, kind)| query_page(query, kind)),
    ];
    pages
        .into_iter()
        .flatten()
        .reduce(|first, second| first + "\n" + &second)
}

pub fn topics() -> impl Iterator<Item = &'static str> {
    Concern::ALL
        .iter()
        .map(|concern| concern.name())
        .chain(queries().map(|(query, _)| query.name))
}

/// A line for each rule whose query asks for a word, and that passes a test.
pub fn rules_about(word: &str, is_wanted: impl Fn(&str) -> bool) -> Vec<(&'static str, String)> {
    let rules = rules::all().filter(|rule| {
        rule.query.triggers().iter().any(|it| rule.watched(it).contains(&word)) && is_wanted(rule.name())
    });
    rules
        .map(|rule| ("Rule", format!("{}: {}", rule.name(), summary(rule.query))))
        .collect()
}

pub fn overview() -> String {
    let concerns = Concern::ALL
        .iter()
        .map(|it| (it.name(), it.severity().to_string(), it.page().summary.clone()));
    let rules = queries().map(|(query, kind)| (query.name, kind.to_owned(), summary(query)));
    concerns
        .chain(rules)
        .map(|(name, kind, summary)| format!("{name:<23} {kind:<8} {summary}\n"))
        .collect()
}

/// The first paragraph of a rule's page.
fn summary(query: Query) -> String {
    query
        .about()
        .split("\n\n")
        .next()
        .unwrap_or_default()
        .replace('\n', " ")
}

fn concern_page(concern: Concern) -> String {
    let Page {
        summary,
        why,
        example,
        fix,
        effort,
    } = concern.page();
    let example: String = example.lines().map(|line| format!("    {line}\n")).collect();
    let (severity, name) = (concern.severity(), concern.name());
    format!(
        "{severity}[{name}]: {summary}\n\nWhy it matters: {why}\n\nExample:\n{example}\nFix: {fix}\n\nEffort: {} for each file\n",
        effort.name()
    )
}

/// Those of the rules and of the repairs, each with which of the two it is.
fn queries() -> impl Iterator<Item = (Query, &'static str)> {
    let repairs = repairs::ALL.iter().map(|it| (it.query, "repair"));
    rules::all().map(|it| (it.query, "rule")).chain(repairs)
}

fn query_page(query: Query, kind: &str) -> String {
    let name = query.name;
    format!(
        "{kind}[{name}]: {}\n\n`disable = [\"{name}\"]` in the settings switches it off.\n",
        query.about()
    )
}
