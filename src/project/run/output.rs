//! One file's result, before it is compared with what is on disk.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::state::Run;
use crate::diagnostic::Finding;
use crate::engine::{Draft, OptOuts, Topic};
use crate::names::compat::Parts;
use crate::project::changes::{Content, Located};
use crate::project::records::manifest::Hash;
use crate::source::{Lines, Source, line_end};
use crate::translate::labels;

/// The most characters of a line that a finding keeps before its place. Twice as many may follow.
const SNIPPET_REACH: usize = 200;
const CONTEXT_LINES: usize = 2;

/// What became of one file, before it is compared with what is on disk.
pub struct Output {
    pub source: PathBuf,
    pub path: PathBuf,
    /// Of the source, if it has been read.
    pub source_hash: Option<Hash>,
    pub content: Content,
    pub is_compiled: bool,
    /// The compatibility header that it includes, and the parts that it asks for.
    pub header: Option<(PathBuf, Parts)>,
    pub findings: Vec<Located>,
    pub counts: BTreeMap<Topic, usize>,
    pub error: Option<anyhow::Error>,
}

impl Output {
    pub fn new(source: PathBuf, path: PathBuf, source_hash: Option<Hash>) -> Self {
        Self {
            source,
            path,
            source_hash,
            content: Content::Unchanged,
            is_compiled: false,
            header: None,
            findings: Vec::new(),
            counts: BTreeMap::new(),
            error: None,
        }
    }

    pub fn new_text(&self) -> Option<&[u8]> {
        match &self.content {
            Content::Bytes(bytes) => Some(bytes),
            _ => None,
        }
    }

    pub fn fill(&mut self, run: &Run, source: &Source, opt_outs: &OptOuts, mut draft: Draft) {
        let text = source.text();
        if !draft.edits.is_empty() {
            self.content = Content::Bytes(if run.request.only_findings {
                Vec::new()
            } else {
                source.encode(draft.edits.apply(text))
            });
        }
        self.counts = draft.counts;
        draft.findings.extend(labels::mistakes(opt_outs));
        self.findings = locate(run, &self.source, source, opt_outs, draft.findings);
    }
}

/// The findings in a file that no comment hides, each once, with their lines.
pub fn locate(run: &Run, path: &Path, source: &Source, opt_outs: &OptOuts, mut findings: Vec<Finding>) -> Vec<Located> {
    findings.retain(|finding| !opt_outs.silences(finding) && run.options.targets.is_affected_by(finding.concern));
    if findings.is_empty() {
        return Vec::new();
    }
    findings.sort();
    let text = source.text();
    let lines = Lines::new(text, source.start());
    let mut reported = rustc_hash::FxHashSet::default();
    findings.retain(|finding| {
        reported.insert((
            lines.index(finding.span.start()),
            finding.concern,
            finding.message.clone(),
        ))
    });
    let encoding = source.encoding();
    // No character has more than four bytes.
    let rest_of_line = |start: usize, count: usize| {
        let rest = &text[start..line_end(&text[..text.len().min(start + 4 * count)], start)];
        String::from_iter(encoding.decode(rest).chars().take(count))
    };
    let line = |index: usize| rest_of_line(lines.start(index), SNIPPET_REACH);
    let last_line = lines.index(text.trim_ascii_end().len());
    let place = |finding: Finding| {
        let (severity, is_filtered) = (
            run.settings.severity_of(&finding, &run.options.targets),
            !run.selection.shows(&finding, &run.root, path),
        );
        let Finding {
            span, concern, message, ..
        } = finding;
        let (start, index) = (span.start(), lines.index(span.start()));
        let first = lines.start(index).min(start);
        let before = encoding.decode(&text[first..start]);
        let column = before.chars().count();
        let mut place = rest_of_line(start, 2 * SNIPPET_REACH);
        let last = line_end(&text[..text.len().min(start + 2 * SNIPPET_REACH)], start);
        let end = span.end().min(last);
        let after = place.split_off(place.floor_char_boundary(encoding.decode(&text[start..end]).len()));
        let snippet = [
            String::from_iter(before.chars().skip(column.saturating_sub(SNIPPET_REACH))),
            place,
            after,
        ];
        let raw = [first.max(start.saturating_sub(SNIPPET_REACH))..end, end..last];
        Located {
            path: path.to_owned(),
            line: index + 1,
            column: column + 1,
            concern,
            severity,
            message,
            snippet,
            raw_line: raw.map(|piece| text[piece].to_str_lossy().into_owned()),
            is_filtered,
            context: [
                (index.saturating_sub(CONTEXT_LINES)..index).map(line).collect(),
                (index + 1..=last_line.min(index + CONTEXT_LINES)).map(line).collect(),
            ],
        }
    };
    findings.into_iter().map(place).collect()
}
