//! A request, and all that follows from it before any file is read.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::{Result, anyhow};
use rustc_hash::FxHashMap;

use super::torch;
use crate::config::{Globs, Options, Selection, Settings, SourcePaths};
use crate::names::ForeignLibrary;
use crate::project::paths;
use crate::project::records::journal::Journal;
use crate::project::records::pending::Pending;

/// Every release of CUB has these, and a project's own folder `cub` is unlikely to.
const CUB_FILES: [&str; 2] = ["util_ptx.cuh", "util_type.cuh"];

/// Files differ greatly in size, so rayon's own large pieces would leave a thread idle at the end.
pub const FILES_PER_TASK: usize = 8;

/// What a run is asked to do.
#[derive(Clone, Default)]
pub struct Request {
    /// Absolute. None means the project's folder.
    pub paths: Vec<PathBuf>,
    pub settings: Settings,
    /// The folder of the settings file, or else the working directory.
    pub home: PathBuf,
    /// Whether `home` has a settings file, which marks the top of a project.
    pub has_settings_file: bool,
    /// The bytes of the only path, which is then not read.
    pub stdin: Option<Vec<u8>>,
    /// Whether outputs that the tool didn't generate, or that were edited, may be overwritten.
    pub force: bool,
    /// Whether only the findings are wanted.
    pub only_findings: bool,
    /// Whether the plan will be carried out, so that findings name the lines of the edited files.
    pub will_write: bool,
    /// Whether a pre-commit hook asks.
    pub is_hook: bool,
    /// The texts that stand in for some files.
    pub texts: FxHashMap<PathBuf, Vec<u8>>,
}

/// What a port that keeps CUDA adds to a run.
pub struct Keeping {
    /// The generated one.
    pub folder: PathBuf,
    /// The aliases serve the whole project, so all of it is read. Only these paths are edited and reported on.
    pub given: Vec<PathBuf>,
}

/// How many files a run has found, and how many steps it has taken on them.
#[derive(Default)]
pub struct Progress {
    pub read: AtomicUsize,
    pub translated: AtomicUsize,
    /// Runs of the compiler.
    pub compiled: AtomicUsize,
    pub to_compile: AtomicUsize,
    /// The last line of a build that is running.
    pub building: Mutex<String>,
    /// Whether the user has asked to stop.
    pub is_stopped: Arc<AtomicBool>,
}

/// The error of a run that the user has stopped.
#[derive(Debug)]
pub struct Stopped;

impl std::fmt::Display for Stopped {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("it was stopped")
    }
}

impl std::error::Error for Stopped {}

impl Progress {
    pub fn go_on(&self) -> Result<()> {
        anyhow::ensure!(!self.is_stopped.load(Ordering::Relaxed), Stopped);
        Ok(())
    }
}

/// A request, with all that follows from it before any file is read.
pub struct Run<'a> {
    pub request: &'a Request,
    pub settings: &'a Settings,
    /// The paths given, with symlinks in their folders resolved.
    pub paths: Vec<PathBuf>,
    pub root: PathBuf,
    /// The folder of the whole project, whose other files are read for what they say about those given.
    pub top: Option<PathBuf>,
    pub output: Option<PathBuf>,
    pub options: Options,
    pub excludes: Globs,
    pub selection: Selection,
    pub torch: Option<torch::Tree>,
    pub keeping: Option<Keeping>,
    pub journal: Journal,
    pub pending: Pending,
    /// In a rehearsal, the texts that stand in for some files.
    pub texts: FxHashMap<PathBuf, Vec<u8>>,
    pub progress: &'a Progress,
}

impl Run<'_> {
    pub fn is_excluded(&self, path: &Path) -> bool {
        self.excludes.matches(
            if path.starts_with(&self.root) {
                &self.root
            } else {
                self.project()
            },
            path,
        )
    }

    /// Whether a file is part of a copy of one of NVIDIA's libraries, which is not ported. hipCUB takes CUB's place in a
    /// one-way port, and the includes of the others are reported.
    pub fn is_in_copied_library(&self, path: &Path) -> bool {
        let is_cub = |folder: &Path| folder.ends_with("cub") && CUB_FILES.iter().all(|it| folder.join(it).is_file());
        let is_foreign = |folder: &Path| folder != self.project() && ForeignLibrary::has_copy(folder, path);
        let mut folders = path.ancestors().skip(1).take_while(|it| it.starts_with(self.project()));
        !self.options.matches_torch() && folders.any(|it| is_foreign(it) || is_cub(it) && !self.options.keeps_cuda)
    }

    /// Whether a file is left alone even if it is given by name.
    pub fn is_forced_out(&self, path: &Path) -> bool {
        self.settings.force_exclude == Some(true) && self.is_excluded(path)
    }

    /// The top of the project, or else the root.
    pub fn project(&self) -> &Path {
        self.top.as_deref().unwrap_or(&self.root)
    }

    pub fn is_under_given(&self, path: &Path) -> bool {
        path.ancestors()
            .any(|above| self.paths.binary_search_by(|given| given.as_path().cmp(above)).is_ok())
    }

    /// Whether sources are left alone, and their translations written to other files.
    pub fn generates(&self) -> bool {
        self.output.is_some() || self.options.policy.writes_copies
    }

    /// The path by which a generated copy names its source, if it does. PyTorch's hipify names none.
    pub fn name_in_copy(&self, source: &Path) -> Option<Vec<u8>> {
        let usual = if self.options.matches_torch() {
            SourcePaths::Off
        } else {
            SourcePaths::Relative
        };
        match self.settings.source_paths.unwrap_or(usual) {
            _ if !self.generates() => None,
            SourcePaths::Relative => Some(paths::slashed(&paths::relative(source, &self.root))),
            SourcePaths::Absolute => Some(paths::slashed(source)),
            SourcePaths::Off => None,
        }
    }
}

/// Keeps a fault in one file's translation from ending the run.
pub fn isolated<T>(counter: &AtomicUsize, work: impl FnOnce() -> Result<T>) -> Result<T> {
    counter.fetch_add(1, Ordering::Relaxed);
    let fault = || {
        Err(anyhow!(
            "hipify-ts hit a fault of its own here, and left the file alone; please report it"
        ))
    };
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).unwrap_or_else(|_| fault())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_one_files_error() {
        let outcome: Result<()> = isolated(&AtomicUsize::new(0), || panic!("a fault"));
        assert!(outcome.unwrap_err().to_string().contains("left the file alone"));
    }
}
