//! Compares each result with what is on disk, and refuses a plan that would lose something.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use rayon::prelude::*;

use super::fence;
use super::generated;
use super::header_changes;
use super::stale;
use crate::names::compat::Parts;
use crate::project::changes::{Change, Content, Located, Origin, Plan, Problem};
use crate::project::discover::found::Found;
use crate::project::includes::graph::Graph;
use crate::project::paths;
use crate::project::records::manifest::{Entry, Hash, Manifest};
use crate::project::run::output::Output;
use crate::project::run::state::Run;
use crate::source::Binary;
use crate::translate::origins;

const EDITED: &str =
    "it was edited after it was generated; move the edit to its source, then delete it or pass --force";

pub struct Planner<'a> {
    run: &'a Run<'a>,
    old: Manifest,
    outputs: Vec<Output>,
    headers: BTreeMap<PathBuf, Parts>,
    modules: BTreeSet<PathBuf>,
    findings: Vec<Located>,
    has_gpu_code: bool,
}

/// The hashes of a result and of what is at its path.
struct Compared {
    source: Hash,
    new: Hash,
    on_disk: Option<Hash>,
}

impl<'a> Planner<'a> {
    pub fn new(run: &'a Run<'a>) -> Result<Self> {
        let has_manifest = run.generates() && run.request.stdin.is_none();
        let old = if has_manifest {
            Manifest::read(run.output.as_ref().unwrap_or(&run.root), &run.root)?
        } else {
            Manifest::default()
        };
        Ok(Self {
            run,
            old,
            outputs: Vec::new(),
            headers: BTreeMap::new(),
            modules: BTreeSet::new(),
            findings: Vec::new(),
            has_gpu_code: false,
        })
    }

    pub fn manifest(&self) -> &Manifest {
        &self.old
    }

    pub fn add(&mut self, outputs: Vec<Output>) {
        self.outputs.extend(outputs);
    }

    /// For files that the run doesn't port.
    pub fn add_findings(&mut self, findings: Vec<Located>) {
        self.findings.extend(findings);
    }

    pub fn note_reading(&mut self, graph: &Graph) {
        let mut given = graph.units.iter().filter(|unit| unit.is_given).map(|unit| &unit.facts);
        self.has_gpu_code =
            given.any(|facts| facts.is_cuda() || facts.is_hip() || facts.is_of_interest || facts.has_hip_names());
    }

    pub fn add_compat_headers(&mut self, headers: BTreeMap<PathBuf, Parts>) {
        self.headers = headers;
    }

    pub fn add_modules(&mut self, modules: BTreeSet<PathBuf>) {
        self.modules = modules;
    }

    pub fn finish(mut self, found: Found, pending: Option<Change>) -> Result<Plan> {
        let run = self.run;
        let mut plan = Plan {
            left_out: found.left_out(run),
            disabled: run.options.disabled.clone(),
            has_gpu_code: self.has_gpu_code,
            errors: found.errors,
            warnings: found.warnings,
            notes: found.notes,
            findings: std::mem::take(&mut self.findings),
            hidden: found.hidden.len(),
            root: run.root.clone(),
            given: run
                .request
                .paths
                .iter()
                .map(|path| crate::project::paths::real(path))
                .collect(),
            output: run.output.clone(),
            profile: run.settings.profile.unwrap_or_default(),
            backs_up: run.settings.backup == Some(true),
            ..Plan::default()
        };
        let mut outputs = std::mem::take(&mut self.outputs);
        outputs.sort_by(|a, b| {
            (a.path.as_os_str(), a.source.as_os_str()).cmp(&(b.path.as_os_str(), b.source.as_os_str()))
        });
        for output in &mut outputs {
            plan.files.extend(output.source_hash.map(|_| output.source.clone()));
            plan.findings.append(&mut output.findings);
            output
                .counts
                .iter()
                .for_each(|(&topic, count)| *plan.counts.entry(topic).or_default() += count);
            let problem = |error: &anyhow::Error| Problem::new(&output.source, format!("{error:#}"));
            plan.warnings
                .extend(output.error.take_if(|error| error.is::<Binary>()).as_ref().map(problem));
            plan.errors.extend(output.error.as_ref().map(problem));
        }
        let moves_files = !run.generates() && outputs.iter().any(|output| output.path != output.source);
        if let Some(first) = plan.errors.first().filter(|_| moves_files) {
            bail!(
                "{}: {}\nnothing was renamed or written, since that file's includes could not follow",
                first.path.display(),
                first.message
            );
        }
        outputs.retain(|output| output.error.is_none());
        fence::check(run, &outputs)?;

        // What an interrupted run made of a source stands: it saw the tree whole.
        for output in outputs
            .iter_mut()
            .filter(|output| run.journal.source_of(&output.path) == Some(&output.source))
        {
            if !matches!(output.content, Content::Link(_)) {
                let bytes = fs::read(&output.path).with_context(|| format!("cannot read {}", output.path.display()))?;
                output.content = Content::Bytes(bytes);
            }
        }
        plan.journal = run.journal.path.clone();

        let mut new = self.old.clone();
        let compared: Vec<_> = outputs.par_iter().map(|output| self.compare(output)).collect();
        check_collisions(run, &outputs, &compared)?;
        let produced: BTreeMap<_, _> = outputs
            .iter()
            .map(|output| (output.source.clone(), output.path.clone()))
            .filter(|_| run.generates())
            .collect();
        let is_same_project = stale::is_same_project(run, &self.old, &outputs);
        for (output, compared) in outputs.into_iter().zip(compared) {
            match compared {
                Ok(compared) => self.decide(output, compared, &mut plan, &mut new)?,
                Err(error) => plan.errors.push(Problem::new(&output.source, format!("{error:#}"))),
            }
        }
        for (path, parts) in &self.headers {
            header_changes::plan(run, &self.old, path, parts, &mut plan, &mut new)?;
        }
        for path in self.modules.iter().filter(|_| !run.request.only_findings) {
            generated::plan_module(run, path, &mut plan, &mut new)?;
        }
        stale::remove(run, &self.old, &produced, is_same_project, &mut plan, &mut new);
        if new != self.old && !run.request.only_findings && run.request.stdin.is_none() {
            plan.manifests = Some((self.old, new));
        }
        if let Some(change) = pending {
            let message =
                "it records what the rest of this port needs, and goes with the last file; commit it with the sources";
            plan.notes
                .extend(change.before.is_none().then(|| Problem::new(&change.path, message)));
            plan.changes.push(change);
        }
        plan.changes.sort_by(|a, b| a.path.cmp(&b.path));
        plan.ends_cuda = !run.generates() && !run.options.keeps_cuda && plan.translation().is_some();
        plan.set_filtered_aside();
        plan.findings.sort();
        plan.errors.sort();
        plan.warnings.sort();
        plan.notes.sort();
        Ok(plan)
    }

    fn compare(&self, output: &Output) -> Result<Compared> {
        let source = match (output.source_hash, &output.content) {
            (Some(hash), _) => hash,
            (None, Content::Link(_)) => Hash::at(&output.source)?.context("it is gone")?,
            (None, _) => Hash::of_file(&output.source).context("cannot read it")?,
        };
        let new = output.content.hash().unwrap_or(source);
        let on_disk = match output.path == output.source {
            true => Some(source),
            false => Hash::at(&output.path).with_context(|| format!("cannot use {}", output.path.display()))?,
        };
        Ok(Compared { source, new, on_disk })
    }

    fn decide(&self, output: Output, compared: Compared, plan: &mut Plan, new: &mut Manifest) -> Result<()> {
        let run = self.run;
        let Output {
            source,
            path,
            content,
            is_compiled,
            ..
        } = output;
        let origin = match run.generates() {
            _ if path == source => Origin::Itself,
            true => Origin::GeneratedFrom(source.clone()),
            false => Origin::MovedFrom(source.clone(), compared.source),
        };
        let is_current = compared.on_disk == Some(compared.new);
        let is_ours = self
            .old
            .entries
            .get(&path)
            .is_none_or(|entry| entry.source.as_ref() == Some(&source));
        if let Some(project) = self
            .old
            .stranger(&path)
            .filter(|_| !is_ours && compared.on_disk.is_some())
        {
            if is_current {
                plan.skipped.push(path);
                return Ok(());
            } else if !run.request.force {
                let project = project.display();
                let message =
                    format!("it was generated from {project}; choose another output directory, or pass --force");
                plan.blocked.push(Problem::new(&path, message));
                return Ok(());
            }
        }
        if let Some(on_disk) = compared
            .on_disk
            .filter(|_| !is_current && origin != Origin::Itself && !run.request.force)
        {
            let is_generated = self.old.vouches_for(&path, on_disk)
                || run.options.policy.writes_copies
                    && fs::read(&path).is_ok_and(|it| origins::is_from_torch(&it) || origins::is_as_sealed(&it));
            if !is_generated && self.old.has_output(&path) {
                plan.blocked.push(Problem::new(&path, EDITED));
                return Ok(());
            } else if !is_generated {
                bail!(
                    "{} would overwrite {}, which hipify-ts did not generate; nothing was written",
                    source.display(),
                    path.display()
                );
            }
        }
        if let Origin::GeneratedFrom(source) = &origin {
            let project = run.output.as_ref().map(|_| run.root.clone());
            let entry = Entry {
                project,
                source: Some(source.clone()),
                hash: compared.new,
                previous: None,
            };
            new.entries.insert(path.clone(), entry);
        }
        if is_current && !matches!(origin, Origin::MovedFrom(..)) {
            plan.skipped.push(path);
        } else {
            plan.changes.push(Change {
                path,
                origin,
                content,
                before: compared.on_disk,
                is_compiled,
            });
        }
        Ok(())
    }
}

/// The outputs are sorted by path. A file may give way to its own finished copy.
fn check_collisions(run: &Run, outputs: &[Output], compared: &[Result<Compared>]) -> Result<()> {
    for (pair, hashes) in outputs
        .windows(2)
        .zip(compared.windows(2))
        .filter(|(pair, _)| pair[0].path.as_os_str() == pair[1].path.as_os_str())
    {
        let is_leftover = !run.generates() && pair.iter().any(|output| output.source == output.path);
        if !is_leftover || !matches!(hashes, [Ok(one), Ok(other)] if one.new == other.new) {
            let shown = |path: &Path| paths::relative(path, &run.root).display().to_string();
            bail!(
                "{} and {} would both become {}; nothing was written",
                shown(&pair[0].source),
                shown(&pair[1].source),
                shown(&pair[0].path)
            );
        }
    }
    Ok(())
}
