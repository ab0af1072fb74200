//! The pages of the rules and of the kinds of finding.

use crate::diagnostic::{Concern, Page};
use crate::engine::Rule;
use crate::rules;

/// A kind of finding and a rule may have one name.
pub fn explain(topic: &str) -> Option<String> {
    let pages = [
        topic.parse().ok().map(concern_page),
        rules::named(topic).ok().map(rule_page),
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
        .chain(rules::all().map(Rule::name))
}

/// A line for each rule whose query asks for a word, and that passes a test.
pub fn rules_about(word: &str, is_wanted: impl Fn(&str) -> bool) -> Vec<(&'static str, String)> {
    let rules = rules::all().filter(|rule| rule.query.words().contains(&word) && is_wanted(rule.name()));
    rules
        .map(|rule| ("Rule", format!("{}: {}", rule.name(), summary(rule))))
        .collect()
}

pub fn overview() -> String {
    let concerns = Concern::ALL
        .iter()
        .map(|it| (it.name(), it.severity().to_string(), it.page().summary.clone()));
    let rules = rules::all().map(|rule| (rule.name(), "rule".to_owned(), summary(rule)));
    concerns
        .chain(rules)
        .map(|(name, kind, summary)| format!("{name:<23} {kind:<8} {summary}\n"))
        .collect()
}

/// The first paragraph of a rule's page.
fn summary(rule: &Rule) -> String {
    rule.query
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

fn rule_page(rule: &Rule) -> String {
    let name = rule.name();
    format!(
        "rule[{name}]: {}\n\n`disable = [\"{name}\"]` in the settings switches it off.\n",
        rule.query.about()
    )
}
