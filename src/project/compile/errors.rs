//! Reads clang's errors, and finds each one's line in the source as it is now.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Output;

use anyhow::{Result, bail};
use bstr::ByteSlice;
use similar::{Algorithm, DiffOp};

use super::jobs::Job;
use crate::diagnostic::{Concern, Finding};
use crate::edit::Span;
use crate::project::changes::{Located, Plan};
use crate::project::includes::graph::{Graph, UnitId};
use crate::project::paths;
use crate::project::run::output;
use crate::project::run::state::Run;
use crate::source::{Lines, Source, line_end};

/// An error in the ported text of a file. Lines and columns count from 1.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Error {
    unit: UnitId,
    line: usize,
    message: String,
    column: usize,
}

/// An error as clang prints it.
struct Printed<'a> {
    message: &'a str,
    /// Its own, and those of the instantiations and calls that led to it.
    places: Vec<Place<'a>>,
    /// The nearest first.
    includers: Vec<Place<'a>>,
}

struct Place<'a> {
    file: &'a Path,
    line: usize,
    column: usize,
}

impl<'a> Place<'a> {
    /// `file:line:column`, or `file:line`.
    fn read(text: &'a str) -> Option<Self> {
        let split = |text: &'a str| {
            text.rsplit_once(':')
                .and_then(|(rest, last)| Some((rest, last.parse().ok()?)))
        };
        let (rest, last) = split(text)?;
        let (file, line, column) = split(rest).map_or((rest, last, 1), |(file, line)| (file, line, last));
        Some(Self {
            file: Path::new(file),
            line,
            column,
        })
    }
}

/// An error in a library's header is put where the project's code led to it.
pub fn read(output: &Output, job: &Job, graph: &Graph) -> Result<Vec<Error>> {
    let text = output.stderr.to_str_lossy();
    let (mut raw, mut includers, mut last) = (Vec::<Printed>::new(), Vec::new(), Vec::new());
    for line in text.lines() {
        let part = |kind: &str| {
            line.split_once(kind)
                .and_then(|(place, message)| Some((Place::read(place)?, message)))
        };
        if let Some(place) = line.strip_prefix("In file included from ") {
            includers.push(place.trim_end_matches(':'));
            continue;
        }
        // clang doesn't repeat the way to a header.
        if !includers.is_empty() {
            last = std::mem::take(&mut includers);
        }
        if let Some((place, message)) = part(": fatal error: ").or_else(|| part(": error: ")) {
            raw.push(Printed {
                message,
                places: vec![place],
                includers: last.iter().rev().filter_map(|it| Place::read(it)).collect(),
            });
        } else if let Some(((place, message), error)) = part(": note: ").zip(raw.last_mut()) {
            let leads_here =
                message.starts_with("in ") || message.starts_with("called by") || message.starts_with("while ");
            error.places.extend(leads_here.then_some(place));
        }
    }
    if raw.is_empty() && !output.status.success() {
        let reason = text.lines().find(|line| line.contains("error")).or(text.lines().next());
        bail!(
            "the HIP compiler failed on it: {}",
            reason.map_or(output.status.to_string(), str::to_owned)
        );
    }
    let own = |place: &Place| {
        let path = paths::real(&job.directory.join(place.file));
        let unit = graph
            .units
            .iter()
            .position(|unit| unit.is_target && unit.path == path)?;
        Some((unit, place.line, place.column))
    };
    let error = |Printed {
                     message,
                     places,
                     includers,
                 }: &Printed| {
        let header = paths::name_of(places[0].file).to_str_lossy();
        let message = if own(&places[0]).is_some() {
            (*message).to_owned()
        } else {
            format!("in {header}: {message}")
        };
        let (unit, line, column) = places.iter().chain(includers).find_map(own).unwrap_or((job.unit, 1, 1));
        Error {
            unit,
            line,
            message,
            column,
        }
    };
    Ok(raw.iter().map(error).collect())
}

pub fn locate(errors: Vec<Error>, run: &Run, graph: &Graph, port: &Plan) -> Result<Vec<Located>> {
    let mut by_file: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for error in errors {
        by_file.entry(error.unit).or_default().insert(error);
    }
    let mut located = Vec::new();
    for (id, errors) in by_file {
        let unit = &graph.units[id];
        let analysis = unit.analysis(run, &graph.vocabulary)?;
        let change = port.changes.iter().find(|change| change.path == unit.path);
        let ported = change
            .map(|it| Source::decode(it.new_bytes()?, run.settings.encoding))
            .transpose()?;
        let old = analysis.source();
        let (before, after) = (lines(old), lines(ported.as_ref().unwrap_or(old)));
        let operations = similar::capture_diff_slices(Algorithm::Myers, &before, &after);
        let starts = Lines::new(old.text(), old.start());
        let finding = |error: Error| {
            let new_line = error.line.saturating_sub(1).min(after.len() - 1);
            let index = old_line(&operations, new_line).min(before.len() - 1);
            let start =
                starts.start(index) + old_column(before[index], after[new_line], error.column.saturating_sub(1));
            let word = old.text()[start..]
                .iter()
                .take_while(|it| it.is_ascii_alphanumeric() || **it == b'_')
                .count();
            let span = Span::new(start, line_end(old.text(), start).min(start + word.max(1)));
            Finding {
                span,
                rule: Concern::CompileError,
                message: error.message,
            }
        };
        located.extend(output::locate(
            run,
            &unit.path,
            old,
            &analysis.opt_outs,
            errors.into_iter().map(finding).collect(),
        ));
    }
    Ok(located)
}

/// Never empty.
fn lines(source: &Source) -> Vec<&[u8]> {
    let (text, starts) = (source.text(), Lines::new(source.text(), source.start()));
    let line = |index| &text[starts.start(index)..line_end(text, starts.start(index))];
    (0..=starts.index(text.len())).map(line).collect()
}

/// Lines are mostly added above those that change, so a changed run is counted from its end.
fn old_line(operations: &[DiffOp], new: usize) -> usize {
    let holder = operations.iter().find(|it| it.new_range().contains(&new));
    holder.map_or(new, |it| {
        it.old_range()
            .end
            .saturating_sub(it.new_range().end - new)
            .max(it.old_range().start)
    })
}

/// The same place in a line that may have been edited, or else its first word.
fn old_column(old: &[u8], new: &[u8], column: usize) -> usize {
    let (before, rest) = new.split_at(column.min(new.len()));
    if old.starts_with(before) {
        before.len()
    } else if old.ends_with(rest) {
        old.len() - rest.len()
    } else {
        old.len() - old.trim_ascii_start().len()
    }
}
