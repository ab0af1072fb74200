//! `check`, `explain` and the other commands that only print.

use serde_json::{Value, json};

use crate::sandbox::{FREE, Sandbox, repository};

const PTX: &str = "__global__ void k() {\n  /* é */ asm(\"pmevent 3;\");\n}\n";
const RANDOM: &str = "#include <curand_kernel.h>\n__device__ void f(curandState* s) { curand_init(1, 0, 0, s); }\n";

fn snapshot(name: &str, text: &str) {
    insta::with_settings!({ snapshot_path => repository().join("snapshots/reports"), prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

#[test]
fn each_format_has_the_place() {
    let sandbox = Sandbox::new(&[("a b.cu", PTX), ("random.cu", RANDOM)]);
    for format in ["full", "concise", "json", "github"] {
        snapshot(
            format,
            &sandbox.run(&format!("check --output-format {format}")).exits(1).text(),
        );
    }
    snapshot("statistics", &sandbox.run("check --statistics").exits(1).text());
    let log: Value = serde_json::from_slice(&sandbox.run("check --output-format sarif").stdout).unwrap();
    let (run, place) = (
        &log["runs"][0],
        json!({ "artifactLocation": { "uri": "a%20b.cu" }, "region": { "startLine": 2, "startColumn": 11, "endColumn": 14 } }),
    );
    assert_eq!(run["results"][0]["locations"][0]["physicalLocation"], place);
    assert_eq!(
        run["tool"]["driver"]["rules"][run["results"][0]["ruleIndex"].as_u64().unwrap() as usize]["id"],
        "inline-ptx"
    );
}

#[test]
fn what_rewrite_fixes_is_no_finding() {
    assert_eq!(Sandbox::new(&[("a.cpp", FREE)]).run("check").exits(0).text(), "");
}

#[cfg(unix)]
#[test]
fn text_and_names_cannot_steer_a_terminal_or_a_workflow() {
    let sandbox = Sandbox::new(&[(
        "::stop\n::error::\x1b[2J,.cu",
        "__global__ void k() { asm(\"\x1b[31m\u{9b}##[x]\"); }\n",
    )]);
    for format in ["full", "concise", "json", "sarif", "github"] {
        let text = sandbox.run(&format!("check --output-format {format}")).exits(1).text();
        assert!(
            !text.contains(['\x1b', '\u{9b}']) && !text.contains("##["),
            "{format}: {text}"
        );
        assert_eq!(
            text.lines().filter(|line| line.trim_start().starts_with("::")).count(),
            usize::from(format == "github"),
            "{text}"
        );
    }
}

#[test]
fn rules_are_chosen_by_flag_settings_and_path() {
    let sandbox = Sandbox::new(&[("old/a.cu", PTX), ("random.cu", RANDOM)]);
    let rules = |flags: &str| {
        sandbox
            .run(&format!("check --output-format concise {flags}"))
            .text()
            .lines()
            .count()
    };
    assert_eq!(
        [
            rules(""),
            rules("--select inline-ptx"),
            rules("--ignore inline-ptx,random-sequence")
        ],
        [2, 1, 0]
    );
    sandbox.write(
        "hipify.toml",
        "ignore = ['random-sequence']\nper-path-ignores = { 'old/*' = ['inline-ptx'] }",
    );
    assert_eq!([rules(""), rules("--select random-sequence")], [0, 1]);
    sandbox.run("check --select ptx").exits(2).says("unknown rule `ptx`");
}

#[test]
fn explain_knows_names_headers_and_every_rule() {
    let sandbox = Sandbox::new(&[]);
    let topics = [
        "cudaMallocHost",
        "CUBLAS_OP_T",
        "cublasSetWorkspace",
        "__dp4a",
        "cublas_v2.h",
        "wmma",
    ];
    snapshot(
        "explain",
        &topics
            .map(|topic| sandbox.run(&format!("explain {topic}")).exits(0).text())
            .join("\n"),
    );
    sandbox
        .run("explain cudaMalocHost")
        .exits(2)
        .says("the nearest are cudaMallocHost");
    for line in sandbox.run("explain").text().lines() {
        sandbox
            .run(&format!("explain {}", line.split(' ').next().unwrap()))
            .exits(0)
            .says(if line.contains("  rule  ") {
                "switches it off"
            } else {
                "Fix: "
            });
    }
}

#[test]
fn every_help_has_an_example_and_completions_have_the_flags() {
    let sandbox = Sandbox::new(&[]);
    for command in ["", "rewrite", "check", "explain", "emit", "completions"] {
        sandbox.run(&format!("{command} --help")).exits(0).says("Example");
    }
    sandbox.run("completions bash").exits(0).says("--dry-run");
}
