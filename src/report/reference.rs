//! The two pages of `docs/` that are made from the tables. A test keeps them current.

use crate::diagnostic::Concern;
use crate::names::compat::Helper;
use crate::names::{Library, Name};
use crate::syntax::Query;
use crate::{repairs, rules};

const NOTE: &str = "<!-- Generated from data/. Run `UPDATE_DOCS=1 cargo test --lib reference` after a change. -->";

fn rules_page() -> String {
    let row = |concern: &Concern| {
        format!(
            "| [`{0}`](#{0}) | {1} | {2} | {3} |\n",
            concern.name(),
            concern.severity(),
            concern.page().effort.name(),
            concern.page().summary
        )
    };
    let section = |concern: &Concern| {
        let page = concern.page();
        format!(
            "\n## {}\n\n{}\n\n```\n{}\n```\n\n**Fix:** {}\n",
            concern.name(),
            page.why,
            page.example.trim_end(),
            page.fix
        )
    };
    let (rows, sections): (String, String) = (
        Concern::ALL.iter().map(row).collect(),
        Concern::ALL.iter().map(section).collect(),
    );
    let listed = |query: Query| {
        let about = query.about().replace('\n', " ").replace("  ", " ");
        format!("| `{}` | {} |\n", query.name, about.replace('|', "\\|"))
    };
    let rules: String = rules::all().map(|it| listed(it.query)).collect();
    let repairs: String = repairs::ALL.iter().map(|it| listed(it.query)).collect();
    format!(
        "# Rules\n\n{NOTE}\n\nA rule matches code, and gives a fix or a finding. The first table has the kinds of finding, and\n[a later one](#switching-a-rule-off) has the rules. [Settings](settings.md#names-of-rules-and-findings) and comments may name either.\n\nAn error won't compile or build for AMD. A warning compiles, and may behave differently. The effort is our rough estimate\nfor one file's findings of a kind. `hipify-ts explain RULE` prints the same text.\n\n| Finding | Severity | Effort | Reports |\n|---|---|---|---|\n{rows}{sections}\n## Switching a rule off\n\nWith `disable = [\"NAME\"]` or `--disable NAME`, a rule neither edits nor reports.\n\n| Rule | What it does |\n|---|---|\n{rules}\n## Repairs\n\n[`fix`](fix.md) makes these edits where the compiler has refused the code. `disable` names them too.\n\n| Repair | What it does |\n|---|---|\n{repairs}"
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
        "# API coverage\n\n{NOTE}\n\nThe names in the headers of CUDA 12.9 and 13.2, and some older ones. `hipify-ts explain NAME` describes one.\nThrust, CUB's classes, cooperative groups and NCCL keep their names, and change only namespace or header.\n\n| Library | Names | With a HIP form | Of those, need ROCm 7 | Supplied by `hipify_compat.h` | Reported |\n|---|--:|--:|--:|--:|--:|\n{rows}"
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
