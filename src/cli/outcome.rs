//! How a command ends: its last messages, and its exit code.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::stream::Stream;
use crate::diagnostic::Severity;
use crate::project::{self, Plan, Request};
use crate::report::{self, Format, View};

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

/// Writes the findings to a file, unless there is none or it is `-`, and says whether it did.
pub fn save_findings(
    file: Option<&Path>,
    view: &View,
    format: Format,
    request: &Request,
    plan: &Plan,
) -> anyhow::Result<bool> {
    let Some(path) = file.filter(|path| *path != Path::new("-")) else {
        return Ok(false);
    };
    let mut text = anstream::StripStream::new(Vec::new());
    report::findings(&mut text, view, format, plan)?;
    project::write_report(&view.folder.join(path), request, &text.into_inner(), report::is_report)?;
    Ok(true)
}
