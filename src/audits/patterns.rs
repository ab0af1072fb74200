//! Every pattern in `queries/` earns its place: without it, some rule's fixture comes out differently.

use std::path::Path;

use super::{fixtures, plan};
use crate::syntax::MUTED;
use crate::translate::QUERIES;

fn result(folder: &Path) -> impl PartialEq + use<> {
    let plan = plan(folder);
    let changes: Vec<_> = plan
        .changes
        .iter()
        .map(|change| (change.path.clone(), change.content.hash()))
        .collect();
    (
        changes,
        plan.findings
            .iter()
            .map(|it| (it.line, it.column, it.message.clone()))
            .collect::<Vec<_>>(),
    )
}

#[test]
fn some_fixture_depends_on_each_pattern() {
    // A pattern is muted on one thread, so the run must have no other.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let idle = pool.install(|| {
        let mut usual: Vec<_> = fixtures("rules")
            .into_iter()
            .map(|folder| (result(&folder), folder))
            .collect();
        let is_idle = |&(query, text): &(&'static str, &'static str)| {
            MUTED.set(Some((query, text)));
            usual.sort_by_key(|(_, folder)| !folder.ends_with(query));
            usual.iter().all(|(usual, folder)| result(folder) == *usual)
        };
        QUERIES.patterns().into_iter().filter(is_idle).collect::<Vec<_>>()
    });
    assert!(idle.is_empty(), "no fixture depends on {idle:#?}");
}

#[test]
fn a_rule_supersedes_only_rules_that_exist_and_the_lexical_ones_are_those_in_the_docs() {
    let page = include_str!("../../docs/architecture.md");
    let listed = page
        .split("The lexical rules are")
        .nth(1)
        .unwrap()
        .split('.')
        .next()
        .unwrap();
    for rule in crate::rules::all() {
        assert_eq!(
            rule.supersedes.iter().find(|name| crate::rules::named(name).is_err()),
            None
        );
        assert_eq!(
            listed.contains(&format!("`{}`", rule.name())),
            rule.is_lexical(),
            "{}",
            rule.name()
        );
    }
}
