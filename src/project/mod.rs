//! A run over a tree: finding its files, following their includes, planning, and writing.
//!
//! This is the only layer that uses rayon or the file system.

mod atomic;
mod backup;
mod builds;
mod compat_header;
mod declarations;
mod discover;
mod fence;
mod graph;
mod header_changes;
mod identity;
mod ignores;
mod journal;
mod kinds;
mod layout;
mod load;
mod manifest;
mod moves;
mod neighbours;
mod others;
mod paths;
mod pending;
mod plan;
mod planner;
mod preambles;
mod programs;
mod resolve;
mod runtime_header;
mod settings;
mod sources;
mod stale;
mod top;
mod torch;
mod translation_units;
mod walk;
mod write;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, anyhow};
use rustc_hash::FxHashMap;

pub use atomic::install;
pub use paths::{common_folder, git_root, slashed};
pub use plan::{Change, Content, Located, Origin, Plan, Problem};
pub use settings::load as load_settings;
pub use write::write;

use crate::config::{Globs, Options, Selection, Settings};
use crate::translate;
use discover::Found;
use graph::Graph;
use journal::Journal;
use layout::Layout;
use moves::Moves;
use pending::Pending;
use plan::Output;
use planner::Planner;

/// Files differ greatly in size, so rayon's own large pieces would leave a thread idle at the end.
const FILES_PER_TASK: usize = 8;

/// What a run is asked to do.
#[derive(Default)]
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
}

/// How many files a run has found, and how many steps it has taken on them.
#[derive(Default)]
pub struct Progress {
    pub read: AtomicUsize,
    pub translated: AtomicUsize,
}

/// A request, with all that follows from it before any file is read.
struct Run<'a> {
    request: &'a Request,
    settings: &'a Settings,
    /// The paths given, with symlinks in their folders resolved.
    paths: Vec<PathBuf>,
    root: PathBuf,
    /// The folder of the whole project, whose other files are read for what they say about those given.
    top: Option<PathBuf>,
    output: Option<PathBuf>,
    options: Options,
    excludes: Globs,
    selection: Selection,
    torch: Option<torch::Tree>,
    journal: Journal,
    pending: Pending,
    /// In a rehearsal, the texts that stand in for some files.
    texts: FxHashMap<PathBuf, Vec<u8>>,
    progress: &'a Progress,
}

impl Run<'_> {
    fn is_excluded(&self, path: &Path) -> bool {
        self.excludes.matches(
            if path.starts_with(&self.root) {
                &self.root
            } else {
                self.project()
            },
            path,
        )
    }

    /// Whether a file is left alone even if it is given by name.
    fn is_forced_out(&self, path: &Path) -> bool {
        self.settings.force_exclude == Some(true) && self.is_excluded(path)
    }

    /// The top of the project, or else the root.
    fn project(&self) -> &Path {
        self.top.as_deref().unwrap_or(&self.root)
    }

    fn is_under_given(&self, path: &Path) -> bool {
        path.ancestors()
            .any(|above| self.paths.binary_search_by(|given| given.as_path().cmp(above)).is_ok())
    }

    /// Whether sources are left alone, and their translations written to other files.
    fn generates(&self) -> bool {
        self.output.is_some() || self.options.torch.is_some()
    }
}

/// Works out every change and finding. Nothing is written.
pub fn plan(request: &Request, progress: &Progress) -> Result<Plan> {
    let run = settings::prepare(request, progress)?;
    let mut planner = Planner::new(&run)?;
    // The walk has one thread, so the tables and queries are built beside it.
    let prepare = || run.paths.iter().any(|path| path.is_dir()).then(translate::prepare);
    let ((mut found, vocabulary), _) = rayon::join(
        || {
            rayon::join(
                || Found::new(&run, planner.manifest()),
                || translate::vocabulary(&run.options),
            )
        },
        prepare,
    );
    let mut graph = Graph::load(&run, &mut found, vocabulary)?;
    let layout = Layout::new(&run, &found, &mut graph);
    let (outputs, others) = sources::translate(&run, &found, &mut graph, &layout);
    let pending = run
        .pending
        .change(&run, &outputs, &others, |texts| rehearse(request, progress, texts))?;
    planner.add_compat_headers(compat_header::wanted(&run, &found, &layout, &outputs));
    planner.add(builds::port(&run, &found, &layout));
    planner.add(others::carry(&run, &found, &graph, &layout));
    planner.add(outputs);
    let Moves { notes, findings, .. } = layout.moves;
    planner.add_findings(findings);
    found.notes.extend(notes);
    planner.finish(found, pending)
}

/// The results of the next run, once some files have these texts.
fn rehearse(request: &Request, progress: &Progress, texts: FxHashMap<PathBuf, Vec<u8>>) -> Result<Vec<Output>> {
    let run = settings::prepare(request, progress)?;
    let run = Run {
        texts,
        pending: run.pending.emptied(),
        ..run
    };
    let mut found = Found::new(&run, &Default::default());
    let mut graph = Graph::load(&run, &mut found, translate::vocabulary(&run.options))?;
    let layout = Layout::new(&run, &found, &mut graph);
    let (given, others) = sources::translate(&run, &found, &mut graph, &layout);
    Ok(given.into_iter().chain(others).collect())
}

/// Keeps a fault in one file's translation from ending the run.
fn isolated<T>(counter: &AtomicUsize, work: impl FnOnce() -> Result<T>) -> Result<T> {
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
