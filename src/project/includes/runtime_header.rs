//! Which files give `hip/hip_runtime.h` to their includers, and which expect it from them.
//!
//! A header that this run adds the include to counts as having it, so the result is the same when a
//! run is interrupted and repeated.

use std::collections::VecDeque;

use super::graph::{Graph, UnitId};
use crate::semantic::{Fact, Program, RuntimeUse};

pub struct RuntimeUses {
    known: Vec<RuntimeUse>,
    /// Files that include each other can't each count on the other.
    is_in_cycle: Vec<bool>,
}

impl RuntimeUses {
    pub fn new(graph: &Graph, programs: &[Program]) -> Self {
        let units = &graph.units;
        let mut gets_include: Vec<_> = units
            .iter()
            .zip(programs)
            .map(|(unit, program)| {
                let serves_cpu = unit.facts.may_serve_cpu && program.has(&Fact::DefinesQualifiers);
                unit.is_target && unit.facts.is_self_sufficient && !serves_cpu
            })
            .collect();
        let nested = units
            .iter()
            .flat_map(|unit| unit.facts.includes.iter().zip(&unit.links))
            .filter(|(include, _)| include.is_nested);
        let nested = nested.filter_map(|(_, link)| link.as_ref()?.unit).collect();
        graph
            .downward(nested, &mut graph.unvisited())
            .into_iter()
            .for_each(|id| gets_include[id] = false);

        let known = gets_include
            .iter()
            .map(|&provides| RuntimeUse {
                provides,
                expects: false,
            })
            .collect();
        let mut uses = Self {
            known,
            is_in_cycle: cycles(graph),
        };
        uses.settle(
            graph,
            |known| &mut known.provides,
            |uses, id| uses.provider(graph, id).is_some(),
        );
        uses.settle(
            graph,
            |known| &mut known.expects,
            |uses, id| {
                let (includes, provider) = (&units[id].facts.includes, uses.provider(graph, id));
                let is_early = |token| provider.is_none_or(|index| token <= includes[index].token);
                let expects = |index: usize| {
                    includes[index].is_live
                        && uses.of_include(graph, id, index).expects
                        && is_early(includes[index].token)
                };
                !gets_include[id] && units[id].facts.first_runtime_use.is_some_and(is_early)
                    || (0..includes.len()).any(expects)
            },
        );
        uses
    }

    pub fn of_include(&self, graph: &Graph, id: UnitId, index: usize) -> RuntimeUse {
        let unit = &graph.units[id];
        match unit.links[index].as_ref().map(|link| link.unit) {
            Some(Some(other)) if self.is_in_cycle[id] && self.is_in_cycle[other] => RuntimeUse {
                provides: false,
                ..self.known[other]
            },
            Some(other) => other.map(|other| self.known[other]).unwrap_or_default(),
            None => unit.facts.toolkit_runtime_use(index),
        }
    }

    /// The first include that surely gives the header.
    fn provider(&self, graph: &Graph, id: UnitId) -> Option<usize> {
        let includes = &graph.units[id].facts.includes;
        (0..includes.len()).find(|&index| includes[index].is_certain && self.of_include(graph, id, index).provides)
    }

    /// Sets a flag in every file for which it holds, and looks again at the includers of each.
    fn settle(&mut self, graph: &Graph, flag: fn(&mut RuntimeUse) -> &mut bool, holds: impl Fn(&Self, UnitId) -> bool) {
        let mut waiting: VecDeque<_> = (0..self.known.len()).collect();
        let mut is_waiting = vec![true; self.known.len()];
        while let Some(id) = waiting.pop_front() {
            is_waiting[id] = false;
            if !*flag(&mut self.known[id]) && holds(self, id) {
                *flag(&mut self.known[id]) = true;
                let includers = graph.units[id].includers.iter();
                waiting.extend(includers.filter(|&&includer| !std::mem::replace(&mut is_waiting[includer], true)));
            }
        }
    }
}

/// What remains once files with no includes, or no includers, are taken away again and again.
fn cycles(graph: &Graph) -> Vec<bool> {
    let mut degrees: Vec<_> = graph
        .units
        .iter()
        .map(|unit| [unit.included().count(), unit.includers.len()])
        .collect();
    let mut remains = vec![true; degrees.len()];
    let mut waiting: Vec<_> = (0..degrees.len()).collect();
    while let Some(id) = waiting.pop() {
        if remains[id] && degrees[id].contains(&0) {
            remains[id] = false;
            let unit = &graph.units[id];
            for (other, side) in unit
                .includers
                .iter()
                .map(|&other| (other, 0))
                .chain(unit.included().map(|other| (other, 1)))
            {
                degrees[other][side] -= 1;
                waiting.push(other);
            }
        }
    }
    remains
}
