//! Gives findings their lines, columns and snippets.

use std::path::Path;

use bstr::ByteSlice;

use super::state::Run;
use crate::diagnostic::Finding;
use crate::edit::{EditSet, Span};
use crate::engine::OptOuts;
use crate::project::changes::Located;
use crate::source::{Encoding, Lines, Source, line_end};

/// The most characters of a line that a finding keeps before its place. Twice as many may follow.
const SNIPPET_REACH: usize = 200;
const CONTEXT_LINES: usize = 2;

struct Text<'a> {
    bytes: &'a [u8],
    lines: Lines,
    last_line: usize,
    encoding: Encoding,
}

impl<'a> Text<'a> {
    fn new(bytes: &'a [u8], start: usize, encoding: Encoding) -> Self {
        let lines = Lines::new(bytes, start);
        Self {
            bytes,
            last_line: lines.index(bytes.trim_ascii_end().len()),
            lines,
            encoding,
        }
    }

    fn line_end(&self, start: usize, most_bytes: usize) -> usize {
        line_end(&self.bytes[..self.bytes.len().min(start + most_bytes)], start)
    }

    fn rest_of_line(&self, start: usize, count: usize) -> String {
        // No character has more than four bytes.
        let rest = &self.bytes[start..self.line_end(start, 4 * count)];
        String::from_iter(self.encoding.decode(rest).chars().take(count))
    }

    /// A span's line up to the span, the span as far as that line goes, and the rest of the line.
    fn bounds(&self, span: Span) -> [usize; 4] {
        let start = span.start();
        let last = self.line_end(start, 2 * SNIPPET_REACH);
        let first = self.lines.start(self.lines.index(start)).min(start);
        [first, start, span.end().min(last), last]
    }

    fn raw_line(&self, span: Span) -> [String; 2] {
        let [first, start, end, last] = self.bounds(span);
        [first.max(start.saturating_sub(SNIPPET_REACH))..end, end..last]
            .map(|piece| self.bytes[piece].to_str_lossy().into_owned())
    }

    /// The column, from 0, and the snippet.
    fn snippet(&self, span: Span) -> (usize, [String; 3]) {
        let [first, start, end, _] = self.bounds(span);
        let before = self.encoding.decode(&self.bytes[first..start]);
        let column = before.chars().count();
        let mut place = self.rest_of_line(start, 2 * SNIPPET_REACH);
        let after = place.split_off(place.floor_char_boundary(self.encoding.decode(&self.bytes[start..end]).len()));
        let before = String::from_iter(before.chars().skip(column.saturating_sub(SNIPPET_REACH)));
        (column, [before, place, after])
    }

    fn context(&self, index: usize) -> [Vec<String>; 2] {
        let line = |index: usize| self.rest_of_line(self.lines.start(index), SNIPPET_REACH);
        [
            (index.saturating_sub(CONTEXT_LINES)..index).map(line).collect(),
            (index + 1..=self.last_line.min(index + CONTEXT_LINES))
                .map(line)
                .collect(),
        ]
    }
}

/// The findings in a file that no comment hides, each once, with their lines.
pub fn locate(run: &Run, path: &Path, source: &Source, opt_outs: &OptOuts, findings: Vec<Finding>) -> Vec<Located> {
    locate_after(&EditSet::default(), run, path, source, opt_outs, findings)
}

/// The same, with the lines that they have once some edits are made.
pub fn locate_after(
    edits: &EditSet,
    run: &Run,
    path: &Path,
    source: &Source,
    opt_outs: &OptOuts,
    mut findings: Vec<Finding>,
) -> Vec<Located> {
    findings.retain(|finding| !opt_outs.silences(finding) && run.options.targets.is_affected_by(finding.concern));
    if findings.is_empty() {
        return Vec::new();
    }
    findings.sort();
    let edited = (!edits.is_empty()).then(|| edits.apply(source.text()));
    let old = Text::new(source.text(), source.start(), source.encoding());
    let new = edited.as_ref().map(|it| Text::new(it, source.start(), old.encoding));
    let (new, moved) = (new.as_ref().unwrap_or(&old), edits.mover());
    let mut reported = rustc_hash::FxHashSet::default();
    findings.retain(|it| reported.insert((old.lines.index(it.span.start()), it.concern, it.message.clone())));
    let place = |finding: Finding| {
        let span = moved(finding.span);
        let (index, (column, snippet)) = (new.lines.index(span.start()), new.snippet(span));
        Located {
            path: path.to_owned(),
            line: index + 1,
            column: column + 1,
            concern: finding.concern,
            severity: run.settings.severity_of(&finding, &run.options.targets),
            is_filtered: !run.selection.shows(&finding, &run.root, path),
            snippet,
            raw_line: old.raw_line(finding.span),
            context: new.context(index),
            message: finding.message,
        }
    };
    findings.into_iter().map(place).collect()
}
