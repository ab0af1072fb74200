//! Findings as JSON. `docs/check.md` describes the fields.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::View;
use crate::project::{Located, Plan, Problem};

const VERSION: u32 = 1;

pub fn report(view: &View, plan: &Plan) -> Value {
    let entry = |finding: &Located| {
        json!({
            "path": view.path(&finding.path),
            "line": finding.line,
            "column": finding.column,
            "end_column": finding.end_column(),
            "rule": finding.concern.name(),
            "severity": finding.severity,
            "message": finding.message,
            "help": finding.concern.page().fix,
        })
    };
    let failure = |problem: &Problem| json!({ "path": view.path(&problem.path), "message": problem.message });
    json!({
        "version": VERSION,
        "findings": Vec::from_iter(plan.findings.iter().map(entry)),
        "failures": Vec::from_iter(plan.errors.iter().map(failure)),
        "read_cuda": !plan.is_without_cuda(),
    })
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
