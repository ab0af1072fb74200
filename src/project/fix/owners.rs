//! Which of the files that a compiler reads may be edited, and where else such an edit must go.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::project::changes::{Change, Content, Origin};
use crate::project::records::manifest::{self, Hash, Manifest};
use crate::repairs::Reader;

/// The user's file that a compiled one stands for.
#[derive(Clone)]
pub struct Owner {
    pub source: PathBuf,
    pub reader: Reader,
}

pub struct Owners {
    pub root: PathBuf,
    /// The project's sources. Without them, any file under `folders` is one.
    pub sources: FxHashSet<PathBuf>,
    pub folders: Vec<PathBuf>,
    /// Those that the compiler gets only as they are planned.
    pub planned: FxHashSet<PathBuf>,
    pub keeps_cuda: bool,
    /// By their folders, as far as they have been looked for.
    pub manifests: RefCell<FxHashMap<PathBuf, Manifest>>,
}

impl Owners {
    pub fn of(&self, path: &Path) -> Option<Owner> {
        let reader = match () {
            _ if self.folders.iter().any(|it| path.starts_with(it)) => {
                return Some(Owner {
                    source: self.source_of(path).unwrap_or(path.to_owned()),
                    reader: Reader::Hip,
                });
            }
            _ if let Some(source) = self.source_of(path).filter(|it| self.sources.contains(it)) => {
                return Some(Owner {
                    source,
                    reader: Reader::Copy,
                });
            }
            _ if !self.sources.contains(path) => return None,
            _ if self.keeps_cuda && !self.planned.contains(path) => Reader::Both,
            _ if self.planned.contains(path) => Reader::Copy,
            _ => Reader::Hip,
        };
        Some(Owner {
            source: path.to_owned(),
            reader,
        })
    }

    /// The source of a generated copy, by the manifest above it.
    pub fn source_of(&self, copy: &Path) -> Option<PathBuf> {
        let mut manifests = self.manifests.borrow_mut();
        let mut folders = copy
            .ancestors()
            .skip(1)
            .filter(|it| it.join(manifest::FILE_NAME).is_file());
        folders.find_map(|folder| {
            let read = || {
                let manifest = |root| Manifest::read(folder, root).unwrap_or_default();
                // One that lies among its sources names no project.
                let has_sources = |it: &Manifest| {
                    it.entries
                        .values()
                        .any(|entry| entry.source.as_ref().is_some_and(|path| path.exists()))
                };
                Some(manifest(&self.root))
                    .filter(has_sources)
                    .unwrap_or_else(|| manifest(folder))
            };
            manifests
                .entry(folder.to_owned())
                .or_insert_with(read)
                .entries
                .get(copy)?
                .source
                .clone()
        })
    }

    /// Records the new texts of some copies, which a later `rewrite` would otherwise take for edits by hand.
    pub fn record(&self, changes: &[Change]) -> Result<Vec<Change>> {
        let mut recorded = Vec::new();
        for folder in self.manifests.borrow().keys() {
            let old = Manifest::read(folder, &self.root)?;
            let mut new = old.clone();
            for change in changes {
                let entry = new
                    .entries
                    .get_mut(&change.path)
                    .filter(|it| Some(it.hash) == change.before);
                entry
                    .zip(change.content.hash())
                    .into_iter()
                    .for_each(|(entry, hash)| entry.hash = hash);
            }
            if new != old {
                recorded.push(change_of(
                    &new.path(),
                    Content::Bytes(new.to_bytes()),
                    Hash::at(&new.path())?,
                ));
            }
        }
        Ok(recorded)
    }
}

pub fn change_of(path: &Path, content: Content, before: Option<Hash>) -> Change {
    Change {
        path: path.to_owned(),
        origin: Origin::Itself,
        content,
        before,
        is_compiled: false,
    }
}
