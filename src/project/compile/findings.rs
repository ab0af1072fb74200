//! A compiler's errors as findings, at the user's own lines and with a next step.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use bstr::ByteSlice;

use crate::diagnostic::{Concern, Finding};
use crate::edit::Span;
use crate::engine::OptOuts;
use crate::names::rows;
use crate::project::changes::Located;
use crate::project::paths;
use crate::project::run::locating;
use crate::project::run::state::Run;
use crate::refusal::{Place, Refusal, Remark};
use crate::source::{Alignment, Lines, Source, line_end};
use crate::syntax::Syntax;
use crate::{repairs, translate};

const BY_HAND: &str = "No repair fits; change the code by hand, under `#ifdef __HIP__` if NVIDIA keeps the old form";

/// An error at a place in one of the project's files, as the compiler saw that.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    pub place: Place,
    pub message: String,
    /// None if the table has no step for this message.
    next_step: Option<&'static str>,
}

/// A file as the compiler saw it, and the user's file that it stands for.
pub struct Texts {
    pub compiled: Source,
    pub path: PathBuf,
    pub own: Source,
}

impl Fault {
    /// An error in a library's header is put where the project's code led to it, or else at the top of `source`.
    pub fn new(refusal: &Refusal, source: &Path, is_own: impl Fn(&Path) -> bool) -> Self {
        let (error, top) = (
            &refusal.error,
            Place {
                path: source.to_owned(),
                line: 1,
                column: 1,
            },
        );
        let mut fault = Self::at(
            refusal.way().find(|it| is_own(&it.path)).cloned().unwrap_or(top),
            &error.message,
        );
        // Such a note says why no function fits.
        if let Some(note) = refusal.notes_like("*not viable: call to __").next() {
            fault.next_step = next_step(note);
        }
        if !is_own(&error.places[0].path) {
            fault.message = format!(
                "in {}: {}",
                paths::name_of(&error.places[0].path).to_str_lossy(),
                error.message
            );
        }
        fault
    }

    /// For an error that no repair was tried on.
    pub fn untried(mut self) -> Self {
        self.next_step.get_or_insert("`hipify-ts fix` may repair this");
        self
    }

    pub fn at(place: Place, message: &str) -> Self {
        let remark = Remark {
            message: message.to_owned(),
            places: Vec::new(),
        };
        Self {
            place,
            next_step: next_step(&remark),
            message: remark.message,
        }
    }
}

fn next_step(remark: &Remark) -> Option<&'static str> {
    let rows = rows(include_str!("../../../data/compiler_errors.tsv")).filter(|[pattern, _]| remark.is(pattern));
    rows.max_by_key(|[pattern, _]| pattern.len()).map(|[_, step]| step)
}

pub fn locate(faults: Vec<Fault>, run: &Run, texts: impl Fn(&Path) -> Result<Texts>) -> Result<Vec<Located>> {
    let mut by_file: BTreeMap<_, Vec<_>> = BTreeMap::new();
    faults
        .into_iter()
        .for_each(|fault| by_file.entry(fault.place.path.clone()).or_default().push(fault));
    let mut located = Vec::new();
    for (compiled_path, faults) in by_file {
        let Texts { compiled, path, own } = texts(&compiled_path)?;
        let (lines, alignment) = (
            Lines::new(compiled.text(), 0),
            Alignment::new(own.text(), compiled.text()),
        );
        let finding = |Fault {
                           place,
                           message,
                           next_step,
                       }| {
            let next_step = next_step.unwrap_or(BY_HAND);
            let offset = lines.offset(place.line, place.column).unwrap_or(0);
            let start = alignment
                .old_offset(offset)
                .unwrap_or_else(|near| near)
                .clamp(own.start(), own.text().len());
            let word = own.text()[start..]
                .iter()
                .take_while(|it| it.is_ascii_alphanumeric() || **it == b'_')
                .count();
            Finding::new(
                Span::new(start, line_end(own.text(), start).min(start + word.max(1))),
                Concern::CompileError,
                format!("{message}{} {next_step}", if message.ends_with('?') { "" } else { "." }),
            )
        };
        let findings = faults.into_iter().map(finding).collect();
        let syntax = Syntax::new(own.clone(), translate::vocabulary(&run.options), &repairs::QUERIES)?;
        located.extend(locating::locate(
            run,
            &path,
            &own,
            &OptOuts::new(own.text(), &syntax.comments),
            findings,
        ));
    }
    Ok(located)
}
