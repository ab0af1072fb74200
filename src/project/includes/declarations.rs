//! Finds the other files of a program that may declare a name, and reads them when a lookup asks.

use std::sync::OnceLock;

use anyhow::{Context, Result};
use bstr::ByteSlice;

use super::graph::{Graph, UnitId};
use crate::project::run::reading::read;
use crate::project::run::state::Run;
use crate::semantic::{File, Neighbours, Program, Units, overlap};
use crate::syntax::{NameHash, OuterName};

/// Each name with a file that may declare it, sorted. Many runs look nothing up.
pub type NameIndex = OnceLock<Vec<(OuterName, UnitId)>>;

pub struct Declarations<'a> {
    pub run: &'a Run<'a>,
    pub graph: &'a Graph,
    pub programs: &'a [Program],
    pub index: &'a NameIndex,
}

impl Declarations<'_> {
    /// The files in some translation units that may declare a name. Of those that only open one namespace, the first.
    fn files(&self, name: NameHash, units: &Units) -> impl Iterator<Item = UnitId> {
        let index = self.index.get_or_init(|| {
            let files = self.graph.units.iter().enumerate();
            let mut index: Vec<_> = files
                .flat_map(|(id, unit)| unit.facts.outer_names.iter().map(move |&name| (name, id)))
                .collect();
            index.sort_unstable();
            index
        });
        let rest = &index[index.partition_point(|(other, _)| other.name < name)..];
        let same = &rest[..rest.partition_point(|(other, _)| other.name == name)];
        same.chunk_by(|a, b| a.0 == b.0).flat_map(move |alike| {
            let files = alike
                .iter()
                .map(|&(_, id)| id)
                .filter(move |&id| overlap(&self.programs[id].units, units));
            files.take(if alike[0].0.namespace.is_some() { 1 } else { usize::MAX })
        })
    }
}

impl Neighbours for Declarations<'_> {
    fn any_other_declares(&self, name: NameHash, program: &Program) -> bool {
        self.files(name, &program.units)
            .any(|id| !std::ptr::eq(&self.programs[id], program))
    }

    fn any_other_has(&self, text: &str, program: &Program) -> bool {
        let mut files = self.graph.units.iter().zip(self.programs);
        files.any(|(unit, other)| match std::ptr::eq(other, program) {
            // A header that nothing here includes is for other projects.
            true => !unit.language.is_compiled() && unit.includers.is_empty(),
            false => {
                overlap(&other.units, &program.units)
                    && !read(self.run, &unit.path).is_ok_and(|it| !it.contains_str(text))
            }
        })
    }

    fn declaring(&self, name: NameHash, units: &Units) -> Result<Vec<&File>> {
        let mut files: Vec<_> = self.files(name, units).map(|id| &self.graph.units[id]).collect();
        files.sort_by_key(|unit| unit.path.as_os_str());
        files.dedup_by_key(|unit| std::ptr::from_ref(*unit));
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
