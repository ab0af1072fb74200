//! `check --compile`: gives the planned port to the user's HIP compiler, and turns its errors into findings.
//!
//! The new texts lie in a scratch folder, and clang's virtual file system puts them in the sources' places. So every
//! path in a flag or an include means what it does in the real build, and nothing in the project is written.

pub(super) mod findings;
pub(super) mod job;
pub(super) mod jobs;
pub(super) mod overlay;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::changes::{Plan, Problem};
use super::includes::graph::{Graph, Unit};
use super::plan::steps;
use super::rocm::Rocm;
use super::run::reading;
use super::run::state::{Progress, Request, Run};
use crate::config::SourcePaths;
use crate::diagnostic::Severity;
use crate::source::Source;
use findings::{Fault, Texts};
use job::{Job, Verdict};
use overlay::Overlay;

/// The plan of a `check`, with what the compiler adds.
pub fn check(request: &Request, progress: &Progress) -> Result<Plan> {
    anyhow::ensure!(
        request.stdin.is_none(),
        "--compile needs files, and doesn't read standard input"
    );
    let rocm = Arc::new(Rocm::find().context("--compile needs a HIP compiler")?);
    let mut plan = steps::plan(request, progress)?;
    let mut last = |run: &Run, graph: &Graph, port: &Plan| compile(&rocm, run, graph, port, &mut plan);
    steps::plan_and(&in_place(request), progress, Some(&mut last))?;
    plan.set_filtered_aside();
    plan.findings.sort();
    Ok(plan)
}

/// A request for the same port, with each file at its own path.
pub(super) fn in_place(request: &Request) -> Request {
    let mut request = Request {
        only_findings: false,
        force: true,
        ..request.clone()
    };
    let settings = &mut request.settings;
    (settings.output_directory, settings.rename) = (None, Some(false));
    settings.source_paths = Some(SourcePaths::Off);
    settings.keep_cuda = Some(settings.keeps_cuda());
    request
}

/// Runs some jobs on all cores. Each comes with flags of its own.
pub(super) fn run_all(jobs: &[(&Job, Vec<&str>)], overlay: &Overlay, progress: &Progress) -> Vec<Result<Verdict>> {
    progress.compiled.store(0, Relaxed);
    progress.to_compile.store(jobs.len(), Relaxed);
    let run = |(job, flags): &(&Job, Vec<&str>)| {
        progress.go_on()?;
        let verdict = job.run(overlay, flags);
        progress.compiled.fetch_add(1, Relaxed);
        verdict
    };
    jobs.par_iter().with_max_len(1).map(run).collect()
}

fn compile(rocm: &Arc<Rocm>, run: &Run, graph: &Graph, port: &Plan, plan: &mut Plan) -> Result<()> {
    let (ported, jobs) = (
        FxHashMap::from_iter(overlay::planned_texts(port)?),
        jobs::list(run, graph, rocm)?,
    );
    let overlay = Overlay::write(ported.iter().map(|(path, bytes)| (&**path, &**bytes)))?;
    let verdicts = run_all(
        &Vec::from_iter(jobs.iter().map(|job| (job, Vec::new()))),
        &overlay,
        run.progress,
    );
    let own = FxHashSet::from_iter(graph.units.iter().filter(|it| it.is_target).map(|it| &*it.path));
    let mut faults = Vec::new();
    for (job, verdict) in jobs.iter().zip(verdicts) {
        match verdict {
            Ok(it) => faults.extend(
                it.refusals
                    .iter()
                    .map(|it| Fault::new(it, &job.source, |path| own.contains(path)).untried()),
            ),
            Err(error) => plan.errors.push(Problem::new(&job.source, format!("{error:#}"))),
        }
    }
    plan.errors.dedup();
    plan.was_compiled = !jobs.is_empty();
    warn_of_missed(run, graph, &jobs, plan);
    let texts = |path: &Path| {
        let own = reading::read_source(run, path)?;
        let compiled = ported
            .get(path)
            .map(|it| Source::decode(it.clone(), run.settings.encoding))
            .transpose()?;
        Ok(Texts {
            compiled: compiled.unwrap_or_else(|| own.clone()),
            path: path.to_owned(),
            own,
        })
    };
    let errors = plan
        .findings
        .iter()
        .filter(|it| it.concern.severity() == Severity::Error);
    let known: FxHashSet<_> = errors.map(|it| (it.path.clone(), it.line)).collect();
    let new = findings::locate(faults, run, texts)?.into_iter();
    plan.findings
        .extend(new.filter(|it| !known.contains(&(it.path.clone(), it.line))));
    Ok(())
}

fn warn_of_missed(run: &Run, graph: &Graph, jobs: &[Job], plan: &mut Plan) {
    if jobs.is_empty() {
        let message = "no source here is compiled with CUDA, so the compiler was not asked";
        return plan.warnings.push(Problem::new(&run.root, message));
    }
    let sources = FxHashSet::from_iter(jobs.iter().map(|job| &job.source));
    let roots = (0..graph.units.len()).filter(|&id| sources.contains(&graph.units[id].path));
    let compiled = FxHashSet::from_iter(graph.downward(roots.collect(), &mut graph.unvisited()));
    let is_missed = |(id, unit): &(usize, &Unit)| unit.is_given && unit.facts.is_cuda() && !compiled.contains(id);
    let missed = graph.units.iter().enumerate().filter(is_missed);
    plan.warnings
        .extend(missed.map(|(_, unit)| Problem::new(&unit.path, "it was not compiled, since no source includes it")));
}
