//! Carries out a plan so that, whenever it stops, each file is wholly old or wholly new.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;

use super::manifest::{Hash, Manifest};
use super::{Change, Content, Origin, Plan, Problem, paths};
use crate::names::compat;

const TEMPORARY_PREFIX: &str = ".hipify-ts-tmp-";

pub fn is_temporary(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(TEMPORARY_PREFIX.as_bytes()))
}

/// Holds a folder against other runs. Whatever temporary files it has then are a dead run's.
struct Lock(#[expect(dead_code, reason = "closing it unlocks")] Option<File>);

impl Lock {
    fn take(folder: &Path) -> io::Result<Self> {
        let handle = match File::open(folder) {
            Ok(handle) => Some(handle),
            Err(_) => fs::create_dir_all(folder).map(|()| File::open(folder).ok())?,
        };
        // Some systems can't open or lock a folder. Writes are atomic there all the same.
        let held = handle.filter(|handle| handle.lock().is_ok());
        let entries = held.iter().flat_map(|_| fs::read_dir(folder)).flatten().flatten();
        for leftover in entries.filter(|entry| is_temporary(entry.file_name().as_ref())) {
            fs::remove_file(leftover.path()).ok();
        }
        Ok(Self(held))
    }
}

/// Returns the changes that failed. The others are made.
pub fn write(plan: &Plan) -> Vec<Problem> {
    let changes = |wanted: fn(&Change) -> bool| plan.changes.iter().filter(move |change| wanted(change));
    // A file that includes the header must never be ahead of it, nor an output ahead of its record.
    let mut problems = by_folder(changes(|change| matches!(change.content, Content::Compat(..))), put);
    problems.extend(record(plan, Stage::Before));
    if !problems.is_empty() {
        return problems;
    }
    for is_compiled in [false, true] {
        let files = changes(|change| !matches!(change.content, Content::Compat(..) | Content::Removed));
        problems.extend(by_folder(files.filter(|change| change.is_compiled == is_compiled), put));
    }
    // Until every renamed copy is in place, the old files still include each other.
    let removals =
        changes(|change| change.content == Content::Removed || matches!(change.origin, Origin::MovedFrom(..)));
    for change in removals.filter(|_| problems.is_empty()).collect::<Vec<_>>() {
        problems.extend(remove(plan, change).err().map(|error| Problem::new(change.source(), format!("{error:#}"))));
    }
    if problems.is_empty() {
        problems.extend(record(plan, Stage::After));
    }
    problems.sort();
    problems
}

fn by_folder<'a>(changes: impl Iterator<Item = &'a Change>, apply: fn(&Change, &Path) -> Result<()>) -> Vec<Problem> {
    let mut folders: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for change in changes {
        // A source that was given as a symlink stays one, and its target is written.
        let follows =
            change.origin == Origin::Itself && !matches!(change.content, Content::Link(_)) && change.path.is_symlink();
        let path = if follows { paths::real(&change.path) } else { change.path.clone() };
        folders.entry(paths::folder_of(&path).to_owned()).or_default().push((change, path));
    }
    let in_folder = |(folder, changes): (std::path::PathBuf, Vec<(&Change, std::path::PathBuf)>)| {
        let lock = Lock::take(&folder);
        let attempt = |(change, path): &(&Change, std::path::PathBuf)| match &lock {
            Ok(_) => apply(change, path).err().map(|error| Problem::new(&change.path, format!("{error:#}"))),
            Err(error) => Some(Problem::new(&change.path, format!("cannot make its folder: {error}"))),
        };
        changes.iter().filter_map(attempt).collect::<Vec<_>>()
    };
    folders.into_par_iter().flat_map_iter(in_folder).collect()
}

fn put(change: &Change, path: &Path) -> Result<()> {
    let now = Hash::at(path).context("cannot read it")?;
    let merged;
    let bytes = match &change.content {
        // Another run may have added parts since the plan was made.
        Content::Compat(_, parts) if now != change.before && now.is_some() => {
            merged = compat::assemble(Some(&fs::read(path)?), parts)?;
            return replace(path, Some(path), |file| file.write_all(&merged));
        }
        Content::Bytes(bytes) | Content::Compat(bytes, _) => Some(bytes),
        _ => None,
    };
    if now != change.before {
        let wanted = Hash::of(&change.new_bytes()?);
        ensure!(now == Some(wanted), "it changed after it was read, so it was not overwritten; run again");
        return Ok(());
    }
    if change.origin == Origin::Itself && fs::metadata(path).is_ok_and(|metadata| metadata.permissions().readonly()) {
        bail!("it is read-only");
    }
    let like = (now.is_some() || change.origin != Origin::Itself).then_some(change.source());
    match (&change.content, bytes) {
        (Content::Link(target), _) => link(path, target).context("cannot make the symlink"),
        (_, Some(bytes)) => replace(path, like, |file| file.write_all(bytes)),
        _ => replace(path, like, |file| io::copy(&mut File::open(change.source())?, file).map(drop)),
    }
}

/// Fills a temporary file beside a path and renames it over the path. It takes the mode of `like`.
fn replace(path: &Path, like: Option<&Path>, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
    let attempt = || {
        let create = |path: &Path| File::create_new(path);
        let mut temporary =
            tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(paths::folder_of(path), create)?;
        if let Some(metadata) = like.map(fs::metadata).transpose()? {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only root may give a file away, and only root needs to.
                fchown(temporary.as_file(), Some(metadata.uid()), Some(metadata.gid())).ok();
            }
            temporary.as_file().set_permissions(metadata.permissions())?;
        }
        fill(temporary.as_file_mut())?;
        temporary.persist(path).map(drop).map_err(|error| error.error)
    };
    attempt().context("cannot write it")
}

fn link(path: &Path, target: &Path) -> io::Result<()> {
    #[cfg(unix)]
    let create = |at: &Path| std::os::unix::fs::symlink(target, at);
    #[cfg(windows)]
    let create = |at: &Path| std::os::windows::fs::symlink_file(target, at);
    let temporary = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(paths::folder_of(path), create)?;
    temporary.persist(path).map_err(|error| error.error)
}

fn remove(plan: &Plan, change: &Change) -> Result<()> {
    let (path, expected) = match &change.origin {
        Origin::MovedFrom(source, hash) => (source, Some(*hash)),
        _ => (&change.path, change.before),
    };
    let Some(now) = Hash::at(path).context("cannot read it")? else { return Ok(()) };
    ensure!(Some(now) == expected, "it changed after it was read, so it was not removed");
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error).context("cannot remove it"),
        _ => {}
    }
    let emptied = path.ancestors().skip(1).take_while(|folder| !plan.root.starts_with(folder));
    emptied.take_while(|folder| fs::remove_dir(folder).is_ok()).for_each(drop);
    Ok(())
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
        let mut merged = Manifest::read(&new.folder, &new.root)?;
        if stage == Stage::After {
            merged.entries.retain(|output, _| new.entries.contains_key(output) || !old.entries.contains_key(output));
        }
        merged.entries.extend(
            new.entries
                .iter()
                .filter(|(output, entry)| old.entries.get(*output) != Some(entry))
                .map(|(output, entry)| (output.clone(), entry.clone())),
        );
        for change in plan.changes.iter().filter(|change| stage == Stage::Before && change.content != Content::Removed)
        {
            merged.entries.entry(change.path.clone()).and_modify(|entry| entry.previous = change.before);
        }
        replace(&new.path(), None, |file| file.write_all(&merged.to_bytes()))
    };
    update().err().map(|error| Problem::new(&new.path(), format!("{error:#}")))
}

/// Writes one of the tool's own files into a folder, unless it is there already.
pub fn install(folder: &Path, name: &str, bytes: &[u8]) -> Result<()> {
    let path = folder.join(name);
    let attempt = || {
        let _lock = Lock::take(folder)?;
        if Hash::at(&path)? == Some(Hash::of(bytes)) {
            Ok(())
        } else {
            replace(&path, None, |file| file.write_all(bytes))
        }
    };
    attempt().with_context(|| path.display().to_string())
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
        let problems = write(&Plan { changes: vec![change], ..Plan::default() });
        assert!(problems[0].message.contains("changed after it was read"));
        assert_eq!(fs::read(&path).unwrap(), b"edited meanwhile");
    }
}
