//! Carries out a plan so that, whenever it stops, each file is wholly old or wholly new.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use rayon::prelude::*;

use super::atomic::{self, Lock, install, link, replace};
use super::backup;
use super::identity;
use crate::names::compat_text;
use crate::project::changes::{Change, Content, Origin, Plan, Problem};
use crate::project::paths;
use crate::project::records::manifest::{Hash, Manifest};
use crate::project::records::{journal, own_files};

/// Leaves in the plan the changes that were made, and adds an error for each that failed. Findings follow their files.
pub fn write(plan: &mut Plan) {
    let mut warnings = Vec::new();
    let (mut problems, turns_taken) = write_in_turns(plan, &mut warnings);
    plan.warnings.extend(warnings);
    problems.sort();
    let has_failed = |change: &Change| {
        problems
            .binary_search_by(|problem| problem.path.cmp(&change.path))
            .is_ok()
    };
    plan.changes
        .retain(|change| Turn::of(change) <= turns_taken && !has_failed(change));
    plan.errors.extend(problems);
    let moved = plan
        .changes
        .iter()
        .filter(|it| matches!(it.origin, Origin::MovedFrom(..)));
    let moved = BTreeMap::from_iter(moved.map(|it| (it.source(), &it.path)));
    for finding in &mut plan.findings {
        moved.get(&*finding.path).inspect(|path| finding.path.clone_from(path));
    }
    plan.is_written = true;
}

/// The order in which changes are made. No file is ahead of one that it includes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    CompatHeader,
    RenamedCopies,
    Included,
    Compiled,
    Removals,
}

impl Turn {
    fn of(change: &Change) -> Self {
        match (&change.content, &change.origin) {
            (Content::Compat(..) | Content::Generated { .. }, _) => Self::CompatHeader,
            (Content::Removed, _) => Self::Removals,
            (_, Origin::MovedFrom(..)) => Self::RenamedCopies,
            _ if change.is_compiled => Self::Compiled,
            _ => Self::Included,
        }
    }
}

/// The changes that failed, and the last turn that was taken.
fn write_in_turns(plan: &Plan, warnings: &mut Vec<Problem>) -> (Vec<Problem>, Turn) {
    let mut take = |turn: Turn| {
        let mut problems = Vec::new();
        for (path, outcome) in by_folder(plan, turn) {
            match outcome {
                Ok(lost) if lost.is_empty() => {}
                Ok(lost) => warnings.push(Problem::new(path, format!("it did not keep its {}", lost.join(", ")))),
                Err(error) => problems.push(Problem::new(path, format!("{error:#}"))),
            }
        }
        problems
    };
    let mut problems = take(Turn::CompatHeader);
    // No file is ahead of its record.
    problems.extend(record(plan, Stage::Before).into_iter().chain(begin_journal(plan)));
    if !problems.is_empty() {
        return (problems, Turn::CompatHeader);
    }
    let problems = take(Turn::RenamedCopies);
    if !problems.is_empty() {
        return (problems, Turn::RenamedCopies);
    }
    let problems = [take(Turn::Included), take(Turn::Compiled)].concat();
    if !problems.is_empty() {
        return (problems, Turn::Compiled);
    }

    let removes =
        |change: &&Change| change.content == Content::Removed || matches!(change.origin, Origin::MovedFrom(..));
    let failure = |change: &Change| {
        Some(Problem::new(
            change.source(),
            format!("{:#}", remove(plan, change).err()?),
        ))
    };
    let mut problems: Vec<_> = plan.changes.iter().filter(removes).filter_map(failure).collect();
    if problems.is_empty() {
        problems.extend(record(plan, Stage::After));
        if let Some(path) = plan.journal.as_ref().filter(|path| fs::remove_file(path).is_ok()) {
            remove_emptied_folders(plan, path);
        }
    }
    (problems, Turn::Removals)
}

/// Makes one turn's changes. For each, what it lost of its file's identity, or why it failed.
fn by_folder(plan: &Plan, turn: Turn) -> Vec<(&Path, Result<Vec<String>>)> {
    let mut folders: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for change in plan.changes.iter().filter(|change| Turn::of(change) == turn) {
        // A source that was given as a symlink stays one, and its target is written.
        let follows = change.origin == Origin::Itself
            && !matches!(change.content, Content::Link(_))
            && !plan.is_output(&change.path)
            && !plan.is_generated(&change.path)
            && change.path.is_symlink();
        let path = if follows {
            paths::real(&change.path)
        } else {
            change.path.clone()
        };
        folders
            .entry(paths::folder_of(&path).to_owned())
            .or_default()
            .push((change, path));
    }
    for (folder, changes) in &folders {
        if let Some(Origin::MovedFrom(source, _)) = changes.first().map(|(change, _)| &change.origin) {
            // If this fails, so does the lock, which says why.
            identity::make_folders(paths::folder_of(source), folder).ok();
        }
    }
    folders
        .into_par_iter()
        .flat_map_iter(|(folder, changes)| put_all(plan, &folder, changes))
        .collect()
}

fn put_all<'a>(
    plan: &Plan,
    folder: &Path,
    changes: Vec<(&'a Change, PathBuf)>,
) -> Vec<(&'a Path, Result<Vec<String>>)> {
    let lock = Lock::take(folder);
    let attempt = |(change, path): (&'a Change, PathBuf)| match &lock {
        Ok(_) => (change.path.as_path(), put(plan, change, &path)),
        Err(error) => (change.path.as_path(), Err(anyhow!("cannot make its folder: {error}"))),
    };
    changes.into_iter().map(attempt).collect()
}

/// Returns what the file lost of its identity.
fn put(plan: &Plan, change: &Change, path: &Path) -> Result<Vec<String>> {
    let now = Hash::at(path).context("cannot read it")?;
    if let Content::Compat(_, parts) = &change.content
        && now.is_some_and(|now| Some(now) != change.before)
    {
        // Another run has added parts since the plan was made.
        let merged = compat_text::assemble(Some(&fs::read(path)?), parts, None)?;
        return replace(path, Some(path), |file| file.write_all(&merged));
    }
    if now != change.before {
        let wanted = match (change.content.hash(), &change.origin) {
            (Some(hash), _) | (None, &Origin::MovedFrom(_, hash)) => hash,
            (None, _) => Hash::of_file(change.source())?,
        };
        ensure!(
            now == Some(wanted),
            "it changed after it was read, so it was not overwritten; run again"
        );
        return Ok(Vec::new());
    }
    if change.origin == Origin::Itself && fs::metadata(path).is_ok_and(|metadata| metadata.permissions().readonly()) {
        bail!("it is read-only");
    }
    let is_moved = matches!(change.origin, Origin::MovedFrom(..));
    let like = (now.is_some() || change.origin != Origin::Itself).then_some(change.source());
    let original = like.filter(|_| is_moved || change.origin == Origin::Itself && !plan.is_output(path));
    let mut lost = match &change.content {
        Content::Link(target) => {
            return link(path, target)
                .map(|()| Vec::new())
                .context("cannot make the symlink");
        }
        Content::Generated { bytes, is_program } => replace(path, like.filter(|_| !path.is_symlink()), |file| {
            file.write_all(bytes)?;
            if *is_program {
                identity::make_executable(file)
            } else {
                Ok(())
            }
        })?,
        Content::Unchanged if is_moved && relink(change.source(), path) => return Ok(Vec::new()),
        Content::Bytes(bytes) | Content::Compat(bytes, _) => {
            if let Some(original) = original.filter(|original| plan.backs_up && loses_text(change, original)) {
                backup::keep(original)?;
            }
            let has_links = original.is_some_and(identity::has_hard_links);
            let mut lost = replace(path, like, |file| file.write_all(bytes))?;
            lost.extend(has_links.then(|| "hard links: its other names still hold the old text".to_owned()));
            lost
        }
        _ => replace(path, like, |file| {
            io::copy(&mut File::open(change.source())?, file).map(drop)
        })?,
    };
    lost.retain(|_| original.is_some());
    Ok(lost)
}

/// Moves a file that has other names without parting it from them.
fn relink(source: &Path, path: &Path) -> bool {
    identity::has_hard_links(source) && fs::hard_link(source, path).is_ok()
}

/// A header that only gains parts loses nothing, and nor does a record of the tool's own.
fn loses_text(change: &Change, original: &Path) -> bool {
    if own_files::is_transient(original) {
        return false;
    }
    !matches!(change.content, Content::Compat(..))
        || !fs::read(original).is_ok_and(|bytes| compat_text::is_current(&bytes))
}

fn remove(plan: &Plan, change: &Change) -> Result<()> {
    let (path, expected) = match &change.origin {
        Origin::MovedFrom(source, hash) => (source, Some(*hash)),
        _ => (&change.path, change.before),
    };
    let Some(now) = Hash::at(path).context("cannot read it")? else {
        return Ok(());
    };
    ensure!(
        Some(now) == expected,
        "it changed after it was read, so it was not removed"
    );
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error).context("cannot remove it"),
        _ => {}
    }
    remove_emptied_folders(plan, path);
    Ok(())
}

fn remove_emptied_folders(plan: &Plan, removed: &Path) {
    let is_kept = |folder: &Path| plan.root.starts_with(folder) || plan.output.as_deref() == Some(folder);
    let emptied = removed.ancestors().skip(1).take_while(|folder| !is_kept(folder));
    emptied
        .take_while(|folder| fs::remove_dir(folder).is_ok())
        .for_each(drop);
}

fn begin_journal(plan: &Plan) -> Option<Problem> {
    let path = plan.journal.as_ref()?;
    let bytes = journal::bytes(plan, paths::folder_of(path))?;
    let error = install(paths::folder_of(path), journal::FILE_NAME, &bytes).err()?;
    Some(Problem::new(path, format!("cannot write it: {}", error.root_cause())))
}

/// Before the files are written, or after.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Before,
    After,
}

/// Adds this run's entries to the manifest. Before the files are written, each vouches for both hashes.
fn record(plan: &Plan, stage: Stage) -> Option<Problem> {
    let (old, new) = plan.manifests.as_ref()?;
    let update = || {
        let _lock = Lock::take(&new.folder)?;
        let stored = Manifest::read(&new.folder, &new.root)?;
        let mut merged = stored.clone();
        if stage == Stage::After {
            merged
                .entries
                .retain(|output, _| new.entries.contains_key(output) || !old.entries.contains_key(output));
        }
        merged.entries.extend(
            new.entries
                .iter()
                .filter(|(output, entry)| old.entries.get(*output) != Some(entry))
                .map(|(output, entry)| (output.clone(), entry.clone())),
        );
        for change in plan
            .changes
            .iter()
            .filter(|change| stage == Stage::Before && change.content != Content::Removed)
        {
            merged
                .entries
                .entry(change.path.clone())
                .and_modify(|entry| entry.previous = change.before);
        }
        // Killed during a needless write, a run would leave a temporary file that no rerun comes by.
        if merged == stored {
            return Ok(());
        }
        atomic::overwrite(&new.path(), &merged.to_bytes())
    };
    update()
        .err()
        .map(|error| Problem::new(&new.path(), format!("{error:#}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_changed_after_the_plan_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.cu");
        fs::write(&path, "edited meanwhile").unwrap();
        let content = Content::Bytes(b"new".to_vec());
        let change = Change {
            path: path.clone(),
            origin: Origin::Itself,
            content,
            before: Some(Hash::of(b"old")),
            is_compiled: true,
        };
        let mut plan = Plan {
            changes: vec![change],
            ..Plan::default()
        };
        write(&mut plan);
        assert!(plan.changes.is_empty() && plan.errors[0].message.contains("changed after it was read"));
        assert_eq!(fs::read(&path).unwrap(), b"edited meanwhile");
    }
}
