//! Each rule has a folder of fixtures, acts on `changes.cu`, and leaves the look-alike in `stays.cu` alone.

use std::collections::BTreeSet;

use crate::fixtures::{self, Fixture};
use crate::sandbox::{Sandbox, Tree, repository, tree};

/// The translated files, and the findings.
fn result(files: &Tree, flags: &str) -> (Tree, String) {
    let sandbox = Sandbox::with_tree(files);
    let findings = sandbox.run(&format!("check --output-format concise {flags}")).report();
    sandbox.rewrite(flags);
    (sandbox.tree(), findings)
}

#[test]
fn each_rule_is_one_folder_and_one_row_or_one_query_and_one_file() {
    let listing = Sandbox::new(&[]).run("explain").text();
    let rules = listing
        .lines()
        .filter_map(|line| match line.split_whitespace().take(2).collect::<Vec<_>>()[..] {
            [name, "rule"] => Some(name.to_owned()),
            _ => None,
        });
    let rules: BTreeSet<_> = rules.collect();
    let queries = tree(&repository().join("queries/rules"))
        .into_keys()
        .map(|name| name.replace(".scm", ""));
    let has_rule = |(_, text): &(String, Vec<u8>)| String::from_utf8_lossy(text).contains("pub const RULE:");
    let stem = |(path, _): (String, _)| path.rsplit(['/', '.']).nth(1).unwrap().replace('_', "-");
    let files = tree(&repository().join("src/rules"))
        .into_iter()
        .filter(has_rule)
        .map(stem);
    let table = std::fs::read_to_string(repository().join("data/reported_words.tsv")).unwrap();
    let rows = table
        .lines()
        .filter(|line| !line.starts_with('#'))
        .skip(1)
        .map(|row| row.split('\t').next().unwrap().to_owned());
    assert_eq!(rules, queries.chain(rows.clone()).collect());
    assert_eq!(rules, files.chain(rows).collect());
    assert_eq!(
        rules,
        fixtures::all(&["rules"])
            .into_iter()
            .map(|fixture| fixture.name)
            .collect()
    );
}

#[test]
fn switching_a_rule_off_changes_its_fixture_and_not_the_look_alike() {
    let mut faults = Vec::new();
    for Fixture { name, files, .. } in fixtures::all(&["rules"]) {
        let (with, without) = (result(&files, ""), result(&files, &format!("--disable {name}")));
        let look_alike = |tree: &Tree| {
            tree.iter()
                .filter(|(path, _)| path.starts_with("stays."))
                .map(|(_, text)| text.clone())
                .collect::<Vec<_>>()
        };
        faults.extend((with == without).then(|| format!("{name} does nothing in its fixture")));
        let is_touched = look_alike(&with.0).is_empty()
            || look_alike(&with.0) != look_alike(&without.0)
            || with.1.contains("stays.");
        faults.extend(is_touched.then(|| format!("{name} has no look-alike that stays")));
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn a_rule_is_switched_off_in_the_settings_and_a_wrong_name_is_an_error() {
    let code = "__global__ void k(float4* p) { register int i = 0; p[i] = float4{1}; }\n";
    let sandbox = Sandbox::new(&[("a.cu", code), ("hipify.toml", "disable = [\"register-keyword\"]\n")]);
    sandbox.rewrite("");
    assert!(
        sandbox
            .read("a.cu")
            .contains("register int i = 0; p[i] = float4{1, 0, 0, 0};")
    );
    sandbox
        .run("check --disable register-keywords")
        .exits(2)
        .says("did you mean `register-keyword`?");
}

#[test]
fn a_table_is_filled_to_its_end_however_long_it_is() {
    let numbers = |count: usize| (0..count).map(|n| format!("-{n}")).collect::<Vec<_>>().join(", ");
    let rows = |end: &str| (0..3000).map(|n| format!("{{{n}, {n}{end}}},\n")).collect::<String>();
    let code = format!(
        "int2 a[] = {{{0}}};\nint3 b[] = {{{0}}};\nint2 c[] = {{{1}}};\n",
        rows(""),
        numbers(2001)
    );
    let ported = String::from_utf8(hipify_ts::translate("table.cu", code.as_bytes()).unwrap()).unwrap();
    assert!(ported.contains(&format!(
        "int2 a[] = {{{}}};\nint3 b[] = {{{}}};",
        rows(""),
        rows(", 0")
    )));
    assert!(ported.contains("c[] = {{-0, -1}, {-2, -3}") && ported.ends_with("{-1998, -1999}, {-2000, 0}};\n"));
}

#[test]
fn every_name_that_explain_lists_is_taken_wherever_one_can_stand() {
    let listing = Sandbox::new(&[]).run("explain").text();
    let names = BTreeSet::from_iter(listing.lines().filter_map(|line| line.split(' ').next()));
    let names = Vec::from_iter(names);
    let (list, notes) = (
        names.join(","),
        String::from_iter(names.iter().map(|name| format!("{name} = \"note\"\n"))),
    );
    let settings = format!("[per-path-ignores]\n\"b.cu\" = {names:?}\n[severity]\n{notes}");
    let sandbox = Sandbox::new(&[
        ("a.cu", &format!("int a;  // hipify: ignore[{list}]\n")),
        ("hipify.toml", &settings),
    ]);
    for flag in ["--select", "--ignore", "--disable"] {
        assert!(
            !sandbox
                .run(&format!("check {flag} {list}"))
                .exits(0)
                .text()
                .contains("unknown-rule")
        );
    }
}

#[test]
fn a_rule_is_ignored_by_flag_path_and_comment_and_a_kind_is_disabled() {
    let line = "__device__ void f(int* p) { register int i = __ldcg(p); }";
    let keeps_register = |comment: &str, settings: &str, flags: &str| {
        let sandbox = Sandbox::new(&[("a.cu", &format!("{line}{comment}\n")), ("hipify.toml", settings)]);
        sandbox.rewrite(flags);
        sandbox.read("a.cu").contains("register int")
    };
    assert!(keeps_register("", "", "--ignore register-keyword"));
    assert!(keeps_register(
        "",
        "per-path-ignores = { \"a.cu\" = [\"register-keyword\"] }",
        ""
    ));
    assert!(!keeps_register(
        "",
        "per-path-ignores = { \"b.cu\" = [\"register-keyword\"] }",
        ""
    ));
    assert!(keeps_register("  // hipify: ignore[register-keyword]", "", ""));
    assert!(!keeps_register("  // hipify: ignore", "", ""));

    let code = "__global__ void k(int* p) { *p = __ldcg(p); }\n#include <optix.h>\n";
    let findings = |flags| {
        Sandbox::new(&[("a.cu", code)])
            .run(&format!("check --output-format concise {flags}"))
            .report()
    };
    for (flags, shown, hidden) in [
        ("--select foreign-library", "[unsupported-header]", "[cache-hint]"),
        ("--disable unsupported-header", "[cache-hint]", "[unsupported-header]"),
    ] {
        assert!(
            findings(flags).contains(shown) && !findings(flags).contains(hidden),
            "{flags}"
        );
    }
}

#[test]
fn a_guard_that_the_settings_leave_alone_hides_its_code() {
    let code =
        "#if __CUDA_ARCH__ >= 700\n__device__ int f() { return 1; }\n#endif\n__device__ int g() { return f(); }\n";
    let settings = "[per-path-ignores]\n\"a.cu\" = [\"guard\"]\n";
    Sandbox::new(&[("a.cu", code), ("hipify.toml", settings)])
        .run("check")
        .exits(1)
        .says("hidden-function");
}
