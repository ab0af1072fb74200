//! The sources that a run has read, linked by their includes.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};

use crate::config::Language;
use crate::names::Vocabulary;
use crate::project::records::manifest::Hash;
use crate::project::run::reading::read;
use crate::project::run::state::Run;
use crate::semantic::Names;
use crate::semantic::guards::Premises;
use crate::source::Source;
use crate::translate::{Analysis, Summary};

pub type UnitId = usize;

#[derive(Clone)]
pub struct Link {
    pub path: PathBuf,
    /// None if the file was not read as code.
    pub unit: Option<UnitId>,
    /// The folder that the include's path starts from.
    pub base: PathBuf,
}

pub struct Unit {
    pub path: PathBuf,
    pub language: Language,
    /// Whether a run on the whole project translates it. The others are read for what they declare.
    pub is_target: bool,
    /// Whether this run translates it.
    pub is_given: bool,
    /// Whether a comment in it says to leave it alone.
    pub is_skipped: bool,
    /// Whether it is part of code that builds for AMD already.
    pub has_own_port: bool,
    pub hash: Hash,
    pub facts: Summary,
    /// What its guards are decided on.
    pub premises: Arc<Premises>,
    pub analysis: OnceLock<Box<Analysis>>,
    /// Whether its tokens are kept between the steps of a run. They take several times a file's size, so few are.
    pub keeps_tokens: bool,
    /// One for each include.
    pub links: Vec<Option<Link>>,
    pub includers: Vec<UnitId>,
}

pub struct Graph {
    pub units: Vec<Unit>,
    pub vocabulary: Arc<Vocabulary>,
}

impl Unit {
    pub fn included(&self) -> impl Iterator<Item = UnitId> {
        self.links.iter().flatten().filter_map(|link| link.unit)
    }

    /// The kept analysis, or a new one of the same bytes, which is then kept.
    pub fn analysis(&self, run: &Run, vocabulary: &Arc<Vocabulary>) -> Result<&Analysis> {
        if let Some(analysis) = self.analysis.get() {
            return Ok(analysis);
        }
        let (analysis, _) = self.read(run, vocabulary)?;
        Ok(self.analysis.get_or_init(|| analysis.into()))
    }

    fn read(&self, run: &Run, vocabulary: &Arc<Vocabulary>) -> Result<(Analysis, Names)> {
        let bytes = read(run, &self.path)?;
        anyhow::ensure!(Hash::of(&bytes) == self.hash, "it changed during the run; run again");
        let source = Source::decode(bytes, run.settings.encoding)?;
        Analysis::new(source, self.language, vocabulary, &self.premises)
    }

    /// Decides its guards again.
    pub fn take_premises(&mut self, run: &Run, vocabulary: &Arc<Vocabulary>, premises: Premises) -> Result<()> {
        self.premises = premises.into();
        let (analysis, names) = self
            .read(run, vocabulary)
            .with_context(|| self.path.display().to_string())?;
        self.facts = analysis.summary(names, &run.options);
        self.analysis = Box::new(analysis).into();
        Ok(())
    }

    /// Drops its trees, and its tokens too unless it keeps those.
    pub fn release(&mut self) {
        match self.analysis.get_mut().filter(|_| self.keeps_tokens) {
            Some(analysis) => analysis.file.syntax.forget_trees(),
            None => drop(self.analysis.take()),
        }
    }
}

impl Graph {
    /// The files that can be reached from some.
    pub fn reach<I: Iterator<Item = UnitId>>(
        &self,
        from: Vec<UnitId>,
        seen: &mut [bool],
        step: impl Fn(UnitId) -> I,
    ) -> Vec<UnitId> {
        let mut reached: Vec<_> = from
            .into_iter()
            .filter(|&id| !std::mem::replace(&mut seen[id], true))
            .collect();
        let mut done = 0;
        while let Some(&id) = reached.get(done) {
            reached.extend(step(id).filter(|&next| !std::mem::replace(&mut seen[next], true)));
            done += 1;
        }
        reached.iter().for_each(|&id| seen[id] = false);
        reached
    }

    /// Some files, and all that include them.
    pub fn upward(&self, from: Vec<UnitId>, seen: &mut [bool]) -> Vec<UnitId> {
        self.reach(from, seen, |id| self.units[id].includers.iter().copied())
    }

    /// Some files, and all that they include.
    pub fn downward(&self, from: Vec<UnitId>, seen: &mut [bool]) -> Vec<UnitId> {
        self.reach(from, seen, |id| self.units[id].included())
    }

    /// Whether all of the project's GPU code builds for AMD already.
    pub fn has_own_port(&self) -> bool {
        let (own, rest): (Vec<_>, Vec<_>) = self.units.iter().partition(|unit| unit.has_own_port);
        !own.is_empty()
            && !rest
                .iter()
                .any(|unit| unit.facts.is_cuda() && unit.language.is_compiled())
    }

    /// The sets of files that includes join. A run on any file of one reads all of it.
    pub fn families(&self) -> Vec<Vec<UnitId>> {
        let (mut is_placed, mut seen, mut families) = (self.unvisited(), self.unvisited(), Vec::new());
        let beside = |id: UnitId| {
            self.units[id]
                .included()
                .chain(self.units[id].includers.iter().copied())
        };
        for id in 0..self.units.len() {
            if !is_placed[id] {
                let family = self.reach(vec![id], &mut seen, beside);
                family.iter().for_each(|&member| is_placed[member] = true);
                families.push(family);
            }
        }
        families
    }

    /// Scratch space for the walks, which leave it as they found it.
    pub fn unvisited(&self) -> Vec<bool> {
        vec![false; self.units.len()]
    }
}
