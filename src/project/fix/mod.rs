//! `fix`: runs the user's build, and repairs what the HIP compiler refuses.
//!
//! 1. The build runs as it is, and clang's logs show each file that failed, with its whole command (`build`).
//! 2. Those commands are run again, only to check the syntax, with the mended texts in an overlay (`trials`). The repairs
//!    offer mends for each error, and one stays only if its error goes and it brings no other.
//! 3. The mends are saved, and the build runs again. It may now get to more files, or to their second pass.
//!
//! This ends when the build passes or a round mends nothing. Last, the files that read a mended header and that the build
//! leaves out are checked too. With no command, the jobs of `check --compile` take the build's place.

mod build;
mod files;
mod leftovers;
mod owners;
mod saving;
mod survey;
mod text;
mod trials;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::changes::{Plan, Problem};
use super::compile::job::{Job, flags_file};
use super::compile::overlay::NewTexts;
use super::compile::{self, overlay};
use super::plan::steps;
use super::run::settings;
use super::run::state::{Progress, Request, Run};
use build::Build;
use files::Files;
use owners::Owners;
use saving::Saved;
use survey::Survey;
use trials::Trials;

/// A build that keeps showing new errors has some other fault.
const MAX_ROUNDS: usize = 30;
const NOTHING_COMPILED: &str = "it ran no HIP compiler that `fix` could see. Was it up to date, a build for NVIDIA, or one that clears its environment?";

/// Where the mends go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    Disk,
    /// Into the plan. After its first round the build only checks the syntax, so that it makes nothing of them.
    Plan,
    /// To the compiler alone, for files that are generated afresh for each build.
    Compiler,
}

pub struct Fixed {
    /// What is left, and for a dry run the changes.
    pub plan: Plan,
    pub has_passed: bool,
    /// Each repair that stays, after the file that had its error.
    pub repairs: Vec<(PathBuf, &'static str)>,
    pub changed: usize,
    /// What the build printed last, if it failed.
    pub output: String,
}

struct Fixer<'a> {
    run: &'a Run<'a>,
    command: &'a [OsString],
    destination: Destination,
    say: &'a dyn Fn(&str),
    survey: Survey,
    saved: Saved,
    /// How many mends had been tried when a build last ran to its end.
    confirmed: usize,
    /// The sources that passed when the build last compiled them.
    built: FxHashSet<PathBuf>,
    /// For each source, how many mends had been tried when the build last compiled it.
    compiled: FxHashMap<PathBuf, usize>,
    warnings: Vec<Problem>,
}

pub fn fix(
    request: &Request,
    command: &[OsString],
    destination: Destination,
    progress: &Progress,
    say: &dyn Fn(&str),
) -> Result<Fixed> {
    let request = compile::in_place(&match destination {
        Destination::Compiler => request.clone(),
        _ => survey::whole_project(request, progress)?,
    });
    let run = settings::prepare(&request, progress)?;
    let mut survey = if destination == Destination::Compiler {
        Survey::default()
    } else {
        Survey::new(&run, command.is_empty())?
    };
    let planned = std::mem::take(&mut survey.planned);
    let owners = Owners {
        root: run.root.clone(),
        sources: survey.sources.clone(),
        folders: if destination == Destination::Compiler {
            run.paths.clone()
        } else {
            Vec::new()
        },
        planned: planned.keys().cloned().collect(),
        keeps_cuda: run.keeping.is_some(),
        manifests: Default::default(),
    };
    let mut trials = Trials::new(&run, Files::new(&run, owners, planned));
    let mut fixer = Fixer {
        run: &run,
        command,
        destination,
        say,
        survey,
        saved: Saved::default(),
        confirmed: 0,
        built: FxHashSet::default(),
        compiled: FxHashMap::default(),
        warnings: Vec::new(),
    };
    match fixer.rounds(&mut trials) {
        Ok(last) => fixer.finish(&trials, last),
        Err(error) => {
            // No build has shown that these do no harm.
            if trials.undo(Vec::from_iter(
                trials.kept().map(|it| it.0).filter(|&id| id >= fixer.confirmed),
            )) {
                fixer.save(&trials)?;
            }
            Err(error)
        }
    }
}

impl Fixer<'_> {
    /// Gives the last build that says something about the tree as it is.
    fn rounds(&mut self, trials: &mut Trials) -> Result<Option<Build>> {
        if self.command.is_empty() {
            self.survey.jobs.iter().for_each(|job| trials.add(job.clone(), false));
            trials.settle(&|it| self.stand_ins(it))?;
            return self.save(trials).map(|()| None);
        }
        let mut has_retried = false;
        for round in 1.. {
            let build = self.build(trials, round)?;
            self.compiled.extend(
                build
                    .jobs
                    .iter()
                    .map(|(job, _)| (job.source.clone(), trials.mends.len())),
            );
            for (job, is_refused) in &build.jobs {
                _ = if *is_refused {
                    self.built.remove(&job.source)
                } else {
                    self.built.insert(job.source.clone())
                };
            }
            // In a build that passes, any other source is a probe. One of the project's may have had its error ignored.
            let counts = |job: &Job| !self.is_done(&build, trials) || self.survey.sources.contains(&job.source);
            let refused = Vec::from_iter(build.jobs.iter().filter(|(job, is_refused)| *is_refused && counts(job)));
            let failing = FxHashSet::from_iter(refused.iter().map(|(job, _)| &job.source)).len();
            refused.into_iter().for_each(|(job, _)| trials.add(job.clone(), false));
            if failing > 0 {
                (self.say)(&format!("the HIP compiler refused {failing} of the sources; repairing"));
            }
            let mut has_changed = self.undo_for_host(trials, &build)
                | self.undo_unread_flags(trials, &build)
                | trials.settle(&|it| self.stand_ins(it))?;
            if !has_changed {
                self.add_guards(trials);
                has_changed = trials.settle(&|it| self.stand_ins(it))?;
            }
            // A parallel build may have linked a library before it had made it.
            let lacks_library = ["cannot find -l", "unable to find library"]
                .iter()
                .any(|it| build.output.contains(it));
            let may_have_raced = lacks_library
                && !build.has_passed
                && !build.jobs.is_empty()
                && !std::mem::replace(&mut has_retried, true);
            if !(has_changed || may_have_raced) || round == MAX_ROUNDS {
                self.confirmed = trials.mends.len();
                return Ok(Some(build));
            }
            self.save(trials)?;
        }
        Ok(None)
    }

    /// Whether a build has passed with the tree as it will be.
    fn is_done(&self, build: &Build, trials: &Trials) -> bool {
        build.has_passed && (self.destination != Destination::Plan || trials.kept().next().is_none())
    }

    fn build(&mut self, trials: &Trials, round: usize) -> Result<Build> {
        (self.say)(&format!("round {round}: building"));
        let tried = trials.mends.len();
        if self.destination == Destination::Disk || trials.kept().next().is_none() {
            return build::run(self.command, &[], self.run.progress)
                .inspect(|it| self.confirmed = if it.has_passed { tried } else { self.confirmed });
        }
        let overlay = trials.overlay(trials.files.compiled(), &self.stand_ins(trials)?)?;
        let mut flags = vec!["-ivfsoverlay".to_owned(), overlay.path().display().to_string()];
        if self.destination == Destination::Plan {
            flags.push("-fsyntax-only".to_owned());
        }
        let build = build::run(self.command, &flags, self.run.progress)?;
        // Only the sources that need a flag of their own still fail, so a second build gives it to just those.
        let own = FxHashSet::from_iter(trials.kept().filter_map(|(_, it)| Some(it.flag.as_ref()?.1.to_owned())));
        if own.is_empty() || build.has_passed || self.destination == Destination::Plan {
            return Ok(build);
        }
        flags.extend(own);
        build::run(self.command, &flags, self.run.progress)
    }

    /// Takes back the mends whose lines another compiler refuses, and says whether there were any.
    fn undo_for_host(&self, trials: &mut Trials, build: &Build) -> bool {
        let is_clangs = |source: &Path| {
            build
                .jobs
                .iter()
                .any(|(job, is_refused)| *is_refused && job.source == source)
        };
        let mut refusals = leftovers::printed(&build.output, &self.own_files());
        refusals.retain(|it| !it.way().any(|place| is_clangs(&place.path)));
        let places = Vec::from_iter(refusals.iter().map(|it| trials.files.anchor(&it.error.places[0])));
        let is_refused = |mend: &trials::Tried| mend.flag.is_none() && places.iter().any(|it| mend.holds(it));
        let is_on_disk = self.destination == Destination::Disk && !build.has_passed;
        is_on_disk && trials.undo(trials.kept().filter(|(_, it)| is_refused(it)).map(|it| it.0).collect())
    }

    /// Takes back the flags that the build has not given to their sources, and says whether there were any.
    fn undo_unread_flags(&mut self, trials: &mut Trials, build: &Build) -> bool {
        let mut unread = Vec::new();
        for (id, (source, flag)) in trials.kept().filter_map(|(id, it)| Some((id, it.flag.as_ref()?))) {
            let lacks = |(job, is_refused): &(Job, bool)| {
                *is_refused && job.source == *source && job.flags.iter().all(|it| it != flag)
            };
            if self.destination == Destination::Disk && build.jobs.iter().any(lacks) {
                let name = flags_file(source).file_name().unwrap_or_default().display().to_string();
                let message =
                    format!("it compiles with `{flag}`, but this build doesn't read {name}; give it that flag");
                self.warnings.push(Problem::new(source, message));
                unread.push(id);
            }
        }
        trials.undo(unread)
    }

    /// The build may leave out a source that reads a mended header.
    fn add_guards(&self, trials: &mut Trials) {
        let mut guards = Vec::new();
        for (id, mend) in trials.kept() {
            let readers = self.survey.readers(mend.paths());
            let is_behind = |job: &&Job| {
                readers.contains(&*job.source) && self.compiled.get(&job.source).is_none_or(|&count| id >= count)
            };
            guards.extend(self.survey.jobs.iter().filter(is_behind));
        }
        guards.into_iter().for_each(|job| trials.add(job.clone(), true));
    }

    /// The files of `hip_compat/` that the mends' new includes need.
    fn stand_ins(&self, trials: &Trials) -> Result<NewTexts> {
        if self.run.keeping.is_none() || trials.kept().all(|(_, it)| !it.adds_include) {
            return Ok(Vec::new());
        }
        let texts = trials
            .files
            .sources()
            .map(|(path, [_, new])| (path.to_owned(), new))
            .collect();
        let mut plan = steps::plan(
            &Request {
                texts,
                ..self.run.request.clone()
            },
            self.run.progress,
        )?;
        let headers = self.run.keeping.iter().map(|it| it.folder.join("include"));
        let headers = Vec::from_iter(headers);
        plan.changes
            .retain(|change| headers.iter().any(|it| change.path.starts_with(it)));
        Ok(self
            .saved
            .generated(&headers)
            .chain(overlay::planned_texts(&plan)?)
            .collect())
    }

    fn save(&mut self, trials: &Trials) -> Result<()> {
        match self.destination {
            Destination::Disk => self.saved.save(trials, self.stand_ins(trials)?, &self.survey),
            Destination::Plan | Destination::Compiler => Ok(()),
        }
    }

    fn own_files(&self) -> Vec<&Path> {
        self.survey.files.iter().map(PathBuf::as_path).collect()
    }

    fn finish(mut self, trials: &Trials, last: Option<Build>) -> Result<Fixed> {
        let run = self.run;
        let has_passed = match &last {
            // An object may be left from a mend that was then taken back.
            Some(build) => {
                self.is_done(build, trials) && !trials.refusals().any(|(source, _)| self.built.contains(source))
            }
            None => trials.refusals().next().is_none() && trials.problems.is_empty(),
        };
        let mut plan = Plan {
            root: run.root.clone(),
            errors: trials.problems.clone(),
            was_compiled: true,
            has_gpu_code: true,
            ..Plan::default()
        };
        // A build that only checked the syntax has nothing to link.
        let is_whole = self.destination != Destination::Plan || trials.kept().next().is_none();
        let output = last
            .as_ref()
            .filter(|it| is_whole && !it.has_passed)
            .map_or("", |it| &it.output);
        if !has_passed || trials.refusals().next().is_some() {
            let known = match self.destination {
                Destination::Compiler => Plan::default(),
                _ => steps::plan(
                    &Request {
                        only_findings: true,
                        ..run.request.clone()
                    },
                    run.progress,
                )?,
            };
            plan.findings = leftovers::list(run, trials, output, &self.own_files(), &known.findings)?;
            plan.findings.sort();
            plan.set_filtered_aside();
        }
        plan.warnings = std::mem::take(&mut self.warnings);
        if last.is_some() && self.compiled.is_empty() && self.destination != Destination::Compiler {
            plan.warnings
                .push(Problem::new(Path::new(&self.command[0]), NOTHING_COMPILED));
        }
        let outside = trials
            .refusals()
            .map(|it| it.0)
            .find(|it| trials.files.owners.of(it).is_none() && !it.starts_with(&run.root));
        plan.warnings.extend(outside.map(|it| {
            Problem::new(
                it,
                "it is outside the project, so it is not repaired; run `fix` in its project",
            )
        }));
        if self.destination == Destination::Plan {
            plan.changes = self.saved.changes(trials, self.stand_ins(trials)?);
            plan.changes
                .retain(|it| trials.files.owners.source_of(&it.path).is_none());
        }
        plan.errors.sort();
        plan.errors.dedup();
        let source = |path: &Path| trials.files.owners.of(path).map_or(path.to_owned(), |it| it.source);
        let mut repairs = Vec::from_iter(trials.kept().map(|(_, it)| (source(&it.place.path), it.repair)));
        repairs.sort();
        let changed = self
            .saved
            .changed()
            .filter(|it| trials.files.owners.source_of(it).is_none())
            .count();
        plan.files = self.survey.files;
        Ok(Fixed {
            plan,
            has_passed,
            repairs,
            changed,
            output: output.to_owned(),
        })
    }
}
