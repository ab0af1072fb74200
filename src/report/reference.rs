//! The two pages of `docs/` that are made from the tables. A test keeps them current.

use crate::diagnostic::Rule;
use crate::names::compat::Helper;
use crate::names::{Library, Name};

const NOTE: &str = "<!-- Generated from data/. Run `UPDATE_DOCS=1 cargo test --lib reference` after a change. -->";

fn rules_page() -> String {
    let row = |rule: &Rule| {
        format!(
            "| [`{0}`](#{0}) | {1} | {2} |\n",
            rule.name(),
            rule.severity(),
            rule.page().summary
        )
    };
    let section = |rule: &Rule| {
        let page = rule.page();
        format!(
            "\n## {}\n\n{}\n\n```\n{}\n```\n\n**Fix:** {}\n",
            rule.name(),
            page.why,
            page.example.trim_end(),
            page.fix
        )
    };
    let (rows, sections): (String, String) = (
        Rule::ALL.iter().map(row).collect(),
        Rule::ALL.iter().map(section).collect(),
    );
    format!(
        "# Rules\n\n{NOTE}\n\nAn error won't compile or build for AMD. A warning compiles, and may behave differently.\n`hipify-ts explain RULE` prints the same text.\n\n| Rule | Severity | Reports |\n|---|---|---|\n{rows}{sections}"
    )
}

fn coverage_page() -> String {
    let row = |&library: &Library| {
        let names: Vec<_> = Name::all().iter().filter(|name| name.library == library).collect();
        let count = |wanted: &dyn Fn(&Name) -> bool| names.iter().filter(|name| wanted(name)).count();
        let is_supplied =
            |name: &Name| name.hip.is_none() && Helper::all().iter().any(|helper| helper.cuda == name.cuda);
        let (ported, newer, supplied) = (
            count(&|name| name.hip.is_some()),
            count(&|name| name.needs_rocm_7),
            count(&is_supplied),
        );
        (!names.is_empty()).then(|| {
            format!(
                "| {} | {} | {ported} | {newer} | {supplied} | {} |\n",
                library.title(),
                names.len(),
                names.len() - ported - supplied
            )
        })
    };
    let rows: String = Library::ALL.iter().filter_map(row).collect();
    format!(
        "# API coverage\n\n{NOTE}\n\nThe names in CUDA 12.9's headers, and some that it has removed. `hipify-ts explain NAME` describes one.\nThrust, CUB's classes, cooperative groups and NCCL keep their names, and change only namespace or header.\n\n| Library | Names | With a HIP form | Of those, need ROCm 7 | Supplied by `hipify_compat.h` | Reported |\n|---|--:|--:|--:|--:|--:|\n{rows}"
    )
}

#[test]
fn the_generated_pages_are_current() {
    for (name, text) in [("rules.md", rules_page()), ("api-coverage.md", coverage_page())] {
        let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(name);
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        assert!(
            std::fs::read_to_string(&path).unwrap() == text,
            "docs/{name} is stale: {NOTE}"
        );
    }
}
