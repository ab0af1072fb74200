//! Works out what a run on part of a project owes the other files, and gives them that when their turn comes.
//!
//! Porting one file can change how another reads: the last sign that a header is CUDA may go with its includer.
//! So a run on part of a project rehearses the next one. Each file that would then come out otherwise than
//! it does now gets its result written down, and the record goes when the last of them is ported.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashMap;
use similar::{Algorithm, DiffTag};

use crate::names::compat::{Part, Parts};
use crate::project::changes::{Change, Content, Origin};
use crate::project::discover::classify;
use crate::project::includes::graph::Unit;
use crate::project::paths;
use crate::project::records::manifest::{Hash, StoredBytes};
use crate::project::records::pending::{self, FILE_NAME, Pending, PendingResult};
use crate::project::run::output::Output;
use crate::project::run::reading;
use crate::project::run::state::Run;

impl Pending {
    /// A result knows nothing of new names, nor of an output directory.
    fn valid(&self, run: &Run, unit: &Unit) -> Option<&PendingResult> {
        let is_in_place = self.is_kept() && run.settings.rename != Some(true);
        self.files
            .get(&unit.path)
            .filter(|result| is_in_place && result.hash == unit.hash && result.settings == fingerprint(run))
    }

    /// Whether a file is still to be ported, and its result no longer applies. It is still CUDA.
    pub fn is_outdated(&self, run: &Run, unit: &Unit) -> bool {
        let is_listed = self
            .files
            .get(&unit.path)
            .is_some_and(|result| !result.edits.is_empty());
        (is_listed || self.unported.contains(&unit.hash)) && self.valid(run, unit).is_none()
    }

    /// Gives a file the result that it is owed, if there is one.
    pub fn settle(&self, run: &Run, unit: &Unit, output: &mut Output) -> Result<()> {
        let Some(result) = self.valid(run, unit) else {
            return Ok(());
        };
        let broken = || format!("its entry in {FILE_NAME} is damaged; restore that file from version control");
        let (old, mut new, mut done) = (reading::read(run, &unit.path)?, Vec::new(), 0);
        for (start, end, text) in &result.edits {
            new.extend(old.get(done..*start).with_context(broken)?.iter().chain(text.bytes()));
            done = *end;
        }
        new.extend(old.get(done..).with_context(broken)?);
        output.content = if new == old {
            Content::Unchanged
        } else {
            Content::Bytes(new)
        };
        output.header = result.header.as_ref().map(|(path, requests)| {
            (
                path.under(run.project()),
                requests
                    .iter()
                    .filter_map(|request| Part::from_request(request))
                    .collect(),
            )
        });
        let is_sound = |(path, _): &(PathBuf, Parts)| classify::is_compat_header(path);
        ensure!(output.header.as_ref().is_none_or(is_sound), broken());
        Ok(())
    }

    /// What becomes of the record. `rehearse` gives the results of a next run, once some files have new texts.
    pub fn change(
        &self,
        run: &Run,
        given: &[Output],
        others: &[Output],
        rehearse: impl FnOnce(FxHashMap<PathBuf, Vec<u8>>) -> Result<Vec<Output>>,
    ) -> Result<Option<Change>> {
        let Some(path) = &self.path else { return Ok(None) };
        let is_finished = others.iter().all(|output| output.content == Content::Unchanged);
        if !is_finished && given.iter().all(|output| output.content == Content::Unchanged) {
            return self.stored(path, &self.files);
        }
        let mut files = self.files.clone();
        given
            .iter()
            .chain(others)
            .for_each(|output| drop(files.remove(&output.source)));
        files.retain(|source, _| source.exists());
        // After a rename, the other files no longer lead to those given by the same includes.
        if !is_finished && given.iter().all(|output| output.path == output.source) {
            let texts = given
                .iter()
                .filter_map(|output| Some((output.source.clone(), output.new_text()?.to_vec())));
            let wanted: FxHashMap<_, _> = others.iter().map(|output| (&output.source, output)).collect();
            for next in rehearse(texts.collect())?.iter().filter(|next| next.error.is_none()) {
                let now = wanted.get(&next.source).copied();
                if now.and_then(Output::new_text) != next.new_text() {
                    files.insert(next.source.clone(), pending_result(run, next, now)?);
                }
            }
        }
        self.stored(path, &files)
    }

    /// The change that gives the record some entries, if it needs one.
    fn stored(&self, path: &Path, files: &BTreeMap<PathBuf, PendingResult>) -> Result<Option<Change>> {
        if *files == self.files && !self.has_conflict {
            return Ok(None);
        }
        let content = match files.is_empty() {
            true => Content::Removed,
            false => Content::Bytes(pending::to_bytes(files.values())?),
        };
        Ok(Some(Change {
            path: path.to_owned(),
            origin: Origin::Itself,
            content,
            before: Hash::at(path)?,
            is_compiled: false,
        }))
    }
}

/// `now` is the file's result in this run, unless this run writes it.
fn pending_result(run: &Run, next: &Output, now: Option<&Output>) -> Result<PendingResult> {
    let mut edits = Vec::new();
    if let Some(new) = now.and_then(Output::new_text) {
        let old = reading::read(run, &next.source)?;
        let [old, new] = [&old[..], new].map(|text| text.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>());
        let mut start = 0;
        for operation in similar::capture_diff_slices(Algorithm::Myers, &old, &new) {
            let end = start + old[operation.old_range()].iter().map(|line| line.len()).sum::<usize>();
            if operation.tag() != DiffTag::Equal {
                edits.push((start, end, StoredBytes::from(new[operation.new_range()].concat())));
            }
            start = end;
        }
    }
    let stored = |path: &Path| StoredBytes::new(path, run.project());
    let header = now.and_then(|now| now.header.as_ref());
    Ok(PendingResult {
        source: stored(&next.source),
        hash: next.source_hash.context("it was not read")?,
        settings: fingerprint(run),
        edits,
        header: header.map(|(path, parts)| (stored(path), parts.iter().map(|part| part.request()).collect())),
    })
}

/// Of the settings that shape a source's text.
fn fingerprint(run: &Run) -> Hash {
    let crate::config::Options {
        launch,
        warp,
        compat,
        guards,
        static_casts,
        ..
    } = &run.options;
    let header = run
        .settings
        .compat_header
        .as_deref()
        .map(|path| paths::relative(path, run.project()));
    Hash::of(
        format!(
            "{launch:?} {warp:?} {compat} {guards} {static_casts} {:?} {header:?}{}",
            run.settings.names,
            run.options.disabled.join(" ") + &run.settings.capability.map(|it| it.to_string()).unwrap_or_default()
        )
        .as_bytes(),
    )
}
