//! Puts the mends on the disk, and keeps what else depends on them in step.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, bail};

use super::owners::change_of;
use super::survey::Survey;
use super::trials::Trials;
use crate::project::changes::{Change, Content, Plan};
use crate::project::compile::job::flags_file;
use crate::project::compile::overlay::NewTexts;
use crate::project::records::manifest::Hash;
use crate::project::write::apply;

/// CMake looks for a source's own flags only when it runs, and it runs again if one of these is newer.
const MODULES: [&str; 2] = ["HipCompat.cmake", "HipifyTs.cmake"];

/// The files that have been saved, each with its bytes before that and now. None is no file.
#[derive(Default)]
pub struct Saved(BTreeMap<PathBuf, [Option<Vec<u8>>; 2]>);

impl Saved {
    /// Takes the user's files as the mends leave them. `stand_ins` are the generated files that those need.
    fn wanted(&mut self, trials: &Trials, stand_ins: NewTexts) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let mut wanted = BTreeMap::new();
        for (path, [old, new]) in trials.files.sources() {
            self.0
                .entry(path.to_owned())
                .or_insert_with(|| [Some(old.clone()), Some(old)]);
            wanted.insert(path.to_owned(), Some(new));
        }
        let copies = trials.files.compiled().filter(|(path, _)| !wanted.contains_key(*path));
        let mut others = BTreeMap::from_iter(copies.map(|(path, bytes)| (path.to_owned(), bytes)).chain(stand_ins));
        for (source, flag) in trials.kept().filter_map(|(_, it)| it.flag.as_ref()) {
            let owner = trials.files.owners.of(source).map(|it| it.source);
            for path in owner.iter().chain([source]).map(|it| flags_file(it)) {
                let old = self.first(&path).unwrap_or_default();
                let gap = if old.last().is_some_and(|&it| it != b'\n') {
                    "\n"
                } else {
                    ""
                };
                others.insert(path, [&old[..], gap.as_bytes(), flag.as_bytes(), b"\n"].concat());
            }
        }
        for (path, bytes) in others {
            self.first(&path);
            wanted.insert(path, Some(bytes));
        }
        for (path, [first, _]) in &self.0 {
            wanted.entry(path.clone()).or_insert_with(|| first.clone());
        }
        wanted
    }

    /// What a file held before it was saved.
    fn first(&mut self, path: &Path) -> Option<Vec<u8>> {
        let read = || [fs::read(path).ok(), fs::read(path).ok()];
        self.0.entry(path.to_owned()).or_insert_with(read)[0].clone()
    }

    /// The changes that bring the disk up to date.
    pub fn changes(&mut self, trials: &Trials, stand_ins: NewTexts) -> Vec<Change> {
        let mut changes = Vec::new();
        for (path, new) in self.wanted(trials, stand_ins) {
            let Some([_, saved]) = self.0.get_mut(&path).filter(|[_, saved]| *saved != new) else {
                continue;
            };
            // The build may have made a copy afresh from its mended source.
            let is_copy = trials.files.owners.source_of(&path).is_some();
            let before = if is_copy {
                Hash::at(&path).ok().flatten()
            } else {
                saved.as_deref().map(Hash::of)
            };
            changes.push(change_of(
                &path,
                new.clone().map_or(Content::Removed, Content::Bytes),
                before,
            ));
            *saved = new;
        }
        changes
    }

    pub fn save(&mut self, trials: &Trials, stand_ins: NewTexts, survey: &Survey) -> Result<()> {
        let mut changes = self.changes(trials, stand_ins);
        changes.extend(trials.files.owners.record(&changes)?);
        let mut plan = Plan {
            changes,
            root: trials.files.owners.root.clone(),
            ..Plan::default()
        };
        apply::write(&mut plan);
        if let Some(problem) = plan.errors.first() {
            bail!("{}: {}", problem.path.display(), problem.message);
        }
        let with_flags = plan.changes.iter().filter(|it| flags_file(&it.path) == it.path);
        let folders = with_flags.flat_map(|it| it.path.ancestors().filter(|it| it.starts_with(&plan.root)));
        let modules = folders
            .flat_map(|it| [it.to_owned(), it.join("cmake")])
            .flat_map(|it| MODULES.map(|name| it.join(name)));
        // A Makefile may not know that a source reads a mended header, and only the build shows what its host compiler says.
        let readers = survey.readers(plan.changes.iter().map(|it| &*it.path));
        for path in modules.chain(
            readers
                .into_iter()
                .map(Path::to_owned)
                .filter(|it| survey.sources.contains(it)),
        ) {
            File::open(path).and_then(|it| it.set_modified(SystemTime::now())).ok();
        }
        Ok(())
    }

    /// What has been saved under some folders, and so is missing from a new plan.
    pub fn generated(&self, folders: &[PathBuf]) -> impl Iterator<Item = (PathBuf, Vec<u8>)> {
        let inside = self
            .0
            .iter()
            .filter(|(path, _)| folders.iter().any(|it| path.starts_with(it)));
        inside.filter_map(|(path, [_, now])| Some((path.clone(), now.clone()?)))
    }

    /// The files that differ from what they were.
    pub fn changed(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().filter(|(_, [first, now])| first != now).map(|it| &**it.0)
    }
}
