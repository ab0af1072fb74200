//! How a command ends: its last messages, and its exit code.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::stream::Stream;
use crate::diagnostic::Severity;
use crate::project::{self, Plan, Request};
use crate::report::{self, View};

#[derive(Clone, Copy)]
pub enum Outcome {
    Done = 0,
    /// `check` has findings, `--check` has changes, a hook's commit lacks a generated file, or a self-test fails.
    Pending = 1,
    Failed = 2,
}

pub fn outcome(has_failed: bool, is_pending: bool) -> Outcome {
    match (has_failed, is_pending) {
        (true, _) => Outcome::Failed,
        (false, true) => Outcome::Pending,
        (false, false) => Outcome::Done,
    }
}

pub fn buffered<S: anstream::stream::RawStream + anstream::stream::AsLockedWrite>(stream: S) -> Stream<impl Write> {
    Stream::new(BufWriter::new(anstream::AutoStream::auto(stream)))
}

/// Prints the plan's own notes, warnings and errors, and says whether there were errors.
pub fn report_problems(err: &mut dyn Write, view: &View, plan: &Plan) -> io::Result<bool> {
    report::problems(err, view, Severity::Note, &plan.notes)?;
    report::problems(err, view, Severity::Warning, &plan.warnings)?;
    report::problems(err, view, Severity::Error, &plan.errors)?;
    Ok(!plan.errors.is_empty())
}

/// The file that `--output-file` names. `-` is standard output.
pub fn report_file(given: &Option<PathBuf>) -> Option<&Path> {
    given.as_deref().filter(|path| *path != Path::new("-"))
}

/// Writes what `print` prints to a file, without its colours.
pub fn save_report(
    path: &Path,
    request: &Request,
    print: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    let mut text = anstream::StripStream::new(Vec::new());
    print(&mut text)?;
    project::write_report(path, request, &text.into_inner(), report::is_report)
}
