//! Finds the other files of a program that may declare a name, and reads them when a lookup asks.

use std::sync::OnceLock;

use anyhow::{Context, Result};

use super::graph::{Graph, UnitId};
use crate::project::run::state::Run;
use crate::semantic::{File, Neighbours, Program, Units, overlap};
use crate::syntax::NameHash;

pub struct Declarations<'a> {
    run: &'a Run<'a>,
    graph: &'a Graph,
    programs: &'a [Program],
    /// Sorted. Many runs look nothing up.
    index: OnceLock<Vec<(NameHash, UnitId)>>,
}

impl<'a> Declarations<'a> {
    pub fn new(run: &'a Run, graph: &'a Graph, programs: &'a [Program]) -> Self {
        Self {
            run,
            graph,
            programs,
            index: OnceLock::new(),
        }
    }
}

impl Neighbours for Declarations<'_> {
    fn declaring(&self, name: NameHash, units: &Units) -> Result<Vec<&File>> {
        let index = self.index.get_or_init(|| {
            let files = self.graph.units.iter().enumerate();
            let mut index: Vec<_> = files
                .flat_map(|(id, unit)| unit.facts.outer_names.iter().map(move |&name| (name, id)))
                .collect();
            index.sort_unstable();
            index
        });
        let same = index[index.partition_point(|&(other, _)| other < name)..]
            .iter()
            .take_while(|&&(other, _)| other == name);
        let mut files: Vec<_> = same
            .filter(|&&(_, id)| overlap(&self.programs[id].units, units))
            .map(|&(_, id)| &self.graph.units[id])
            .collect();
        files.sort_by_key(|unit| &unit.path);
        files
            .into_iter()
            .map(|unit| {
                let analysis = unit.analysis(self.run, &self.graph.vocabulary);
                Ok(&analysis
                    .with_context(|| format!("it needs {}", unit.path.display()))?
                    .file)
            })
            .collect()
    }
}
