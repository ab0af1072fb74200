//! What the project is, before any compiler has run.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::project::changes::Plan;
use crate::project::compile::job::Job;
use crate::project::compile::{self, jobs, overlay};
use crate::project::includes::graph::Graph;
use crate::project::paths;
use crate::project::plan::steps;
use crate::project::rocm::Rocm;
use crate::project::run::state::{Progress, Request, Run};
use crate::project::run::{keeping, settings};

#[derive(Default)]
pub struct Survey {
    pub sources: FxHashSet<PathBuf>,
    /// The sources, and then the build files.
    pub files: Vec<PathBuf>,
    /// Those of `check --compile`.
    pub jobs: Vec<Job>,
    pub planned: FxHashMap<PathBuf, Vec<u8>>,
    includers: FxHashMap<PathBuf, Vec<PathBuf>>,
}

/// A build may start in any folder of its project, or in CMake's own.
pub fn whole_project(request: &Request, progress: &Progress) -> Result<Request> {
    let mut request = request.clone();
    let is_unnamed = request.paths == [paths::real(&std::env::current_dir()?)];
    if let Some(folder) = request
        .paths
        .first()
        .filter(|_| is_unnamed)
        .and_then(|it| configured_from(it))
    {
        (request.paths, request.home) = (vec![folder.clone()], folder);
    }
    keeping::notice_kept_tree(&mut request);
    if is_unnamed {
        let project = settings::prepare(&compile::in_place(&request), progress)?
            .project()
            .to_owned();
        (request.paths, request.home) = (vec![project.clone()], project);
    }
    Ok(request)
}

/// The sources of one of CMake's build folders.
fn configured_from(build: &Path) -> Option<PathBuf> {
    let cache = fs::read_to_string(build.join("CMakeCache.txt")).ok()?;
    let folder = cache
        .lines()
        .find_map(|it| it.strip_prefix("CMAKE_HOME_DIRECTORY:INTERNAL="))?;
    Some(paths::real(Path::new(folder))).filter(|it| it.is_dir() && it != build)
}

impl Survey {
    pub fn new(run: &Run, needs_jobs: bool) -> Result<Self> {
        let rocm = match Rocm::find() {
            Err(error) if needs_jobs => return Err(error).context("with no command, `fix` needs a HIP compiler"),
            rocm => rocm.ok().map(Arc::new),
        };
        let mut survey = Self::default();
        let mut last = |run: &Run, graph: &Graph, port: &Plan| {
            let is_given = |path: &Path| run.keeping.as_ref().is_none_or(|it| it.is_given(path));
            let own = graph
                .units
                .iter()
                .filter(|it| it.is_target && it.is_given && is_given(&it.path));
            // A link may lead out of the project.
            survey.files = own
                .map(|it| it.path.clone())
                .filter(|it| paths::real(it) == *it)
                .collect();
            survey.sources = survey.files.iter().cloned().collect();
            survey
                .files
                .extend(port.files.iter().filter(|it| !survey.sources.contains(*it)).cloned());
            for unit in &graph.units {
                let includers = unit.includers.iter().map(|&id| graph.units[id].path.clone());
                survey.includers.insert(unit.path.clone(), includers.collect());
            }
            if let Some(rocm) = &rocm {
                survey.jobs = jobs::list(run, graph, rocm)?;
            }
            if needs_jobs {
                survey.planned.extend(overlay::planned_texts(port)?);
            }
            Ok(())
        };
        steps::plan_and(run.request, run.progress, Some(&mut last))?;
        Ok(survey)
    }

    /// The files that include some of these, directly or not.
    pub fn readers<'a>(&'a self, headers: impl IntoIterator<Item = &'a Path>) -> FxHashSet<&'a Path> {
        let (mut readers, mut waiting) = (FxHashSet::default(), Vec::from_iter(headers));
        while let Some(path) = waiting.pop() {
            let includers = self.includers.get(path).into_iter().flatten().map(PathBuf::as_path);
            waiting.extend(includers.filter(|it| readers.insert(*it)));
        }
        readers
    }
}
