//! Decides which files and folders `--rename` gives HIP names: only those whose every mention can follow.
//!
//! All that could be renamed starts as renamed, and each thing that can't follow holds some names back.
//! A folder moves with all that it holds, or not at all.

mod builds;
mod index;
mod reading;
mod rebase;
mod texts;
mod ties;

use std::path::{Path, PathBuf};

use path_clean::PathClean;
use rustc_hash::FxHashSet;

pub use builds::judge;
pub use index::Index;
pub use rebase::rebase;

use crate::names::{hip_edits, hip_name};
use crate::project::changes::{Located, Problem};
use crate::project::discover::found::Found;
use crate::project::includes::graph::Graph;
use crate::project::kind::Kind;
use crate::project::paths::{self, name_of};
use crate::project::run::state::Run;

#[derive(Default)]
pub struct Moves {
    /// The files and folders whose own names change.
    renamed: FxHashSet<PathBuf>,
    /// Why each of the others stays.
    pub notes: Vec<Problem>,
    /// The places that name one of them and that the run doesn't edit.
    pub findings: Vec<Located>,
}

impl Moves {
    pub fn new(run: &Run, found: &Found, graph: &Graph, index: &Index) -> Self {
        let mut moves = Self {
            renamed: candidates(run, found, graph),
            ..Self::default()
        };
        if moves.is_empty() {
            return moves;
        }
        ties::hold(&mut moves, run, found, graph, index);
        let texts = texts::read(&moves, run, found, index);
        texts::hold(&mut moves, run, &texts);
        builds::hold(&mut moves, run, found, index);
        moves.findings = texts::report(&moves, run, &texts);
        moves
    }

    pub fn is_empty(&self) -> bool {
        self.renamed.is_empty()
    }

    pub fn renames(&self, entry: &Path) -> bool {
        self.renamed.contains(entry)
    }

    /// Where a file or folder is after the run.
    pub fn new_path(&self, path: &Path) -> PathBuf {
        if self.is_empty() {
            return path.to_owned();
        }
        let (mut old, mut new) = (PathBuf::new(), PathBuf::new());
        for name in path {
            old.push(name);
            new.push(if self.renames(&old) {
                paths::from_bytes(&hip_name(name_of(&old)))
            } else {
                name.into()
            });
        }
        new
    }

    /// Keeps the own names of some entries. The reason goes into one note for them all.
    fn keep_names<'p>(&mut self, entries: impl IntoIterator<Item = &'p Path>, reason: impl FnOnce() -> String) {
        let kept: Vec<_> = entries
            .into_iter()
            .filter(|entry| self.renamed.remove(*entry))
            .collect();
        let Some(first) = kept.iter().min() else { return };
        let subject = match kept.len() - 1 {
            0 => "it keeps its name".to_owned(),
            more => format!("it and {more} more keep their names"),
        };
        self.notes.push(Problem::new(first, format!("{subject}: {}", reason())));
    }

    /// Keeps the whole paths of some entries.
    fn keep_paths<'p>(&mut self, entries: impl IntoIterator<Item = &'p Path>, reason: impl FnOnce() -> String) {
        self.keep_names(entries.into_iter().flat_map(Path::ancestors), reason);
    }
}

/// The sources with CUDA's names, the links to them, and the folders at or below those given.
fn candidates(run: &Run, found: &Found, graph: &Graph) -> FxHashSet<PathBuf> {
    // An output directory is filled by runs on a few files each, which must agree on every name.
    let is_whole = run.output.is_some();
    let renames_folders = run.settings.rename_folders != Some(false);
    let files = found
        .files
        .iter()
        .filter(|file| (file.is_given || is_whole) && file.path.starts_with(&run.root));
    // A data file's name stands in strings, which never change.
    let sources = files.clone().filter(|file| match file.kind {
        Kind::Source(_) => true,
        Kind::Symlink if run.is_excluded(&file.path) => false,
        Kind::Symlink => run.settings.language_of(&file.path).is_some() || renames_folders && file.path.is_dir(),
        _ => false,
    });
    let fragments = graph
        .units
        .iter()
        .filter(|unit| unit.is_given || is_whole && unit.is_target);
    let folders: FxHashSet<_> = files
        .flat_map(|file| file.path.ancestors().skip(1))
        .filter(|_| renames_folders)
        .collect();
    let folders = folders
        .into_iter()
        .filter(|folder| !run.root.starts_with(folder) && (is_whole || run.is_under_given(folder)));
    let all = sources
        .map(|file| file.path.as_path())
        .chain(fragments.map(|unit| unit.path.as_path()))
        .chain(folders);
    all.filter(|path| !hip_edits(name_of(path)).is_empty())
        .map(Path::to_owned)
        .collect()
}

/// A path as a note shows it.
fn shown(run: &Run, path: &Path) -> String {
    paths::relative(path, &run.root).clean().display().to_string()
}
