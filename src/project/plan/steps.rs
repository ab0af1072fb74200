//! The steps of a run, in their order.

use std::path::PathBuf;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::builds;
use super::foreign;
use super::generated;
use super::modes;
use super::planner::Planner;
use super::sources::{self, Translated};
use super::{others, own_ports};
use super::{switches, unread};
use crate::project::changes::Plan;
use crate::project::discover::found::Found;
use crate::project::includes::graph::Graph;
use crate::project::layout::compat_header;
use crate::project::layout::moves::Moves;
use crate::project::layout::places::Layout;
use crate::project::run::settings;
use crate::project::run::state::{Keeping, Progress, Request, Run};
use crate::stand_in::{self, Demand};
use crate::translate;

/// A step that sees the sources beside the finished plan.
type LastStep<'a> = &'a mut dyn FnMut(&Run, &Graph, &Plan) -> Result<()>;

/// Works out every change and finding. Nothing is written.
pub fn plan(request: &Request, progress: &Progress) -> Result<Plan> {
    plan_and(request, progress, None)
}

/// The same, with a last step.
pub fn plan_and(request: &Request, progress: &Progress, last: Option<LastStep>) -> Result<Plan> {
    let run = settings::prepare(request, progress)?;
    let mut planner = Planner::new(&run)?;
    // The other threads are idle until the files are found.
    if rayon::current_num_threads() > 1 {
        translate::QUERIES.builders().for_each(rayon::spawn);
    }
    let mut found = Found::new(&run, planner.manifest());
    let retired = modes::check_one_way(&run, &found)?;
    let mut graph = Graph::load(&run, &mut found, translate::vocabulary(&run.options))?;
    planner.note_reading(&graph);
    planner.add(own_ports::leave(&run, &found, &mut graph));
    if graph.has_own_port() {
        let plan = planner.finish(found, None)?;
        last.map(|step| step(&run, &graph, &plan)).transpose()?;
        return Ok(plan);
    }
    planner.add_findings(foreign::report(&run, &found));
    let layout = Layout::new(&run, &found, &mut graph, |graph, layout| {
        sources::changed(&run, graph, layout)
    });
    let Translated {
        given: outputs,
        others,
        mut demand,
        wishes,
    } = sources::translate(&run, &found, &mut graph, &layout);
    if let Some(keeping) = &run.keeping {
        let (builds, usage) = switches::add(&run, &found, &graph, &keeping.folder);
        let has_cuda_sources = graph.units.iter().any(|unit| unit.facts.is_cuda());
        let edited = outputs
            .iter()
            .filter(|it| keeping.is_given(&it.path) && !request.only_findings);
        let texts: FxHashMap<_, _> = edited
            .filter_map(|it| Some((it.path.clone(), it.new_text()?.to_vec())))
            .collect();
        if !texts.is_empty() {
            demand = sources::demand_after(&next_run(request, progress, texts)?, &mut graph, &layout, wishes)?;
        }
        demand.add_builds(usage);
        planner.add(outputs);
        planner.add(builds);
        let plan = finish_keeping(&run, keeping, planner.finish(found, None)?, demand, has_cuda_sources)?;
        last.map(|step| step(&run, &graph, &plan)).transpose()?;
        return Ok(plan);
    }
    let next = |texts| rehearse(request, progress, texts).map(|it| it.given.into_iter().chain(it.others).collect());
    let pending = run.pending.change(&run, &outputs, &others, next)?;
    planner.add_compat_headers(compat_header::wanted(&run, &found, &layout, &outputs));
    let (ported, modules) = builds::port(&run, &found, &graph, &layout);
    planner.add(ported);
    planner.add_modules(modules);
    planner.add_findings(builds::report_others(&run, &found));
    planner.add(others::carry(&run, &found, &graph, &layout));
    planner.add(outputs);
    let Moves { notes, findings, .. } = layout.moves;
    planner.add_findings(findings);
    found.notes.extend(notes);
    let mut plan = planner.finish(found, pending)?;
    modes::remove_stand_ins(&retired, &run, &mut plan);
    last.map(|step| step(&run, &graph, &plan)).transpose()?;
    Ok(plan)
}

/// Adds `hip_compat/`. A project with no CUDA demands none, unless a build includes it.
fn finish_keeping(
    run: &Run,
    keeping: &Keeping,
    mut plan: Plan,
    mut demand: Demand,
    has_cuda_sources: bool,
) -> Result<Plan> {
    generated::narrow(keeping, run, &mut plan);
    plan.generated = Some(keeping.folder.clone());
    if run.request.only_findings {
        return Ok(plan);
    }
    let unread = unread::find(run, keeping, &plan)?;
    if unread.is_some() {
        unread::carry_over(&keeping.folder, &mut demand);
    }
    let has_cuda = has_cuda_sources || !demand.is_empty() || demand.builds.has_cmake || demand.builds.has_make;
    let files = has_cuda
        .then(|| stand_in::generate(&demand))
        .transpose()?
        .unwrap_or_default();
    generated::plan(keeping, run, &files, &mut plan)?;
    if let Some(unread) = unread {
        unread::hold_back(&unread, &mut plan);
    }
    Ok(plan)
}

/// The next run, once some files have these texts.
fn next_run<'a>(request: &'a Request, progress: &'a Progress, texts: FxHashMap<PathBuf, Vec<u8>>) -> Result<Run<'a>> {
    let run = settings::prepare(request, progress)?;
    Ok(Run {
        texts,
        pending: run.pending.emptied(),
        ..run
    })
}

/// The results of that run.
fn rehearse(request: &Request, progress: &Progress, texts: FxHashMap<PathBuf, Vec<u8>>) -> Result<Translated> {
    let run = next_run(request, progress, texts)?;
    let mut found = Found::new(&run, &Default::default());
    let mut graph = Graph::load(&run, &mut found, translate::vocabulary(&run.options))?;
    own_ports::leave(&run, &found, &mut graph);
    let layout = Layout::new(&run, &found, &mut graph, |graph, layout| {
        sources::changed(&run, graph, layout)
    });
    Ok(sources::translate(&run, &found, &mut graph, &layout))
}
