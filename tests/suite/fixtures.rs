//! Every fixture is checked for the promises, and its diff and findings are a snapshot.

use std::fs;

use crate::sandbox::{Sandbox, Tree, patched, prose, repository, tree};

pub struct Fixture {
    pub group: String,
    pub name: String,
    pub files: Tree,
}

/// Each file or folder in a group's folder, with the group's settings file if it has one.
pub fn all(groups: &[&str]) -> Vec<Fixture> {
    let mut fixtures = Vec::new();
    for &group in groups {
        let folder = repository().join("tests/fixtures").join(group);
        for path in fs::read_dir(&folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .filter(|path| !path.ends_with("hipify.toml"))
        {
            let mut files = if path.is_dir() {
                tree(&path)
            } else {
                Tree::from([("main.cu".to_owned(), fs::read(&path).unwrap())])
            };
            files.extend(
                fs::read(folder.join("hipify.toml"))
                    .ok()
                    .map(|settings| ("hipify.toml".to_owned(), settings)),
            );
            fixtures.push(Fixture {
                group: group.to_owned(),
                name: path.file_stem().unwrap().to_string_lossy().into(),
                files,
            });
        }
    }
    assert!(!fixtures.is_empty());
    fixtures
}

/// As [`all`], but `FIXTURE=a,b` gives only those two.
pub fn chosen(groups: &[&str]) -> Vec<Fixture> {
    let names = std::env::var("FIXTURE").ok();
    let is_chosen = |it: &Fixture| {
        names
            .as_ref()
            .is_none_or(|names| names.split(',').any(|name| name == it.name))
    };
    all(groups).into_iter().filter(is_chosen).collect()
}

/// The rules and messages, without the places, which move when lines are added.
pub fn messages(sandbox: &Sandbox, flags: &str) -> Vec<String> {
    let report = sandbox.run(&format!("check --output-format concise {flags}")).report();
    report
        .lines()
        .map(|line| line.split_once(": ").unwrap().1.to_owned())
        .collect()
}

fn check(Fixture { group, name, files }: Fixture) {
    let sandbox = Sandbox::with_tree(&files);
    let (findings, before) = (
        sandbox.run("check --output-format concise").report(),
        messages(&sandbox, ""),
    );
    let diff = sandbox.rewrite("--dry-run");
    assert!(sandbox.tree() == files, "{name}: a dry run wrote something");

    sandbox.rewrite("");
    let written = sandbox.tree();
    // Only `git apply` follows moves and copies, and other tests have it do so.
    let has_moves = diff.text().contains("\nsimilarity index")
        || written
            .keys()
            .any(|path| path.ends_with(".hip") && !files.contains_key(path));
    assert!(
        has_moves || patched(&files, &diff.stdout) == written,
        "{name}: the diff gives another tree"
    );
    for (path, old) in files.iter().filter(|(path, _)| {
        [".cu", ".cuh", ".cpp", ".h", ".c"]
            .iter()
            .any(|suffix| path.ends_with(suffix))
    }) {
        assert_eq!(
            prose(old),
            prose(written.get(path).unwrap_or(old)),
            "{name}: a string or comment changed in {path}"
        );
    }
    assert_eq!(
        messages(&sandbox, ""),
        before,
        "{name}: the findings differ after the rewrite"
    );
    sandbox.rewrite("--check");

    // A new file's text is in compat/, and the header's parts show in the HIPIFY_USE_ lines.
    let mut is_new = false;
    let shown = diff.text().replace('\r', "␍");
    let shown = shown.lines().filter(|line| {
        if line.starts_with("--- ") || line.starts_with("diff --git ") {
            is_new = line.ends_with("/dev/null");
        }
        !is_new
    });
    let snapshot = shown.chain(findings.lines()).collect::<Vec<_>>().join("\n");
    insta::with_settings!({ snapshot_path => repository().join("snapshots").join(group), prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, snapshot);
    });
}

/// One fixture's failure doesn't hide the others'.
fn check_all(groups: &[&str]) {
    let fails = |fixture: Fixture| {
        let name = fixture.name.clone();
        std::panic::catch_unwind(|| check(fixture)).is_err().then_some(name)
    };
    let failed: Vec<_> = chosen(groups).into_iter().filter_map(fails).collect();
    assert_eq!(failed, [""; 0], "these fixtures failed");
}

#[test]
fn core() {
    check_all(&["core", "ggl"]);
}

#[test]
fn meaning() {
    check_all(&["meaning"]);
}

#[test]
fn findings() {
    check_all(&["findings"]);
}

#[test]
fn builds() {
    check_all(&["builds"]);
}

#[test]
fn rules() {
    check_all(&["rules"]);
}
