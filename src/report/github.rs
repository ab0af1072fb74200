//! Findings as GitHub Actions annotations.

use std::io::{self, Write};

use super::{View, printable};
use crate::diagnostic::Severity;
use crate::project::Located;

pub fn annotation(out: &mut dyn Write, view: &View, finding: &Located) -> io::Result<()> {
    let escape = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let path = printable(
        &escape(&String::from_utf8_lossy(&view.path_in_repository(&finding.path)))
            .replace(':', "%3A")
            .replace(',', "%2C"),
    );
    let Located {
        line,
        column,
        concern,
        message,
        ..
    } = finding;
    writeln!(
        out,
        "::{} file={path},line={line},col={column},title=hipify-ts ({})::{}",
        match finding.severity {
            Severity::Note => "notice".to_owned(),
            other => other.to_string(),
        },
        concern.name(),
        printable(&escape(message))
    )
}
