//! The plan: every change and finding of a run. `rewrite`, `--dry-run` and `check` are views of it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::records::manifest::{Hash, Manifest};
use crate::config::Profile;
use crate::diagnostic::{Concern, Severity};
use crate::engine::Topic;
use crate::names::compat::Parts;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    pub path: PathBuf,
    pub message: String,
}

impl Problem {
    pub fn new(path: &Path, message: impl Into<String>) -> Self {
        Self {
            path: path.to_owned(),
            message: message.into(),
        }
    }
}

/// A finding, placed. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Located {
    pub path: PathBuf,
    pub line: usize,
    pub column: usize,
    pub concern: Concern,
    /// The rule's, unless the settings give it another.
    pub severity: Severity,
    pub message: String,
    /// The line before the place, the place as far as the line goes, and the rest of the line.
    pub snippet: [String; 3],
    /// The line to the place's end, and the rest, read as UTF-8. A baseline has these, so no guess at an encoding changes it.
    pub raw_line: [String; 2],
    /// A few lines above its own, and a few below.
    pub context: [Vec<String>; 2],
    /// Whether `select`, `ignore` or `per-path-ignores` hides it.
    pub is_filtered: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    Bytes(Vec<u8>),
    /// The bytes of the change's source, as they are.
    Unchanged,
    Link(PathBuf),
    /// The compatibility header, as it is with these parts added.
    Compat(Vec<u8>, Parts),
    /// A file of `hip_compat/`.
    Generated {
        bytes: Vec<u8>,
        is_program: bool,
    },
    Removed,
}

impl Content {
    /// None if it has no bytes of its own.
    pub fn hash(&self) -> Option<Hash> {
        match self {
            Self::Bytes(bytes) | Self::Compat(bytes, _) | Self::Generated { bytes, .. } => Some(Hash::of(bytes)),
            Self::Link(target) => Some(Hash::of(&super::paths::slashed(target))),
            Self::Unchanged | Self::Removed => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The file itself, or nothing.
    Itself,
    /// A file that goes once this one is in place.
    MovedFrom(PathBuf, Hash),
    GeneratedFrom(PathBuf),
}

#[derive(Clone, Debug)]
pub struct Change {
    pub path: PathBuf,
    pub origin: Origin,
    pub content: Content,
    /// What was at the path when the plan was made.
    pub before: Option<Hash>,
    /// Compiled files are written after those that they include.
    pub is_compiled: bool,
}

impl Change {
    pub fn source(&self) -> &Path {
        match &self.origin {
            Origin::Itself => &self.path,
            Origin::MovedFrom(source, _) | Origin::GeneratedFrom(source) => source,
        }
    }
}

#[derive(Debug, Default)]
pub struct Plan {
    /// Sorted by path, with those of `hip_compat/` last.
    pub changes: Vec<Change>,
    /// The results that are up to date.
    pub skipped: Vec<PathBuf>,
    pub findings: Vec<Located>,
    /// How many more there are that the baseline has.
    pub known_findings: usize,
    /// Those that the settings' filters hide.
    pub filtered: Vec<Located>,
    /// The sources, build files and folders that an ignore file or `exclude` kept from the run.
    pub left_out: Vec<PathBuf>,
    /// The rules that the settings switch off.
    pub disabled: Vec<String>,
    /// Whether some file that was read has CUDA or HIP in it.
    pub has_gpu_code: bool,
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// What the run left as it is on purpose, and why.
    pub notes: Vec<Problem>,
    /// How many sources and build files an ignore file hid where git can't say what is tracked.
    pub hidden: usize,
    /// Outputs that were edited, and that only `--force` overwrites.
    pub blocked: Vec<Problem>,
    /// The sources and build files that were read.
    pub files: Vec<PathBuf>,
    pub counts: BTreeMap<Topic, usize>,
    /// The manifest before and after, if it changes.
    pub manifests: Option<(Manifest, Manifest)>,
    /// Where renames are recorded while they are under way.
    pub journal: Option<PathBuf>,
    pub root: PathBuf,
    /// The files and folders that were asked for.
    pub given: Vec<PathBuf>,
    pub output: Option<PathBuf>,
    /// Where CUDA is kept, the generated folder, and for a hook those of its files that git doesn't track.
    pub generated: Option<PathBuf>,
    pub untracked: Vec<PathBuf>,
    /// Whether the sources, as edited, no longer build for NVIDIA.
    pub ends_cuda: bool,
    pub profile: Profile,
    /// Whether the changes have been made.
    pub is_written: bool,
    /// Whether the HIP compiler has seen the port.
    pub was_compiled: bool,
    /// Whether each original that is edited is kept beside its place.
    pub backs_up: bool,
}

impl Located {
    /// The column after the place, or after its first line.
    pub fn end_column(&self) -> usize {
        self.column + self.snippet[1].chars().count()
    }
}

impl Plan {
    pub(super) fn set_filtered_aside(&mut self) {
        self.filtered
            .extend(self.findings.extract_if(.., |finding| finding.is_filtered));
    }

    /// Whether the run met nothing of CUDA's or HIP's, so that a lack of findings says nothing.
    pub fn is_without_cuda(&self) -> bool {
        let has_findings = self.findings.len() + self.filtered.len() + self.known_findings > 0;
        !self.has_gpu_code && !has_findings && self.counts.values().all(|&count| count == 0)
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.findings
            .iter()
            .filter(|finding| finding.severity == severity)
            .count()
    }

    /// How many sources and build files get a new text.
    pub fn edited_files(&self) -> usize {
        self.changes
            .iter()
            .filter(|change| matches!(change.content, Content::Bytes(_)))
            .count()
    }

    pub fn is_output(&self, path: &Path) -> bool {
        self.output.as_ref().is_some_and(|output| path.starts_with(output))
    }

    pub fn is_generated(&self, path: &Path) -> bool {
        self.generated.as_ref().is_some_and(|folder| path.starts_with(folder))
    }

    /// The new text of the only file, if it changes.
    pub fn translation(&self) -> Option<&[u8]> {
        self.changes.iter().find_map(|change| {
            if let Content::Bytes(bytes) = &change.content {
                Some(&bytes[..])
            } else {
                None
            }
        })
    }

    /// The manifest's path and new bytes, if it changes.
    pub fn manifest_change(&self) -> Option<Change> {
        let (_, new) = self.manifests.as_ref()?;
        let before = Hash::at(&new.path()).ok().flatten();
        Some(Change {
            path: new.path(),
            origin: Origin::Itself,
            content: Content::Bytes(new.to_bytes()),
            before,
            is_compiled: false,
        })
    }
}

impl Change {
    /// What a diff starts from: the file, or the one that it is moved or first generated from.
    pub fn old_bytes(&self) -> std::io::Result<Vec<u8>> {
        let path = if self.before.is_some() && !matches!(self.origin, Origin::MovedFrom(..)) {
            &self.path
        } else {
            self.source()
        };
        match fs::read_link(path) {
            Ok(target) if !matches!(self.content, Content::Bytes(_) | Content::Unchanged) => {
                Ok(super::paths::slashed(&target))
            }
            _ if self.before.is_none() && self.origin == Origin::Itself => Ok(Vec::new()),
            _ => fs::read(path),
        }
    }

    pub fn new_bytes(&self) -> std::io::Result<Vec<u8>> {
        match &self.content {
            Content::Bytes(bytes) | Content::Compat(bytes, _) | Content::Generated { bytes, .. } => Ok(bytes.clone()),
            Content::Unchanged => fs::read(self.source()),
            Content::Link(target) => Ok(super::paths::slashed(target)),
            Content::Removed => Ok(Vec::new()),
        }
    }
}
