//! Carries each file's facts to the files that share a translation unit with it.

use std::cell::LazyCell;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::compilers;
use super::graph::{Graph, UnitId};
use super::runtime_header::RuntimeUses;
use super::translation_units::TranslationUnits;
use crate::config::Language;
use crate::project::paths;
use crate::project::run::state::Run;
use crate::project::run::torch;
use crate::rules;
use crate::semantic::{Fact, FactTable, IncludeTarget, Invocation, Program};

/// One for each unit. The includes' new paths are left for the layout to fill in.
pub fn programs(run: &Run, graph: &mut Graph) -> Vec<Program> {
    let mut translation_units = TranslationUnits::new(graph);
    let mut programs: Vec<_> = (0..graph.units.len())
        .map(|id| Program {
            units: translation_units.of([id]),
            ..Program::default()
        })
        .collect();
    let mut sources = Sources::default();
    let shared = graph
        .units
        .par_iter_mut()
        .map(|unit| {
            let mut facts = unit.facts.shared(|index| unit.links[index].is_some());
            facts.extend(run.pending.is_outdated(run, unit).then_some(Fact::IsCuda));
            facts
        })
        .collect();
    spread(shared, &mut sources, &mut translation_units, &mut programs);
    let owned = graph
        .units
        .iter()
        .zip(&programs)
        .map(|(unit, program)| unit.facts.owned(program).collect())
        .collect();
    spread(owned, &mut sources, &mut translation_units, &mut programs);

    let with_kernels = (0..graph.units.len())
        .filter(|&id| graph.units[id].facts.has_gpu_code)
        .collect();
    for id in graph.downward(with_kernels, &mut graph.unvisited()) {
        programs[id].is_gpu = true;
    }
    let is_host_source = |id: &UnitId| graph.units[*id].language == Language::Cpp && !programs[*id].is_gpu;
    for id in graph.downward(
        (0..programs.len()).filter(is_host_source).collect(),
        &mut graph.unvisited(),
    ) {
        programs[id].is_on_host = true;
    }
    let is_cpp = |id: &UnitId| graph.units[*id].language == Language::Cpp;
    for id in graph.downward((0..programs.len()).filter(is_cpp).collect(), &mut graph.unvisited()) {
        programs[id].is_in_cpp_source = true;
    }
    let early = before_string_header(graph);
    for (program, is_early) in programs.iter_mut().zip(early) {
        program.has_string_header = !is_early && program.has(&Fact::Includes(STRING_HEADER));
    }
    let runtime = RuntimeUses::new(graph, &programs);
    let mut builds = compilers::Builds::default();
    let thh_headers = torch::thh_headers(run.torch.as_ref(), run.settings, &run.root);
    for (id, (unit, program)) in graph.units.iter().zip(&mut programs).enumerate() {
        let target = |index: usize| IncludeTarget {
            token: unit.facts.includes[index].token,
            // In an extension, a header from outside the project takes PyTorch's tables.
            is_own: unit.links[index]
                .as_ref()
                .is_some_and(|link| link.unit.is_some() || !run.options.policy.maps_outside_headers),
            new_path: None,
            runtime: runtime.of_include(graph, id, index),
        };
        if unit.facts.depends_on_build {
            program.build = builds.flags_at(run, paths::folder_of(&unit.path));
        }
        program.rules_off = run.selection.rules_off(&run.root, &unit.path);
        program.includes = (0..unit.links.len()).map(target).collect();
        if run.options.torch.is_some() {
            torch::describe(program, &unit.path, run.torch.as_ref(), &thh_headers);
        }
    }
    add_invocations(run, graph, &mut programs);
    programs
}

const STRING_HEADER: &str = "string.h";

/// Marks the headers that some kernels' source has finished reading before it gets to `<string.h>`.
fn before_string_header(graph: &Graph) -> Vec<bool> {
    let mut early = graph.unvisited();
    for root in (0..graph.units.len()).filter(|&id| graph.units[id].language == Language::Cuda) {
        let (mut open, mut seen, mut finished) = (vec![(root, 0)], FxHashSet::from_iter([root]), Vec::new());
        while let Some((id, index)) = open.pop() {
            let unit = &graph.units[id];
            let Some(include) = unit.facts.includes.get(index) else {
                finished.push(id);
                continue;
            };
            if include.is_live && rules::implicit_header(include.text()) == Some(STRING_HEADER) {
                finished.iter().for_each(|&id| early[id] = true);
                break;
            }
            open.push((id, index + 1));
            let included = unit.links[index].as_ref().and_then(|link| link.unit);
            open.extend(
                included
                    .filter(|&id| include.is_live && seen.insert(id))
                    .map(|id| (id, 0)),
            );
        }
    }
    early
}

/// The files that each fact comes from.
type Sources = FxHashMap<Fact, Vec<UnitId>>;

/// Adds each file's facts. One holds in every file that includes its source, and in all that those include.
fn spread(facts: Vec<Vec<Fact>>, sources: &mut Sources, units: &mut TranslationUnits, programs: &mut [Program]) {
    if facts.iter().all(Vec::is_empty) {
        return;
    }
    for (id, facts) in facts.into_iter().enumerate() {
        facts
            .into_iter()
            .for_each(|fact| sources.entry(fact).or_default().push(id));
    }
    let holding = sources
        .iter()
        .map(|(fact, files)| (fact.clone(), units.of(files.iter().copied())));
    let table = Arc::new(FactTable::new(holding.collect()));
    programs.iter_mut().for_each(|program| program.table = table.clone());
}

/// Gives each file the calls of its pasting macros. Every caller is read once, for all such macros together.
fn add_invocations(run: &Run, graph: &mut Graph, programs: &mut [Program]) {
    let mut visited = graph.unvisited();
    let definers: Vec<_> = (0..programs.len())
        .filter(|&id| !graph.units[id].facts.pasting_macros.is_empty())
        .collect();
    let names: FxHashSet<_> = definers
        .iter()
        .flat_map(|&id| graph.units[id].facts.pasting_macros.clone())
        .collect();
    let mut calls: FxHashMap<String, Vec<(UnitId, Invocation)>> = FxHashMap::default();
    for caller in graph.upward(definers.clone(), &mut visited) {
        let Ok(analysis) = graph.units[caller].analysis(run, &graph.vocabulary) else {
            continue;
        };
        for (name, call) in analysis.invocations(&names) {
            calls.entry(name).or_default().push((caller, call));
        }
        graph.units[caller].release();
    }
    for id in definers {
        let includers = LazyCell::new(|| FxHashSet::from_iter(graph.upward(vec![id], &mut visited)));
        for name in &graph.units[id].facts.pasting_macros {
            let seen = calls
                .get(name)
                .into_iter()
                .flatten()
                .filter(|(caller, _)| *caller == id || includers.contains(caller));
            programs[id]
                .invocations
                .insert(name.clone(), seen.map(|(_, call)| call.clone()).collect());
        }
    }
}
