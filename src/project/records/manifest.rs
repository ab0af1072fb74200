//! `hipify-manifest.json`: which source each generated file came from, and what was written to it.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use path_clean::PathClean;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use crate::project::paths;

pub const FILE_NAME: &str = "hipify-manifest.json";
const VERSION: u32 = 1;

/// XXH3-128 of a file's bytes, or of a symlink's target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Hash(u128);

impl Hash {
    pub fn of(bytes: &[u8]) -> Self {
        Self(xxh3_128(bytes))
    }

    /// Of the file that a path leads to.
    pub fn of_file(path: &Path) -> io::Result<Self> {
        let (mut file, mut hasher, mut buffer) = (fs::File::open(path)?, Xxh3::new(), [0; 1 << 15]);
        loop {
            match io::Read::read(&mut file, &mut buffer)? {
                0 => return Ok(Self(hasher.digest128())),
                length => hasher.update(&buffer[..length]),
            }
        }
    }

    /// Of what is at a path, without following a symlink there. `None` if nothing is.
    pub fn at(path: &Path) -> io::Result<Option<Self>> {
        match fs::symlink_metadata(path) {
            Ok(metadata) if metadata.is_symlink() => Ok(Some(Self::of(&paths::slashed(&fs::read_link(path)?)))),
            Ok(metadata) if metadata.is_file() => Self::of_file(path).map(Some),
            Ok(_) => Err(io::Error::other("it is not a regular file")),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error),
        }
    }
}

impl From<Hash> for String {
    fn from(hash: Hash) -> Self {
        format!("{:032x}", hash.0)
    }
}

impl TryFrom<String> for Hash {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u128::from_str_radix(&text, 16).map(Self)
    }
}

/// A path or a piece of a file: as text, or as its bytes if it is not UTF-8.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum StoredBytes {
    Text(String),
    Bytes(Vec<u8>),
}

impl From<Vec<u8>> for StoredBytes {
    fn from(bytes: Vec<u8>) -> Self {
        String::from_utf8(bytes).map_or_else(|error| Self::Bytes(error.into_bytes()), Self::Text)
    }
}

impl StoredBytes {
    pub fn new(path: &Path, folder: &Path) -> Self {
        paths::slashed(&paths::relative(path, folder)).into()
    }

    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }

    /// The path that it spells, from a folder.
    pub fn under(&self, folder: &Path) -> PathBuf {
        folder.join(paths::from_bytes(self.bytes())).clean()
    }
}

#[derive(Serialize, Deserialize)]
struct StoredEntry {
    /// The folder that `source` starts from, as seen from the manifest. An entry may not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    project: Option<StoredBytes>,
    source: Option<StoredBytes>,
    output: StoredBytes,
    hash: Hash,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    previous: Option<Hash>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    /// Whether the outputs stand among the sources, and not in a folder of their own.
    #[serde(default)]
    in_source_tree: bool,
    files: Vec<StoredEntry>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The project that generated it, if the manifest says.
    pub project: Option<PathBuf>,
    /// None for the compatibility header.
    pub source: Option<PathBuf>,
    pub hash: Hash,
    /// What the output held before a run that has not finished.
    pub previous: Option<Hash>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manifest {
    /// The folder of the manifest, and the project's.
    pub folder: PathBuf,
    pub root: PathBuf,
    /// By output.
    pub entries: BTreeMap<PathBuf, Entry>,
}

impl Manifest {
    pub fn path(&self) -> PathBuf {
        self.folder.join(FILE_NAME)
    }

    /// An empty one, if the folder has none.
    pub fn read(folder: &Path, root: &Path) -> Result<Self> {
        let mut manifest = Self {
            folder: folder.to_owned(),
            root: root.to_owned(),
            entries: BTreeMap::new(),
        };
        let stored = match fs::read(manifest.path()) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(manifest),
            bytes => parse(bytes).with_context(|| format!("cannot use the manifest {}", manifest.path().display()))?,
        };
        let mut projects = BTreeMap::new();
        let mut is_there = |project: &Path| *projects.entry(project.to_owned()).or_insert_with(|| project.is_dir());
        for entry in stored.files {
            // A project that is no longer there may be this one, moved.
            let project = entry.project.map(|project| project.under(folder));
            let start = project.as_deref().filter(|project| is_there(project)).unwrap_or(root);
            let (output, source) = (
                entry.output.under(folder),
                entry.source.map(|source| source.under(start)),
            );
            // A manifest must not be able to have a file outside its output directory removed.
            if folder == root || output.starts_with(folder) {
                manifest.entries.insert(
                    output,
                    Entry {
                        project,
                        source,
                        hash: entry.hash,
                        previous: entry.previous,
                    },
                );
            }
        }
        Ok(manifest)
    }

    /// An entry that only gains its project's name makes no tree stale.
    pub fn differs_from(&self, old: &Self) -> bool {
        let is_same = |((output, new), (old_output, old)): ((&PathBuf, &Entry), (&PathBuf, &Entry))| {
            (output, &new.source, new.hash, new.previous) == (old_output, &old.source, old.hash, old.previous)
        };
        self.entries.len() != old.entries.len() || !self.entries.iter().zip(&old.entries).all(is_same)
    }

    pub fn has_output(&self, path: &Path) -> bool {
        !self.entries.is_empty() && self.entries.contains_key(path)
    }

    /// The project of an entry, if that is known.
    pub fn project_of<'a>(&'a self, entry: &'a Entry) -> Option<&'a Path> {
        let is_known = |project: &&Path| *project == self.root || project.is_dir();
        if self.folder == self.root {
            Some(&self.root)
        } else {
            entry.project.as_deref().filter(is_known)
        }
    }

    /// The other project that generated an output, if one did.
    pub fn stranger(&self, output: &Path) -> Option<&Path> {
        self.project_of(self.entries.get(output)?)
            .filter(|project| *project != self.root)
    }

    /// Whether an output holds what the tool wrote to it.
    pub fn vouches_for(&self, output: &Path, hash: Hash) -> bool {
        self.entries
            .get(output)
            .is_some_and(|entry| entry.hash == hash || entry.previous == Some(hash))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let stored = |(output, entry): (&PathBuf, &Entry)| StoredEntry {
            project: entry
                .project
                .as_ref()
                .map(|project| StoredBytes::new(project, &self.folder)),
            source: entry
                .source
                .as_ref()
                .map(|source| StoredBytes::new(source, self.project_of(entry).unwrap_or(&self.root))),
            output: StoredBytes::new(output, &self.folder),
            hash: entry.hash,
            previous: entry.previous,
        };
        let stored = Stored {
            version: VERSION,
            in_source_tree: self.folder == self.root,
            files: self.entries.iter().map(stored).collect(),
        };
        let mut bytes = serde_json::to_vec_pretty(&stored).unwrap_or_default();
        bytes.push(b'\n');
        bytes
    }
}

fn parse(bytes: io::Result<Vec<u8>>) -> Result<Stored> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let bytes = bytes?;
    let version = serde_json::from_slice::<Versioned>(&bytes)?.version;
    ensure!(
        version == VERSION,
        "it has version {version}, and this hipify-ts reads version {VERSION}"
    );
    Ok(serde_json::from_slice(&bytes)?)
}

pub fn marks_output_directory(folder: &Path) -> bool {
    parse(fs::read(folder.join(FILE_NAME))).is_ok_and(|stored| !stored.in_source_tree)
}
