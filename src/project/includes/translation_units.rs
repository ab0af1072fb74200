//! Which translation units each file is in. Files that are in the same ones share one list.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::graph::{Graph, UnitId};
use crate::semantic::Units;

#[derive(Default)]
pub struct TranslationUnits {
    lists: Vec<Units>,
    /// Each file's place in `lists`.
    of_file: Vec<Option<usize>>,
    unions: FxHashMap<Vec<usize>, usize>,
}

impl TranslationUnits {
    pub fn new(graph: &Graph) -> Self {
        let order = includers_first(graph);
        let mut ranks = vec![0; order.len()];
        order.iter().enumerate().for_each(|(rank, &id)| ranks[id] = rank);
        let mut known = Self {
            of_file: vec![None; order.len()],
            ..Self::default()
        };
        // A file comes up again only if it is in a cycle of includes, or below one.
        let mut waiting: BTreeSet<_> = (0..order.len()).collect();
        while let Some(id) = waiting.pop_first().map(|rank| order[rank]) {
            let unit = &graph.units[id];
            let list = known
                .union(unit.includers.iter().copied().chain([id]))
                .unwrap_or_else(|| known.add(vec![id]));
            if known.of_file[id].is_none_or(|old| known.lists[old].len() < known.lists[list].len()) {
                known.of_file[id] = Some(list);
                waiting.extend(unit.included().map(|included| ranks[included]));
            }
        }
        known
    }

    /// The units that any of some files are in.
    pub fn of(&mut self, files: impl IntoIterator<Item = UnitId>) -> Units {
        self.union(files)
            .map(|list| self.lists[list].clone())
            .unwrap_or_default()
    }

    fn add(&mut self, list: Vec<usize>) -> usize {
        self.lists.push(Arc::from(list));
        self.lists.len() - 1
    }

    fn union(&mut self, files: impl IntoIterator<Item = UnitId>) -> Option<usize> {
        let mut lists: Vec<_> = files.into_iter().filter_map(|id| self.of_file[id]).collect();
        lists.sort_unstable();
        lists.dedup();
        let longest = lists.iter().copied().max_by_key(|&list| self.lists[list].len())?;
        if lists.len() == 1 {
            return Some(longest);
        }
        if let Some(&known) = self.unions.get(&lists) {
            return Some(known);
        }
        let others = lists
            .iter()
            .filter(|&&list| list != longest)
            .flat_map(|&list| self.lists[list].iter().copied());
        let mut units: Vec<_> = others
            .filter(|unit| self.lists[longest].binary_search(unit).is_err())
            .collect();
        let union = if units.is_empty() {
            longest
        } else {
            units.extend(self.lists[longest].iter());
            units.sort();
            units.dedup();
            self.add(units)
        };
        self.unions.insert(lists, union);
        Some(union)
    }
}

/// Every file, each before those that it includes, as far as cycles allow.
fn includers_first(graph: &Graph) -> Vec<UnitId> {
    let (mut order, mut seen) = (Vec::new(), graph.unvisited());
    let all = 0..graph.units.len();
    for top in all
        .clone()
        .filter(|&id| graph.units[id].includers.is_empty())
        .chain(all)
    {
        if std::mem::replace(&mut seen[top], true) {
            continue;
        }
        let mut path = vec![(top, graph.units[top].included())];
        while let Some((id, included)) = path.last_mut() {
            match included.find(|&next| !std::mem::replace(&mut seen[next], true)) {
                Some(next) => path.push((next, graph.units[next].included())),
                None => {
                    order.push(*id);
                    path.pop();
                }
            }
        }
    }
    order.reverse();
    order
}
