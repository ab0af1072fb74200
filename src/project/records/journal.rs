//! The renames that a run has begun, so that the next can finish them if it is interrupted.
//!
//! Until its source is removed, a renamed copy would look like a second file that wants the same name.

use std::fs;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::manifest::{Hash, StoredBytes};
use crate::project::changes::{Change, Origin, Plan};

pub const FILE_NAME: &str = ".hipify-ts-renames.json";

#[derive(Serialize, Deserialize)]
struct Rename {
    source: StoredBytes,
    source_hash: Hash,
    copy: StoredBytes,
    copy_hash: Hash,
}

/// The renames whose source and copy are both there, as the interrupted run left them.
#[derive(Default)]
pub struct Journal {
    /// None unless the run renames in place.
    pub path: Option<PathBuf>,
    /// By copy.
    sources: FxHashMap<PathBuf, PathBuf>,
}

impl Journal {
    /// A journal that can't be read vouches for nothing, and the run then stops at the first collision.
    /// There is no folder unless the run renames in place.
    pub fn read(folder: Option<PathBuf>) -> Self {
        let Some(folder) = folder else {
            return Self::default();
        };
        let path = folder.join(FILE_NAME);
        let stored = fs::read(&path)
            .ok()
            .and_then(|bytes| serde_json::from_slice::<Vec<Rename>>(&bytes).ok());
        let holds = |path: &Path, hash: Hash| Hash::at(path).is_ok_and(|now| now == Some(hash));
        let unfinished = |rename: Rename| {
            let (copy, source) = (rename.copy.under(&folder), rename.source.under(&folder));
            (holds(&copy, rename.copy_hash) && holds(&source, rename.source_hash)).then_some((copy, source))
        };
        Self {
            path: Some(path),
            sources: stored.into_iter().flatten().filter_map(unfinished).collect(),
        }
    }

    /// Whether a run was interrupted.
    pub fn is_open(&self) -> bool {
        self.path.as_ref().is_some_and(|path| path.exists())
    }

    /// The file that this one is the renamed copy of.
    pub fn source_of(&self, copy: &Path) -> Option<&Path> {
        (!self.sources.is_empty())
            .then(|| self.sources.get(copy))?
            .map(PathBuf::as_path)
    }
}

/// What a journal in a folder says of a plan, if the plan renames anything.
pub fn bytes(plan: &Plan, folder: &Path) -> Option<Vec<u8>> {
    let rename = |change: &Change| {
        let Origin::MovedFrom(source, source_hash) = &change.origin else {
            return None;
        };
        let [source, copy] = [source, &change.path].map(|path| StoredBytes::new(path, folder));
        Some(Rename {
            source,
            source_hash: *source_hash,
            copy,
            copy_hash: change.content.hash().unwrap_or(*source_hash),
        })
    };
    let renames: Vec<_> = plan.changes.iter().filter_map(rename).collect();
    serde_json::to_vec(&renames).ok().filter(|_| !renames.is_empty())
}
