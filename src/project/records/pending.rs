//! `.hipify-ts-pending.json`: what a port that is made a few files at a time still owes the other files.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::manifest::{Hash, StoredBytes};

pub const FILE_NAME: &str = ".hipify-ts-pending.json";
pub const VERSION: u32 = 1;

/// A file's result, as a run on the whole project would have given it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Owed {
    pub source: StoredBytes,
    /// Of the text that the edits apply to.
    pub hash: Hash,
    /// Of the settings that they were made with.
    pub settings: Hash,
    /// Each replaces the bytes from one offset to another.
    pub edits: Vec<(usize, usize, StoredBytes)>,
    /// The compatibility header, and the macros that ask it for parts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub header: Option<(StoredBytes, Vec<String>)>,
}

#[derive(Serialize, Deserialize)]
pub struct Stored {
    pub version: u32,
    pub files: Vec<Owed>,
}

#[derive(Default)]
pub struct Pending {
    /// None unless the run rewrites in place, with the usual profile.
    pub path: Option<PathBuf>,
    pub files: BTreeMap<PathBuf, Owed>,
    /// The texts that are still to be ported, by which one is known after it has moved.
    pub unported: FxHashSet<Hash>,
}

impl Pending {
    pub fn read(project: &Path, is_kept: bool) -> Result<Self> {
        let path = project.join(FILE_NAME);
        let parse = || match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            bytes => {
                let stored: Stored = serde_json::from_slice(&bytes?)?;
                ensure!(
                    stored.version == VERSION,
                    "it has version {}, and this hipify-ts reads version {VERSION}",
                    stored.version
                );
                Ok(stored.files)
            }
        };
        let files = parse().with_context(|| {
            format!(
                "cannot use {}; delete it, and rewrite the whole project",
                path.display()
            )
        })?;
        let files: BTreeMap<_, _> = files
            .into_iter()
            .map(|owed| (owed.source.under(project), owed))
            .collect();
        let unported = files
            .values()
            .filter(|owed| !owed.edits.is_empty())
            .map(|owed| owed.hash)
            .collect();
        Ok(Self {
            path: Some(path).filter(|_| is_kept),
            files,
            unported,
        })
    }

    /// For a rehearsal, which owes nothing.
    pub fn emptied(self) -> Self {
        Self {
            path: self.path,
            ..Self::default()
        }
    }

    /// Whether the run must know the results of the files that it is not given.
    pub fn is_kept(&self) -> bool {
        self.path.is_some()
    }
}
