//! A plan as text for people and programs: diffs, findings and statistics.

mod diff;
mod earlier;
mod explain;
mod github;
mod html;
mod json;
#[cfg(test)]
mod reference;
mod sarif;
mod statistics;
mod text;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use diff::diff;
pub use earlier::is_report;
pub use explain::explain;
pub use statistics::statistics;
pub use text::{files, left_to_do, problems, summary};

use crate::project::{Plan, git_root, slashed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Full,
    Concise,
    Json,
    Sarif,
    Github,
    Html,
}

/// Shows paths from the working directory.
pub struct View {
    pub folder: PathBuf,
}

impl View {
    fn path_bytes(&self, path: &Path) -> Vec<u8> {
        slashed(path.strip_prefix(&self.folder).unwrap_or(path))
    }

    fn path(&self, path: &Path) -> String {
        String::from_utf8_lossy(&self.path_bytes(path)).into_owned()
    }

    /// A path from the top of its repository, where a code host starts. A submodule's files are named from the
    /// repository in which the run started.
    fn path_in_repository(&self, path: &Path) -> Vec<u8> {
        let own = git_root(&self.folder).filter(|top| path.starts_with(top));
        let top = own.or_else(|| git_root(path)).unwrap_or(&self.folder);
        slashed(path.strip_prefix(top).unwrap_or(path))
    }

    /// A path that is safe to print on a terminal.
    pub fn shown(&self, path: &Path) -> String {
        printable(&self.path(path))
    }
}

pub fn findings(out: &mut dyn Write, view: &View, format: Format, plan: &Plan) -> io::Result<()> {
    let findings = &plan.findings;
    match format {
        Format::Html => out.write_all(html::page(view, plan).as_bytes()),
        Format::Full => findings.iter().try_for_each(|finding| text::full(out, view, finding)),
        Format::Concise => findings
            .iter()
            .try_for_each(|finding| text::concise(out, view, finding)),
        Format::Github => findings
            .iter()
            .try_for_each(|finding| github::annotation(out, view, finding)),
        Format::Json => json::write(out, &json::report(view, plan)),
        Format::Sarif => json::write(out, &sarif::log(view, plan)),
    }
}

/// Spells out the characters that would steer a terminal, or start a workflow command in a CI log.
pub fn printable(text: &str) -> String {
    let safe = printable_within_line(text);
    if safe.trim_start().starts_with("::") {
        safe.replacen("::", ":\\:", 1)
    } else {
        safe
    }
}

/// The same for a text that never starts a line of output, where a leading `::` starts no command.
fn printable_within_line(text: &str) -> String {
    let steers =
        |c: char| c.is_control() && c != '\t' || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let spell = |c: char| {
        if steers(c) {
            c.escape_default().to_string()
        } else {
            c.to_string()
        }
    };
    String::from_iter(text.chars().map(spell)).replace("##[", "#\\#[")
}

pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
