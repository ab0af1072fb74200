//! What a project's sources ask of its compilers, and how its builds call them.

use std::fs;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::graph::{Graph, Unit, UnitId};
use crate::buildfiles::{self, BuildFile};
use crate::config::Language;
use crate::names::{Header, Library};
use crate::project::run::reading;
use crate::project::run::state::Run;
use crate::semantic::BuildFlags;
use crate::translate::Include;

/// The host sources that include a header of ROCm's which only the HIP compiler takes.
pub fn hip_sources(graph: &Graph) -> Vec<UnitId> {
    let includers = graph.upward(
        including(graph, |it| it.needs_hip_compiler).collect(),
        &mut graph.unvisited(),
    );
    let is_host = |unit: &Unit| unit.is_target && unit.language == Language::Cpp && !unit.facts.has_gpu_code;
    let mut sources: Vec<_> = includers.into_iter().filter(|&id| is_host(&graph.units[id])).collect();
    sources.sort_by_key(|&id| &graph.units[id].path);
    sources
}

/// The files that include a library which is C++17 in ROCm. Before that, `__half(fp8)` is ambiguous.
pub fn needing_cxx17(graph: &Graph) -> impl Iterator<Item = UnitId> {
    including(graph, |it| {
        it.is_live
            && (it.is_template_library() || it.text().starts_with("cuda/") || it.hip_header() == Library::Fp8.header())
    })
}

/// The host sources that include a header of the runtime's or of a library's, in either spelling.
pub fn host_users(graph: &Graph) -> impl Iterator<Item = UnitId> {
    let is_toolkits = |it: &Include| it.is_live && Header::libraries_of_hip(it.hip_header()).is_some();
    let includers = graph.upward(including(graph, is_toolkits).collect(), &mut graph.unvisited());
    let is_host = |unit: &Unit| matches!(unit.language, Language::C | Language::Cpp) && !unit.facts.has_gpu_code;
    includers.into_iter().filter(move |&id| is_host(&graph.units[id]))
}

/// The flags of the build files that have been read, by their folders.
#[derive(Default)]
pub struct Builds(FxHashMap<PathBuf, BuildFlags>);

impl Builds {
    /// Those of a folder's build files, and of the ones above it in the project.
    pub fn flags_at(&mut self, run: &Run, folder: &Path) -> BuildFlags {
        if let Some(&known) = self.0.get(folder) {
            return known;
        }
        let above = folder.parent().filter(|it| it.starts_with(run.project()));
        let mut flags = above.map(|it| self.flags_at(run, it)).unwrap_or_default();
        // A build file that others include lies beside them, or in a folder for its kind.
        let listed = ["", "cmake", "CMake", "make", "mk"]
            .into_iter()
            .filter_map(|name| fs::read_dir(folder.join(name)).ok());
        let files = listed.flatten().flatten().map(|entry| entry.path());
        let files = files.filter(|path| BuildFile::of(path).is_some() && path.is_file());
        files
            .filter_map(|path| reading::read_source(run, &path).ok())
            .for_each(|source| buildfiles::note_flags(&source, &mut flags));
        self.0.insert(folder.to_owned(), flags);
        flags
    }
}

fn including(graph: &Graph, is_sought: fn(&Include) -> bool) -> impl Iterator<Item = UnitId> {
    let includes = move |unit: &Unit| {
        unit.facts
            .includes
            .iter()
            .zip(&unit.links)
            .any(|(it, link)| link.is_none() && is_sought(it))
    };
    (0..graph.units.len()).filter(move |&id| includes(&graph.units[id]))
}
