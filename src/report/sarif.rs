//! Findings as a SARIF 2.1.0 log.

use serde_json::{Value, json};

use super::View;
use crate::diagnostic::Concern;
use crate::project::{Located, Plan};

pub fn log(view: &View, plan: &Plan) -> Value {
    let describe = |concern: &Concern| {
        let page = concern.page();
        json!({
            "id": concern.name(),
            "shortDescription": { "text": page.summary },
            "fullDescription": { "text": page.why },
            "help": { "text": page.fix },
            "defaultConfiguration": { "level": concern.severity() },
        })
    };
    let result = |finding: &Located| {
        json!({
            "ruleId": finding.concern.name(),
            "ruleIndex": finding.concern as usize,
            "level": finding.severity,
            "message": { "text": finding.message },
            "locations": [{ "physicalLocation": {
                "artifactLocation": { "uri": uri(&view.path_in_repository(&finding.path)) },
                "region": { "startLine": finding.line, "startColumn": finding.column, "endColumn": finding.end_column() },
            } }],
        })
    };
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "hipify-ts",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": Concern::ALL.iter().map(describe).collect::<Vec<_>>(),
            } },
            "columnKind": "unicodeCodePoints",
            "invocations": [{ "executionSuccessful": plan.errors.is_empty() }],
            "results": plan.findings.iter().map(result).collect::<Vec<_>>(),
        }],
    })
}

fn uri(path: &[u8]) -> String {
    let escape = |&byte: &u8| {
        if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
            char::from(byte).to_string()
        } else {
            format!("%{byte:02X}")
        }
    };
    let scheme = if path.starts_with(b"/") { "file://" } else { "" };
    scheme.to_owned() + &path.iter().map(escape).collect::<String>()
}
