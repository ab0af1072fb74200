//! One file's result, before it is compared with what is on disk.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::locating::locate_after;
use super::state::Run;
use crate::edit::EditSet;
use crate::engine::{Draft, OptOuts, Topic};
use crate::names::compat::Parts;
use crate::project::changes::{Content, Located};
use crate::project::records::manifest::Hash;
use crate::source::Source;
use crate::translate::labels;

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
        let edits = if run.request.will_write && !run.generates() {
            draft.edits
        } else {
            EditSet::default()
        };
        self.findings = locate_after(&edits, run, &self.source, source, opt_outs, draft.findings);
    }
}
