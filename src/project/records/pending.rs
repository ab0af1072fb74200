//! `.hipify-ts-pending.json`: what a port that is made a few files at a time still owes the other files.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bstr::ByteSlice;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::manifest::{Hash, StoredBytes};

pub const FILE_NAME: &str = ".hipify-ts-pending.json";
const VERSION: u32 = 1;

/// A file's result, as a run on the whole project would have given it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PendingResult {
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

#[derive(Deserialize)]
struct Stored {
    version: u32,
    files: Vec<serde_json::Value>,
}

#[derive(Default)]
pub struct Pending {
    /// None unless the run rewrites in place, with the usual profile.
    pub path: Option<PathBuf>,
    pub files: BTreeMap<PathBuf, PendingResult>,
    /// The texts that are still to be ported, by which one is known after it has moved.
    pub unported: FxHashSet<Hash>,
    /// Whether a merge has left its marks in the file, so that it is to be written again.
    pub has_conflict: bool,
}

impl Pending {
    pub fn read(project: &Path, is_kept: bool) -> Result<Self> {
        let path = project.join(FILE_NAME);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            bytes => Some(bytes.with_context(|| format!("cannot read {}", path.display()))?),
        };
        let parsed = bytes.as_deref().map(parse).transpose();
        let entries = parsed.with_context(|| {
            format!(
                "cannot use {}, which holds edits that are still to be made",
                path.display()
            )
        })?;
        let mut files = BTreeMap::new();
        for result in entries.unwrap_or_default() {
            // After a merge a file may have two entries. Its text says which one applies.
            let source = result.source.under(project);
            if !files.contains_key(&source) || Hash::of_file(&source).ok() == Some(result.hash) {
                files.insert(source, result);
            }
        }
        let unported = files
            .values()
            .filter(|result| !result.edits.is_empty())
            .map(|result| result.hash)
            .collect();
        Ok(Self {
            path: Some(path).filter(|_| is_kept),
            files,
            unported,
            has_conflict: bytes.is_some_and(|bytes| bytes.lines().any(is_conflict_mark)),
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

/// Each entry has a line of its own, so that two branches' records merge.
pub fn to_bytes<'a>(files: impl Iterator<Item = &'a PendingResult>) -> Result<Vec<u8>> {
    let lines = files.map(serde_json::to_string).collect::<Result<Vec<_>, _>>()?;
    Ok(format!("{{\"version\":{VERSION},\"files\":[\n{}\n]}}\n", lines.join("\n,\n")).into_bytes())
}

/// An entry applies only to the text that it was made for, so both sides of a conflict can be taken.
fn parse(bytes: &[u8]) -> Result<Vec<PendingResult>> {
    let entries = |stored: Stored| {
        let version = stored.version;
        ensure!(
            version == VERSION,
            "it has version {version}, and this hipify-ts reads version {VERSION}"
        );
        stored
            .files
            .into_iter()
            .map(|entry| Ok(serde_json::from_value(entry)?))
            .collect()
    };
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    if let Ok(stored) = serde_json::from_slice(bytes) {
        return entries(stored);
    }
    let mut files = Vec::new();
    for (line, number) in bytes.lines().zip(1..).filter(|(line, _)| !is_conflict_mark(line)) {
        let line = line.trim_ascii();
        let whole = serde_json::from_slice(line).or_else(|_| serde_json::from_slice(&[line, b"]}"].concat()));
        match whole {
            Ok(stored) => files.extend::<Vec<_>>(entries(stored)?),
            Err(_) if matches!(line, b"" | b"," | b"]}") => {}
            Err(_) => files.push(
                serde_json::from_slice(line)
                    .ok()
                    .with_context(|| format!("line {number} is damaged; restore the file from version control"))?,
            ),
        }
    }
    Ok(files)
}

fn is_conflict_mark(line: &[u8]) -> bool {
    ["<<<<<<<", "|||||||", "=======", ">>>>>>>"]
        .iter()
        .any(|mark| line.starts_with_str(mark))
}
