//! `check --compile`: gives the planned port to the user's HIP compiler, and turns its errors into findings.
//!
//! The new texts lie in a scratch folder, and clang's virtual file system puts them in the sources' places. So every
//! path in a flag or an include means what it does in the real build, and nothing in the project is written.

mod compiler;
mod errors;
mod jobs;
mod overlay;

use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::changes::{Plan, Problem};
use super::includes::graph::{Graph, Unit};
use super::plan::steps;
use super::rocm::Rocm;
use super::run::state::{Progress, Request, Run};
use crate::config::SourcePaths;
use crate::diagnostic::Severity;
use overlay::Overlay;

/// The plan of a `check`, with what the compiler adds.
pub fn check(request: &Request, progress: &Progress) -> Result<Plan> {
    anyhow::ensure!(
        request.stdin.is_none(),
        "--compile needs files, and doesn't read standard input"
    );
    let rocm = Rocm::find().context("--compile needs a HIP compiler")?;
    let mut plan = steps::plan(request, progress)?;
    let mut in_place = Request {
        only_findings: false,
        force: true,
        ..request.clone()
    };
    let settings = &mut in_place.settings;
    (settings.output_directory, settings.rename) = (None, Some(false));
    settings.source_paths = Some(SourcePaths::Off);
    settings.keep_cuda = Some(settings.keeps_cuda());
    let mut last = |run: &Run, graph: &Graph, port: &Plan| compile(&rocm, run, graph, port, &mut plan);
    steps::plan_and(&in_place, progress, Some(&mut last))?;
    plan.set_filtered_aside();
    plan.findings.sort();
    Ok(plan)
}

fn compile(rocm: &Rocm, run: &Run, graph: &Graph, port: &Plan, plan: &mut Plan) -> Result<()> {
    let (overlay, jobs) = (Overlay::write(port)?, jobs::list(run, graph)?);
    run.progress.to_compile.store(jobs.len(), Relaxed);
    let results: Vec<_> = (jobs.par_iter().with_max_len(1))
        .map(|job| {
            let result = compiler::run(rocm, job, &overlay);
            run.progress.compiled.fetch_add(1, Relaxed);
            result
        })
        .collect();
    let mut found = Vec::new();
    for (job, result) in jobs.iter().zip(results) {
        match result.and_then(|output| errors::read(&output, job, graph)) {
            Ok(errors) => found.extend(errors),
            Err(error) => plan.errors.push(Problem::new(job.file, format!("{error:#}"))),
        }
    }
    plan.errors.dedup();
    plan.was_compiled = !jobs.is_empty();
    let compiled =
        rustc_hash::FxHashSet::from_iter(graph.downward(jobs.iter().map(|job| job.unit).collect(), &mut graph.marks()));
    let is_missed = |(id, unit): &(usize, &Unit)| unit.is_given && unit.facts.is_cuda() && !compiled.contains(id);
    let missed = graph
        .units
        .iter()
        .enumerate()
        .filter(is_missed)
        .filter(|_| !jobs.is_empty());
    plan.warnings
        .extend(missed.map(|(_, unit)| Problem::new(&unit.path, "it was not compiled, since no source includes it")));
    if jobs.is_empty() {
        plan.warnings.push(Problem::new(
            &run.root,
            "no source here is compiled with CUDA, so the compiler was not asked",
        ));
    }
    let own = plan.findings.iter().filter(|it| it.rule.severity() == Severity::Error);
    let known: rustc_hash::FxHashSet<_> = own.map(|it| (it.path.clone(), it.line)).collect();
    let new = errors::locate(found, run, graph, port)?;
    plan.findings.extend(
        new.into_iter()
            .filter(|it| !known.contains(&(it.path.clone(), it.line))),
    );
    Ok(())
}
