//! Every pattern in `queries/` earns its place: without it, some rule's fixture comes out differently.

use std::path::{Path, PathBuf};

use super::{fixtures, plan};
use crate::engine::ARE_GATES_OPEN;
use crate::syntax::MUTED;
use crate::translate::QUERIES;

const GROUPS: &[&str] = &["builds", "core", "findings", "keep-cuda", "meaning", "repairs", "rules"];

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
            rule.supersedes
                .iter()
                .find(|name| crate::rules::all().all(|it| it.name() != **name)),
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

#[test]
fn opening_every_gate_changes_no_result() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let differs = |folder: &PathBuf| {
        let [usual, open] = [false, true].map(|are_open| {
            ARE_GATES_OPEN.set(are_open);
            result(folder)
        });
        usual != open
    };
    // Any folder of code can be tried as well.
    let more = std::env::var_os("HIPIFY_SOURCES").map(PathBuf::from);
    let all = GROUPS
        .iter()
        .flat_map(|group| fixtures(group))
        .filter(|it| it.is_dir())
        .chain(more);
    assert_eq!(
        pool.install(|| Vec::from_iter(all.filter(differs))),
        [""; 0].map(PathBuf::from)
    );
}
