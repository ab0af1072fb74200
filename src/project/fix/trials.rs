//! Tries mends on the compiler's errors, and takes back each one that doesn't help.
//!
//! A mend stays only if its error goes. A new error in the code that it touched is its debt: another mend may pay that,
//! and if none does, it is taken back too. An error in a file that compiled before is the debt of every mend that it reads.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::Result;
use elsa::FrozenMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::files::{Anchor, Files};
use super::text::Id;
use crate::project::changes::Problem;
use crate::project::compile;
use crate::project::compile::job::{Job, Start, Verdict};
use crate::project::compile::overlay::{NewTexts, Overlay};
use crate::project::run::state::{Run, isolated};
use crate::refusal::Refusal;
use crate::repairs::{self, Mend, Sourced};

/// How often the failing files are compiled for one round of the build. Each time costs seconds.
const MAX_STEPS: usize = 40;

/// What stays the same of an error while the text around it changes.
type Key = (Anchor, String);

pub struct Trials<'a> {
    run: &'a Run<'a>,
    pub files: Files<'a>,
    pub units: Vec<Unit>,
    /// By their numbers.
    pub mends: Vec<Tried>,
    /// How many of its mends each error has had.
    attempts: FxHashMap<Key, usize>,
    pub problems: Vec<Problem>,
}

/// A job, and what is known of it.
pub struct Unit {
    pub job: Job,
    pub verdict: Verdict,
    errors: Vec<Key>,
    /// Whether a file that it reads has changed since its verdict.
    is_stale: bool,
    /// Whether it compiled before any mend, if that is known.
    has_passed: Option<bool>,
    /// Its flags are guessed, so it counts only if it compiled before.
    pub is_guard: bool,
}

pub struct Tried {
    pub repair: &'static str,
    pub is_kept: bool,
    /// The place of its error.
    pub place: Anchor,
    error: Key,
    /// The lines in which a new error is its debt.
    lines: Vec<(PathBuf, RangeInclusive<usize>)>,
    debts: FxHashSet<Key>,
    /// The source that gets a flag, and the flag.
    pub flag: Option<(PathBuf, &'static str)>,
    pub adds_include: bool,
}

/// The files of one job, each parsed when a repair first asks for it.
struct Parsed<'a> {
    files: &'a Files<'a>,
    trees: &'a FrozenMap<PathBuf, Box<Option<Sourced>>>,
    included: &'a [PathBuf],
}

impl repairs::Files for Parsed<'_> {
    fn get(&self, path: &Path) -> Option<&Sourced> {
        let parse = || self.trees.insert(path.to_owned(), Box::new(self.files.parsed(path)));
        self.trees.get(path).unwrap_or_else(parse).as_ref()
    }

    fn included(&self) -> &[PathBuf] {
        self.included
    }
}

impl<'a> Trials<'a> {
    pub fn new(run: &'a Run<'a>, files: Files<'a>) -> Self {
        Self {
            run,
            files,
            units: Vec::new(),
            mends: Vec::new(),
            attempts: FxHashMap::default(),
            problems: Vec::new(),
        }
    }

    /// Adds a job that is to be compiled, unless it is known.
    pub fn add(&mut self, job: Job, is_guard: bool) {
        let own_flags = self.flags_for(&job.source);
        let plain = |job: &Job| {
            Vec::from_iter(
                job.flags
                    .iter()
                    .filter(|it| !own_flags.iter().any(|flag| it == flag))
                    .cloned(),
            )
        };
        let is_same = |it: &&mut Unit| {
            (&it.job.source, &it.job.directory) == (&job.source, &job.directory) && plain(&it.job) == plain(&job)
        };
        match self.units.iter_mut().find(is_same) {
            // The build has refused it, whatever its last verdict was.
            Some(unit) => unit.is_stale |= unit.errors.is_empty() && matches!(job.start, Start::FrontEnd(_)),
            None => self.units.push(Unit {
                job,
                verdict: Verdict::default(),
                errors: Vec::new(),
                is_stale: true,
                has_passed: None,
                is_guard,
            }),
        }
    }

    pub fn kept(&self) -> impl Iterator<Item = (Id, &Tried)> {
        self.mends.iter().enumerate().filter(|(_, it)| it.is_kept)
    }

    pub fn flags_for(&self, source: &Path) -> Vec<&'static str> {
        let flags = self.kept().filter_map(|(_, it)| it.flag.as_ref());
        flags.filter(|(path, _)| path == source).map(|it| it.1).collect()
    }

    /// The errors that are left, each with its source.
    pub fn refusals(&self) -> impl Iterator<Item = (&Path, &Refusal)> {
        let counted = self.units.iter().filter(|it| !it.errors.is_empty());
        counted.flat_map(|unit| unit.verdict.refusals.iter().map(|it| (&*unit.job.source, it)))
    }

    /// Mends what it can, and says whether the mends are now others. `stand_ins` gives the generated files that they need.
    pub fn settle(&mut self, stand_ins: &dyn Fn(&Self) -> Result<NewTexts>) -> Result<bool> {
        let (before, mut steps) = (Vec::from_iter(self.kept().map(|it| it.0)), 0);
        loop {
            // A file that compiles is asked again only when the others are done.
            let stale = |is_urgent: fn(&Unit) -> bool| {
                Vec::from_iter(
                    (0..self.units.len()).filter(|&it| self.units[it].is_stale && is_urgent(&self.units[it])),
                )
            };
            let failing = stale(|it| !it.errors.is_empty() || it.verdict.included.is_empty());
            if !failing.is_empty() {
                self.compile(&failing, &stand_ins(self)?)?;
                steps += 1;
            }
            if self.take_back(|mend, errors| errors.contains(&mend.error)) || steps < MAX_STEPS && self.try_more() {
                continue;
            }
            let others = Vec::from_iter((0..self.units.len()).filter(|&it| self.units[it].is_stale));
            if !others.is_empty() {
                self.compile(&others, &stand_ins(self)?)?;
            } else if !self.take_back(|mend, errors| !mend.debts.is_disjoint(errors)) {
                return Ok(!self.kept().map(|it| it.0).eq(before));
            }
        }
    }

    /// The texts that the compiler gets in place of the disk's.
    pub fn overlay<'p>(
        &self,
        mended: impl Iterator<Item = (&'p Path, Vec<u8>)>,
        more: &[(PathBuf, Vec<u8>)],
    ) -> Result<Overlay> {
        let mended = Vec::from_iter(mended);
        let planned = self.files.planned.iter().map(|(path, bytes)| (&**path, &**bytes));
        let later = more
            .iter()
            .map(|(path, bytes)| (&**path, &**bytes))
            .chain(mended.iter().map(|(path, bytes)| (*path, &**bytes)));
        let mut texts = FxHashMap::from_iter(planned.chain(later));
        for (alias, real) in self.units.iter().flat_map(|it| &it.verdict.aliases) {
            texts.extend(texts.get(&**real).copied().map(|bytes| (&**alias, bytes)));
        }
        Overlay::write(texts.into_iter())
    }

    fn verdicts(&self, units: &[usize], overlay: &Overlay, has_flags: bool) -> Result<Vec<Result<Verdict>>> {
        let job = |&index: &usize| {
            let job = &self.units[index].job;
            (
                job,
                if has_flags {
                    self.flags_for(&job.source)
                } else {
                    Vec::new()
                },
            )
        };
        let verdicts = compile::run_all(&Vec::from_iter(units.iter().map(job)), overlay, self.run.progress);
        self.run.progress.go_on().map(|()| verdicts)
    }

    fn compile(&mut self, units: &[usize], stand_ins: &[(PathBuf, Vec<u8>)]) -> Result<()> {
        let verdicts = self.verdicts(units, &self.overlay(self.files.compiled(), stand_ins)?, true)?;
        let known = FxHashSet::from_iter(self.units.iter().flat_map(|it| it.errors.iter().cloned()));
        for (&index, verdict) in units.iter().zip(verdicts) {
            let source = &self.units[index].job.source;
            let problem = verdict.as_ref().err().filter(|_| !self.units[index].is_guard);
            self.problems
                .extend(problem.map(|error| Problem::new(source, format!("{error:#}"))));
            let mut verdict = verdict.unwrap_or_default();
            verdict.included.resize(verdict.included.len().max(1), source.clone());
            let errors = Vec::from_iter(verdict.refusals.iter().map(|it| self.key(it)));
            let is_new_to_mends = self.units[index].verdict.included.is_empty();
            (self.units[index].verdict, self.units[index].is_stale) = (verdict, false);
            let has_passed = self.has_passed(index, errors.is_empty())?;
            let unit = &mut self.units[index];
            unit.errors = if unit.is_guard && !has_passed {
                Vec::new()
            } else {
                errors
            };
            self.assign_debts(index, &known, is_new_to_mends && !has_passed);
        }
        Ok(())
    }

    /// Whether a unit compiled before any mend. `passes` says whether it does now.
    fn has_passed(&mut self, index: usize, passes: bool) -> Result<bool> {
        let unit = &self.units[index];
        let has_passed = match unit.has_passed {
            Some(known) => known,
            None if self.read_by(unit).is_empty() => passes,
            // That matters only once it fails.
            None if passes => return Ok(false),
            None => {
                let before = self.verdicts(&[index], &self.overlay(self.files.originals(), &[])?, false)?;
                before.into_iter().all(|it| it.is_ok_and(|it| it.refusals.is_empty()))
            }
        };
        self.units[index].has_passed = Some(has_passed);
        Ok(has_passed)
    }

    /// The mends that a unit reads.
    fn read_by(&self, unit: &Unit) -> Vec<Id> {
        self.kept().filter(|(_, it)| it.touches(unit)).map(|it| it.0).collect()
    }

    fn key(&self, refusal: &Refusal) -> Key {
        let own = refusal.way().find(|it| self.files.owners.of(&it.path).is_some());
        (
            self.files.anchor(own.unwrap_or(&refusal.error.places[0])),
            refusal.error.message.clone(),
        )
    }

    /// Gives each error of a unit that is not among the known ones to the mends that may have caused it.
    fn assign_debts(&mut self, index: usize, known: &FxHashSet<Key>, is_unseen: bool) {
        let (unit, mut debts) = (&self.units[index], Vec::new());
        let has_passed = unit.has_passed == Some(true);
        for (key, refusal) in unit
            .errors
            .iter()
            .zip(&unit.verdict.refusals)
            .filter(|(key, _)| has_passed || !known.contains(key))
        {
            let places = Vec::from_iter(refusal.places().map(|it| self.files.anchor(it)).chain([key.0.clone()]));
            let holds = |&id: &Id| {
                places.iter().any(|it| self.mends[id].holds(it)) || self.mends[id].flag.is_some() && !is_unseen
            };
            let (near, far): (Vec<_>, Vec<_>) = self.read_by(unit).into_iter().partition(holds);
            let debtors = if near.is_empty() && has_passed { far } else { near };
            debts.extend(debtors.into_iter().map(|id| (id, key.clone())));
        }
        debts
            .into_iter()
            .for_each(|(id, key)| _ = self.mends[id].debts.insert(key));
    }

    /// Takes back the mends that fail a test on today's errors, and says whether there were any.
    fn take_back(&mut self, fails: fn(&Tried, &FxHashSet<Key>) -> bool) -> bool {
        let errors = FxHashSet::from_iter(
            self.units
                .iter()
                .filter(|it| !it.is_stale)
                .flat_map(|it| it.errors.iter().cloned()),
        );
        let ids = Vec::from_iter(self.kept().filter(|(_, it)| fails(it, &errors)).map(|it| it.0));
        self.undo(ids)
    }

    /// Takes back some mends, and those that only paid their debts.
    pub fn undo(&mut self, mut ids: Vec<Id>) -> bool {
        let mut undone = Vec::new();
        while let Some(id) = ids.pop() {
            self.mends[id].is_kept = false;
            self.mark_stale(id);
            ids.extend(
                self.kept()
                    .filter(|(_, it)| self.mends[id].debts.contains(&it.error))
                    .map(|it| it.0),
            );
            undone.push(id);
        }
        self.files.undo(&undone);
        !undone.is_empty()
    }

    fn mark_stale(&mut self, id: Id) {
        self.units
            .iter_mut()
            .for_each(|unit| unit.is_stale |= self.mends[id].touches(unit));
    }

    /// Gives each error its next mend, and says whether any had one.
    fn try_more(&mut self) -> bool {
        let (trees, mut seen) = (FrozenMap::new(), FxHashSet::default());
        let mut offers = Vec::new();
        for unit in self.units.iter().filter(|it| !it.is_stale) {
            let parsed = Parsed {
                files: &self.files,
                trees: &trees,
                included: &unit.verdict.included,
            };
            for (key, refusal) in unit
                .errors
                .iter()
                .zip(&unit.verdict.refusals)
                .filter(|(key, _)| seen.insert(*key))
            {
                let repairs = repairs::ALL.iter().filter(|it| !self.run.options.disables(it.name()));
                let mends = || {
                    Ok(Vec::from_iter(repairs.flat_map(|it| {
                        it.mends(refusal, &parsed).into_iter().map(|mend| (it.name(), mend))
                    })))
                };
                let mut mends = isolated(&Default::default(), mends).unwrap_or_default();
                mends.retain(|(name, mend)| {
                    let is_on = |path| {
                        self.run
                            .selection
                            .rules_off(&self.run.root, path)
                            .iter()
                            .all(|it| it != name)
                    };
                    mend.edits.iter().all(|(path, edit)| {
                        repairs::Files::get(&parsed, path).is_some_and(|it| it.may_edit(edit.span, name) && is_on(path))
                    })
                });
                offers.push((key.clone(), unit.job.source.clone(), mends));
            }
        }
        // A flag waits until the edits have been tried.
        let mut chosen: Vec<(Id, Mend)> = Vec::new();
        for takes_flags in [false, true] {
            for (key, source, mends) in offers
                .iter()
                .filter(|_| !takes_flags || chosen.is_empty())
                .cloned()
                .collect::<Vec<_>>()
            {
                let mut rest = mends
                    .into_iter()
                    .enumerate()
                    .skip(self.attempts.get(&key).copied().unwrap_or(0));
                let Some((index, (repair, mend))) = rest.find(|(_, (_, mend))| self.files.allow(mend)) else {
                    continue;
                };
                // The next step shows whether the other mend has served this error too.
                let is_served = chosen.iter().any(|(_, other)| {
                    meet(&mend, other)
                        || mend.in_cuda.is_some() && mend.in_cuda == other.in_cuda && self.is_read_with(other, &source)
                }) || mend.flag.is_some_and(|it| self.flags_for(&source).contains(&it));
                if !is_served && mend.flag.is_some() == takes_flags {
                    self.attempts.insert(key.clone(), index + 1);
                    self.mends.push(self.tried(repair, key, source, &mend));
                    chosen.push((self.mends.len() - 1, mend));
                }
            }
        }
        self.files.apply(&chosen);
        chosen.iter().for_each(|(id, _)| self.mark_stale(*id));
        !chosen.is_empty()
    }

    /// Whether a source reads what a mend edits.
    fn is_read_with(&self, mend: &Mend, source: &Path) -> bool {
        let mut units = self.units.iter().filter(|it| it.job.source == source);
        units.any(|unit| mend.edits.iter().any(|(path, _)| unit.verdict.included.contains(path)))
    }

    fn tried(&self, repair: &'static str, error: Key, source: PathBuf, mend: &Mend) -> Tried {
        let spans = mend
            .edits
            .iter()
            .map(|(path, edit)| (path, edit.span))
            .chain(mend.extents.iter().map(|(path, span)| (path, *span)));
        let line = |path, offset| self.files.anchor_at(path, offset).line;
        let lines = spans.map(|(path, span)| (path.clone(), line(path, span.start())..=line(path, span.end())));
        let place = error.0.clone();
        Tried {
            repair,
            is_kept: true,
            lines: lines.chain([(place.path.clone(), place.line..=place.line)]).collect(),
            place,
            error,
            debts: FxHashSet::default(),
            flag: mend.flag.map(|flag| (source, flag)),
            adds_include: mend.in_cuda.is_some(),
        }
    }
}

impl Tried {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.lines.iter().map(|it| &*it.0)
    }

    pub fn holds(&self, place: &Anchor) -> bool {
        self.lines
            .iter()
            .any(|(path, lines)| *path == place.path && lines.contains(&place.line))
    }

    fn touches(&self, unit: &Unit) -> bool {
        match &self.flag {
            Some((source, _)) => unit.job.source == *source,
            None => self
                .paths()
                .any(|path| unit.verdict.included.iter().any(|it| it == path)),
        }
    }
}

/// Whether two mends edit one place, or one lies in what the other wraps.
fn meet(one: &Mend, other: &Mend) -> bool {
    let reach = |mend: &Mend, path: &Path| {
        let spans = mend.edits.iter().filter(|it| it.0 == path).map(|it| it.1.span);
        spans
            .map(|it| it.range())
            .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
    };
    let overlap = |path: &Path| {
        reach(one, path)
            .zip(reach(other, path))
            .is_some_and(|(a, b)| a.start <= b.end && b.start <= a.end)
    };
    one.edits.iter().any(|(path, _)| overlap(path))
}
