//! Every fact of a run, with the translation units in which it holds.
//!
//! No file has a list of its own: under a header that includes thousands, each would hold the facts of all.

use std::sync::Arc;

use crate::semantic::Fact;

/// Translation units, each by the number of the file at its top. Sorted.
pub type Units = Arc<[usize]>;

#[derive(Default)]
pub struct FactTable {
    /// Sorted.
    facts: Vec<(Fact, Units)>,
}

impl FactTable {
    /// Each fact comes once.
    pub fn new(mut facts: Vec<(Fact, Units)>) -> Self {
        facts.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Self { facts }
    }

    pub fn holds(&self, fact: &Fact, units: &Units) -> bool {
        self.facts
            .binary_search_by(|(known, _)| known.cmp(fact))
            .is_ok_and(|at| overlap(&self.facts[at].1, units))
    }

    /// The facts that hold in some units, from `first` on for as long as `pick` takes them.
    pub fn run<'a, T>(
        &'a self,
        first: Fact,
        units: &'a Units,
        pick: impl Fn(&'a Fact) -> Option<T>,
    ) -> impl Iterator<Item = T> {
        let rest = &self.facts[self.facts.partition_point(|(known, _)| *known < first)..];
        let picked = rest
            .iter()
            .map_while(move |(fact, holders)| Some((pick(fact)?, holders)));
        picked
            .filter(move |(_, holders)| overlap(holders, units))
            .map(|(value, _)| value)
    }
}

pub fn overlap(one: &Units, other: &Units) -> bool {
    let (few, many) = if one.len() <= other.len() {
        (one, other)
    } else {
        (other, one)
    };
    few.iter().any(|unit| many.binary_search(unit).is_ok())
}
