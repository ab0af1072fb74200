//! Reports what only a whole program shows about its warps.

use rustc_hash::FxHashSet;

use super::preambles::Drafted;
use crate::config::{Job, WarpModel};
use crate::diagnostic::Concern;
use crate::engine::Draft;
use crate::names::compat::Part;
use crate::project::includes::graph::{Graph, UnitId};
use crate::project::run::state::Run;
use crate::semantic::Program;

/// Says once for each program that it keeps the hardware's width, at the line that decided so.
pub fn report_native_width(run: &Run, graph: &Graph, programs: &[Program], drafts: &mut [Drafted]) {
    if run.options.warp != WarpModel::Cuda || !run.options.edits(Job::Meaning) {
        return;
    }
    let evidence = |id: UnitId| Some((id, graph.units[id].facts.width_evidence(&programs[id])?));
    let mut places: Vec<_> = (0..programs.len())
        .filter(|&id| programs[id].is_gpu && !graph.units[id].has_own_port)
        .filter_map(evidence)
        .collect();
    places.sort_by_key(|&(id, _)| &graph.units[id].path);
    let (mut told, mut marks) = (FxHashSet::default(), graph.unvisited());
    for (id, token) in places {
        let mut roots = graph.upward(vec![id], &mut marks);
        roots.retain(|&root| graph.units[root].includers.is_empty() && told.insert(root));
        if !roots.is_empty()
            && let (Ok(drafted), Ok(analysis)) = (&mut drafts[id], graph.units[id].analysis(run, &graph.vocabulary))
        {
            let message = "this is written for AMD, so the program keeps the hardware's width and not CUDA's 32 lanes";
            let finding = analysis.finding_at(token, Concern::NativeWidth, message.to_owned());
            drafted.get_or_insert_default().findings.push(finding);
        }
    }
}

/// A program must not be half in one warp model and half in the other.
pub fn report_left_out(run: &Run, graph: &Graph, drafts: &mut [Drafted]) {
    // `check` on a commit's files says nothing about which files a rewrite will get.
    let paths = &run.request.paths;
    let is_spot_check = run.request.only_findings && !paths.is_empty() && paths.iter().all(|path| !path.is_dir());
    let is_left_out = |id: UnitId| {
        let needs_edit = |draft: &Draft| {
            draft
                .wants
                .as_ref()
                .map_or(&draft.parts, |wants| &wants.requests)
                .contains(&Part::Warp)
        };
        let unit = &graph.units[id];
        let is_missed = !unit.is_given && (!is_spot_check || run.is_excluded(&unit.path));
        is_missed && matches!(&drafts[id], Ok(Some(draft)) if needs_edit(draft))
    };
    let left_out: Vec<_> = (0..drafts.len()).map(is_left_out).collect();
    for (unit, drafted) in graph.units.iter().zip(drafts) {
        let Ok(Some(draft)) = drafted else { continue };
        for (include, link) in unit.facts.includes.iter().zip(&unit.links) {
            if include.is_live
                && link.as_ref().and_then(|link| link.unit).is_some_and(|id| left_out[id])
                && let Ok(analysis) = unit.analysis(run, &graph.vocabulary)
            {
                let message = format!(
                    "`{}` uses warps and is not part of this run, so it keeps the hardware's width",
                    include.text()
                );
                draft
                    .findings
                    .push(analysis.finding_at(include.token, Concern::WarpWidth, message));
            }
        }
    }
}
