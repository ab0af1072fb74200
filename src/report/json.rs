//! Findings as JSON. `docs/check.md` describes the fields.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::View;
use crate::project::Located;

const VERSION: u32 = 1;

pub fn report(view: &View, findings: &[Located]) -> Value {
    let entry = |finding: &Located| {
        json!({
            "path": view.path(&finding.path),
            "line": finding.line,
            "column": finding.column,
            "end_column": finding.end_column(),
            "rule": finding.rule.name(),
            "severity": finding.severity,
            "message": finding.message,
            "help": finding.rule.page().fix,
        })
    };
    json!({ "version": VERSION, "findings": findings.iter().map(entry).collect::<Vec<_>>() })
}

/// JSON lets some control characters stand as they are, and a terminal would obey them.
pub fn write(out: &mut dyn Write, value: &Value) -> io::Result<()> {
    let escape = |c: char| {
        if c.is_control() && c != '\n' {
            format!("\\u{:04x}", u32::from(c))
        } else {
            c.to_string()
        }
    };
    writeln!(
        out,
        "{}",
        format!("{value:#}")
            .chars()
            .map(escape)
            .collect::<String>()
            .replace("##[", "#\\u0023[")
    )
}
