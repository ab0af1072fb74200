//! Plans the removal of outputs whose sources are gone, or have taken another name.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use rustc_hash::FxHashSet;

use super::fence;
use crate::project::changes::{Change, Content, Origin, Plan, Problem};
use crate::project::records::manifest::{Entry, Hash, Manifest};
use crate::project::run::output::Output;
use crate::project::run::state::Run;

/// Whether this project generated the entries that name none, as the first manifests' don't.
pub fn is_same_project(run: &Run, old: &Manifest, outputs: &[Output]) -> bool {
    let is_unclaimed = |entry: &&Entry| old.project_of(entry).is_none();
    let sources = old
        .entries
        .values()
        .filter(is_unclaimed)
        .filter_map(|entry| entry.source.as_ref());
    let (here, missing): (Vec<_>, Vec<_>) = sources.partition(|source| source.exists());
    let entry_of = |output: &Output| {
        old.entries
            .get(&output.path)
            .filter(|entry| entry.source.as_ref() == Some(&output.source))
    };
    if missing.is_empty() || old.folder.starts_with(&run.root) {
        return outputs.iter().any(|output| entry_of(output).is_some());
    }
    // A folder elsewhere may be shared with a project that has the same names. A later release edits more, so the texts need only be alike.
    let is_alike = |output: &Output| {
        let (old, new) = (
            fs::read(&output.path).ok()?,
            output
                .new_text()
                .map(Vec::from)
                .or_else(|| fs::read(&output.source).ok())?,
        );
        let (old, new): (Vec<_>, FxHashSet<_>) = (
            old.lines().filter(|it| !it.trim_ascii().is_empty()).collect(),
            new.lines().collect(),
        );
        Some(3 * old.iter().filter(|&line| new.contains(line)).count() >= 2 * old.len())
    };
    let mut known = outputs
        .iter()
        .filter(|output| output.is_compiled && entry_of(output).filter(is_unclaimed).is_some());
    here.len() > missing.len() && known.any(|output| is_alike(output) == Some(true))
}

/// `produced` has each source's output. `is_same_project` speaks for the entries that name no project.
pub fn remove(
    run: &Run,
    old: &Manifest,
    produced: &BTreeMap<PathBuf, PathBuf>,
    is_same_project: bool,
    plan: &mut Plan,
    new: &mut Manifest,
) {
    for (output, entry) in &old.entries {
        let Some(source) = entry.source.as_ref().filter(|_| old.stranger(output).is_none()) else {
            continue;
        };
        let is_stale = produced
            .get(source)
            .map_or_else(|| fs::symlink_metadata(source).is_err(), |now| now != output);
        if !is_stale || new.entries.get(output).is_some_and(|now| now.source != entry.source) {
            continue;
        }
        let is_ours = is_same_project || old.project_of(entry).is_some() || produced.contains_key(source);
        let reason = match Hash::at(output) {
            Ok(None) => None,
            _ if !fence::holds(run, &old.folder, output) => Some("it is outside the output directory"),
            Ok(Some(hash)) if old.vouches_for(output, hash) && is_ours => {
                plan.changes.push(removal(output, hash));
                None
            }
            _ if is_ours => Some("it was edited"),
            _ => Some("another project may have generated it"),
        };
        if is_ours || reason.is_none() {
            new.entries.remove(output);
        }
        plan.warnings.extend(
            reason.map(|reason| Problem::new(output, format!("its source is gone, but {reason}, so it stays"))),
        );
    }
}

fn removal(output: &Path, hash: Hash) -> Change {
    Change {
        path: output.to_owned(),
        origin: Origin::Itself,
        content: Content::Removed,
        before: Some(hash),
        is_compiled: false,
    }
}
