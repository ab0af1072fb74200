//! Tells each file's guards what the other files define and decide, so that all see one GPU.
//!
//! A file is first read alone. One that tests another's macro, or must agree with another's guard, is then read again,
//! until nothing changes.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Graph, UnitId};
use super::translation_units::TranslationUnits;
use crate::project::paths;
use crate::project::run::state::Run;
use crate::semantic::guards::{Definition, Premises};
use crate::semantic::overlap;
use crate::syntax::NameHash;

/// How long a chain of macros is followed, of which each is defined under a test of the last.
const MAX_ROUNDS: usize = 5;

/// By the macro's name, each with its file.
type Definitions = BTreeMap<String, Vec<(UnitId, Definition)>>;

pub fn settle(run: &Run, graph: &mut Graph) -> Result<()> {
    let has_guards = |&id: &UnitId| {
        let guards = &graph.units[id].facts.guards;
        !guards.followed.is_empty() || !guards.shut.is_empty() || guards.has_switch
    };
    let mut families = graph.families();
    families.retain(|family| run.options.guards && family.iter().any(has_guards));
    if families.is_empty() {
        return Ok(());
    }
    let mut units = TranslationUnits::new(graph);
    for _ in 0..MAX_ROUNDS {
        let mut changed = FxHashMap::default();
        for family in &families {
            changed.extend(changed_premises(run, graph, family, &mut units));
        }
        families.retain(|family| family.iter().any(|id| changed.contains_key(id)));
        let vocabulary = &graph.vocabulary;
        graph.units.par_iter_mut().enumerate().try_for_each(|(id, unit)| {
            if let Some(premises) = changed.get(&id) {
                unit.take_premises(run, vocabulary, premises.clone())?;
            }
            unit.release();
            anyhow::Ok(())
        })?;
        if families.is_empty() {
            break;
        }
    }
    Ok(())
}

fn changed_premises(
    run: &Run,
    graph: &Graph,
    family: &[UnitId],
    units: &mut TranslationUnits,
) -> Vec<(UnitId, Premises)> {
    let sharing = |id: UnitId| &graph.units[id].facts.guards;
    let definitions = definitions(run, graph, family);
    let by_hash = FxHashMap::from_iter(definitions.keys().map(|name| (NameHash::of(name.as_bytes()), name)));
    let is_read = family.iter().any(|&id| sharing(id).reads_capability);
    let shut = BTreeSet::from_iter(
        family
            .iter()
            .flat_map(|&id| &sharing(id).shut)
            .copied()
            .filter(|_| !is_read),
    );
    // PyTorch's builder defines its switch.
    let are_switches_idle = run.options.torch.is_none() && !family.iter().any(|&id| sharing(id).needs_switch);
    let (mut changed, mut scratch) = (Vec::new(), graph.unvisited());
    for &id in family {
        let mut premises = Premises {
            shut: &shut & &sharing(id).borders,
            is_read: is_read && (graph.units[id].premises.is_read || !sharing(id).shut.is_empty()),
            is_read_nearby: !is_read && !sharing(id).shut.is_empty() && has_reader_nearby(graph, id),
            are_switches_idle: are_switches_idle && sharing(id).has_switch,
            macros: BTreeMap::new(),
            ..*graph.units[id].premises
        };
        let tested = sharing(id).tested.iter().filter_map(|hash| by_hash.get(hash));
        let mut waiting = Vec::from_iter(tested.map(|name| name.as_str()));
        let included = std::cell::LazyCell::new(|| surely_included(graph, id, &mut scratch));
        while let Some(name) = waiting.pop() {
            let Some(all) = definitions.get(name).filter(|_| !premises.macros.contains_key(name)) else {
                continue;
            };
            let own_units = units.of([id]);
            let near = Vec::from_iter(all.iter().filter(|it| overlap(&units.of([it.0]), &own_units)));
            waiting.extend(near.iter().flat_map(|it| it.1.body.names()));
            let as_seen = |(file, definition): &(UnitId, Definition)| Definition {
                is_seen: definition.is_seen && included.contains(file),
                ..definition.clone()
            };
            premises
                .macros
                .insert(name.to_owned(), near.into_iter().map(as_seen).collect());
        }
        changed.extend((premises != *graph.units[id].premises).then_some((id, premises)));
    }
    changed
}

fn has_reader_nearby(graph: &Graph, id: UnitId) -> bool {
    let own = paths::folder_of(&graph.units[id].path);
    let readers = graph.units.iter().filter(|it| it.facts.guards.reads_capability);
    readers
        .map(|it| paths::folder_of(&it.path))
        .any(|other| other.starts_with(own) || own.starts_with(other))
}

/// A file, and those that every AMD build reads through it.
fn surely_included(graph: &Graph, id: UnitId, scratch: &mut [bool]) -> FxHashSet<UnitId> {
    let certain = |id: UnitId| {
        let includes = graph.units[id].facts.includes.iter().zip(&graph.units[id].links);
        includes
            .filter(|it| it.0.is_certain)
            .filter_map(|it| it.1.as_ref()?.unit)
    };
    FxHashSet::from_iter(graph.reach(vec![id], scratch, certain))
}

/// Those of the macros that some files follow and test, and of the macros in their bodies. None is ever undefined.
fn definitions(run: &Run, graph: &Graph, family: &[UnitId]) -> Definitions {
    let units = || family.iter().map(|&id| (id, &graph.units[id]));
    let hash = |name: &str| NameHash::of(name.as_bytes());
    let tested = FxHashSet::from_iter(units().flat_map(|it| &it.1.facts.guards.tested).copied());
    let mut done = FxHashSet::from_iter(units().flat_map(|it| &it.1.facts.guards.undefined).copied());
    let followed = units().flat_map(|it| &it.1.facts.guards.followed);
    let mut waiting = Vec::from_iter(followed.filter(|name| tested.contains(&hash(name))).cloned());
    let mut found = Definitions::new();
    while !waiting.is_empty() {
        let fresh = waiting.drain(..).map(|name| (hash(&name), name));
        let wanted = FxHashMap::from_iter(fresh.filter(|it| done.insert(it.0)));
        for (id, unit) in units() {
            for name in unit.facts.outer_names.iter().filter_map(|it| wanted.get(&it.name)) {
                let files = unit.analysis(run, &graph.vocabulary).into_iter();
                for definition in files.flat_map(|it| it.file.definitions(name)) {
                    let inner = definition.body.names().map(str::to_owned);
                    waiting.extend(inner.filter(|it| !definition.parameters.contains(it)));
                    found.entry(name.clone()).or_default().push((id, definition));
                }
            }
        }
    }
    found
}
