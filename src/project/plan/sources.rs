//! Translates every source, on all cores.

use std::collections::BTreeSet;

use anyhow::Result;
use rayon::iter::Either;
use rayon::prelude::*;

use super::preambles::{Drafted, preambles};
use super::{forced_marks, wants, warps};
use crate::engine::{Alias, Draft};
use crate::names::torch::Files;
use crate::project::changes::Content;
use crate::project::discover::found::Found;
use crate::project::includes::declarations::{Declarations, NameIndex};
use crate::project::includes::graph::{Graph, Unit, UnitId};
use crate::project::includes::programs;
use crate::project::layout::compat_header::Headers;
use crate::project::layout::places::Layout;
use crate::project::paths;
use crate::project::run::output::Output;
use crate::project::run::state::{FILES_PER_TASK, Run, isolated};
use crate::semantic::{Fact, Program};
use crate::stand_in::Demand;
use crate::translate::{Preamble, marks, origins};

/// More would hold more memory, and fewer would read the common headers more often.
const FILES_PER_BATCH: usize = 64;

pub struct Translated {
    pub given: Vec<Output>,
    /// The results for the files that are not given, if the run must know those.
    pub others: Vec<Output>,
    /// What they ask of `hip_compat/`, where CUDA is kept.
    pub demand: Demand,
    /// The drafts from which that was gathered, without their edits.
    pub wishes: Vec<Drafted>,
}

pub fn translate(run: &Run, found: &Found, graph: &mut Graph, layout: &Layout) -> Translated {
    let (programs, mut drafts) = draft(run, graph, layout, None);
    let (demand, wishes) = settle_aliases(run, graph, &programs, &mut drafts);
    let mut preambles = match run.options.keeps_cuda {
        true => graph.units.iter().map(|_| Preamble::default()).collect(),
        false => preambles(graph, &programs, &drafts),
    };
    warps::report_left_out(run, graph, &mut drafts);
    warps::report_native_width(run, graph, &programs, &mut drafts);

    let mut places = Headers::new(run, found, layout);
    let serve = |(unit, preamble): (&Unit, &mut Preamble)| {
        let has_header = is_translated(run, unit) && !unit.is_skipped && !run.options.keeps_cuda;
        let header = has_header.then(|| places.serve(unit, &preamble.parts))??;
        preamble.compat_path = paths::slashed(&paths::relative(
            &header,
            paths::folder_of(&layout.output_of(&unit.path)),
        ));
        Some((header, &preamble.parts | &unit.facts.requested))
    };
    let headers: Vec<_> = graph.units.iter().zip(&mut preambles).map(serve).collect();

    let vocabulary = graph.vocabulary.clone();
    let work = (graph.units.par_iter_mut(), drafts, programs, preambles, headers).into_par_iter();
    let finish = |(unit, drafted, program, preamble, header): (&mut Unit, Drafted, Program, Preamble, _)| {
        let mut output = Output::new(unit.path.clone(), layout.output_of(&unit.path), Some(unit.hash));
        (output.is_compiled, output.header) = (unit.language.is_compiled(), header);
        let named_as = run
            .name_in_copy(&unit.path)
            .filter(|_| output.path != unit.path && !unit.is_skipped);
        let translated = isolated(&Default::default(), || {
            let has_additions = !preamble.parts.is_empty() || !preamble.headers.is_empty();
            let may_gain = unit.facts.is_of_interest || program.includes.iter().any(|it| it.runtime.expects);
            let draft = drafted?.filter(|draft| may_gain || !draft.is_empty());
            let Some(mut draft) = draft.or((has_additions || named_as.is_some()).then(Draft::default)) else {
                return Ok(());
            };
            let analysis = unit.analysis(run, &vocabulary)?;
            match run.options.keeps_cuda {
                true => marks::add_to(&mut draft, analysis, &unit.facts),
                false => preamble.add_to(&mut draft, analysis, &unit.facts, &program, &run.options),
            }
            let name_origin =
                |path: Vec<u8>| origins::with_origin(analysis, &draft.edits, &path, run.settings.encoding);
            let copy = named_as.map(name_origin).transpose()?;
            output.fill(run, analysis.source(), &analysis.opt_outs, draft);
            if let Some(text) = copy {
                let text = if run.options.policy.writes_copies {
                    origins::sealed(text)
                } else {
                    text
                };
                output.content = Content::Bytes(analysis.source().encode(text));
            }
            Ok(())
        });
        unit.analysis.take();
        output.error = translated
            .and_then(|()| run.pending.settle(run, unit, &mut output))
            .err();
        if unit.is_given {
            Either::Left(output)
        } else {
            Either::Right(output)
        }
    };
    let (given, others) = work.filter(|(unit, ..)| is_translated(run, unit)).partition_map(finish);
    Translated {
        given,
        others,
        demand,
        wishes,
    }
}

fn is_translated(run: &Run, unit: &Unit) -> bool {
    unit.is_given || unit.is_target && run.pending.is_kept()
}

/// The sources whose text changes even if no file moves.
pub fn changed(run: &Run, graph: &mut Graph, layout: &Layout) -> Vec<UnitId> {
    let (programs, drafts) = draft(run, graph, layout, None);
    let preambles = preambles(graph, &programs, &drafts);
    let mut changed = Vec::new();
    for (id, drafted) in drafts.into_iter().enumerate() {
        let unit = &graph.units[id];
        let Ok(Some(mut draft)) = drafted else { continue };
        let Ok(analysis) = unit.analysis(run, &graph.vocabulary) else {
            continue;
        };
        preambles[id].add_to(&mut draft, analysis, &unit.facts, &programs[id], &run.options);
        changed.extend((unit.is_target && !draft.edits.is_empty()).then_some(id));
    }
    changed
}

/// What the sources will ask of `hip_compat/` once they have the texts that `next` has for some of them.
///
/// An edit can move a CUDA name under `#else`, where AMD builds need no alias for it. Only the edited files are read
/// again, and the other files of their programs are drafted again only if the facts that they share have changed.
pub fn demand_after(next: &Run, graph: &mut Graph, layout: &Layout, mut wishes: Vec<Drafted>) -> Result<Demand> {
    let edited = Vec::from_iter((0..graph.units.len()).filter(|&id| next.texts.contains_key(&graph.units[id].path)));
    let old: Vec<_> = edited
        .iter()
        .map(|&id| Ok((id, graph.reread(next, id)?)))
        .collect::<Result<_>>()?;
    let facts = |unit: &Unit| BTreeSet::from_iter(unit.facts.shared(|index| unit.links[index].is_some()));
    let changed = old
        .iter()
        .filter(|(id, unit)| facts(unit) != facts(&graph.units[*id]))
        .map(|(id, _)| *id);
    let includers = graph.upward(changed.collect(), &mut graph.unvisited());
    let again = BTreeSet::from_iter(
        graph
            .downward(includers, &mut graph.unvisited())
            .into_iter()
            .chain(edited),
    );
    let (programs, drafts) = draft(next, graph, layout, Some(&again));
    for (id, drafted) in drafts.into_iter().enumerate().filter(|(id, _)| again.contains(id)) {
        wishes[id] = drafted;
    }
    let demand = wants::gather(next, graph, &programs, &wishes);
    old.into_iter().for_each(|(id, unit)| graph.units[id] = unit);
    Ok(demand)
}

/// Drafts the files that a rule may have something to say about, or `only` some of those.
fn draft(
    run: &Run,
    graph: &mut Graph,
    layout: &Layout,
    only: Option<&BTreeSet<UnitId>>,
) -> (Vec<Program>, Vec<Drafted>) {
    let mut programs = programs::programs(run, graph);
    // What a file needs goes up to its includers, so only what is below the files given can matter to them.
    let mut matters = graph.unvisited();
    let given = (0..graph.units.len())
        .filter(|&id| is_translated(run, &graph.units[id]))
        .collect();
    graph
        .downward(given, &mut graph.unvisited())
        .into_iter()
        .for_each(|id| matters[id] = true);
    let respell = |((unit, program), matters): ((&Unit, &mut Program), &mut bool)| {
        for (index, target) in program
            .includes
            .iter_mut()
            .enumerate()
            .filter(|_| *matters && unit.is_target)
        {
            target.new_path = layout.respell(unit, index);
        }
        *matters = *matters && !unit.has_own_port && may_change(run, unit, program);
    };
    graph
        .units
        .par_iter()
        .zip(&mut programs)
        .zip(&mut matters)
        .for_each(respell);

    let mut drafts = Vec::from_iter(matters.iter().map(|_| Ok(None)));
    let wanted = (0..matters.len()).filter(|id| matters[*id] && only.is_none_or(|only| only.contains(id)));
    draft_files(run, graph, &programs, wanted.collect(), &BTreeSet::new(), &mut drafts);
    (programs, drafts)
}

/// Only the whole project shows which aliases are safe. The files that counted on another one get edits instead.
fn settle_aliases(
    run: &Run,
    graph: &mut Graph,
    programs: &[Program],
    drafts: &mut [Drafted],
) -> (Demand, Vec<Drafted>) {
    if !run.options.keeps_cuda {
        return Default::default();
    }
    let demand = wants::gather(run, graph, programs, drafts);
    let refused = demand.refused();
    let wish = |draft: &Draft| Draft {
        edits: Default::default(),
        findings: Vec::new(),
        ..draft.clone()
    };
    let wishes = drafts
        .iter()
        .map(|drafted| Ok(drafted.iter().flatten().next().map(wish)))
        .collect();
    let is_refused = |draft: &Draft| {
        draft
            .wants
            .as_ref()
            .is_some_and(|wants| !wants.aliases.is_disjoint(&refused))
    };
    let again = (0..drafts.len())
        .filter(|&id| drafts[id].iter().flatten().any(is_refused))
        .collect();
    draft_files(run, graph, programs, again, &refused, drafts);
    forced_marks::report(run, graph, programs, &demand, drafts);
    (demand, wishes)
}

/// Between batches, what was read and parsed for lookups is dropped, so that the next batch has its memory.
fn draft_files(
    run: &Run,
    graph: &mut Graph,
    programs: &[Program],
    mut files: Vec<UnitId>,
    refused: &BTreeSet<Alias>,
    drafts: &mut [Drafted],
) {
    let index = &NameIndex::new();
    files.sort_by_key(|&id| graph.units[id].path.as_os_str());
    for (number, batch) in files.chunks(FILES_PER_BATCH).enumerate() {
        if number > 0 {
            graph.units.par_iter_mut().for_each(Unit::release);
        }
        let declarations = Declarations {
            run,
            graph,
            programs,
            index,
        };
        let draft = |id: UnitId| {
            let analysis = graph.units[id].analysis(run, &graph.vocabulary)?;
            analysis
                .draft(&programs[id], &declarations, &run.options, refused)
                .map(Some)
        };
        let tasks = batch.par_iter().with_max_len(FILES_PER_TASK);
        let done: Vec<_> = tasks
            .map(|&id| isolated(&run.progress.translated, || draft(id)))
            .collect();
        batch.iter().zip(done).for_each(|(&id, drafted)| drafts[id] = drafted);
    }
}

/// Whether a rule may have something to say about a file.
fn may_change(run: &Run, unit: &Unit, program: &Program) -> bool {
    let facts = &unit.facts;
    // An alias or a member from a header may bring in a vector or a handle.
    let has_host_concerns = facts.has_host_concerns
        || program.has(&Fact::HasVectors)
        || program.names_of(Fact::MayBeHandle).next().is_some();
    let is_host_part = has_host_concerns && unit.is_target && program.has(&Fact::IsCuda);
    let has_work = facts.is_of_interest
        || program.includes.iter().any(|target| target.new_path.is_some())
        || matches!(program.torch_files, Some(Files::Caffe2 | Files::ThirdParty))
        || !run.options.custom.is_empty();
    // A header that is not edited still gets its aliases.
    (unit.is_target || run.options.keeps_cuda) && has_work || program.is_gpu || is_host_part
}
