//! Compares each result with what is on disk, and refuses a plan that would lose something.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use rayon::prelude::*;

use super::discover::Found;
use super::manifest::{Entry, Hash, Manifest};
use super::plan::Output;
use super::{Change, Content, Origin, Plan, Problem, Run, graph, paths};
use crate::names::compat::{self, Parts};
use crate::source::Binary;

pub struct Planner<'a> {
    run: &'a Run<'a>,
    old: Manifest,
    outputs: Vec<Output>,
    headers: BTreeMap<PathBuf, Parts>,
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
        Ok(Self { run, old, outputs: Vec::new(), headers: BTreeMap::new() })
    }

    pub fn manifest(&self) -> &Manifest {
        &self.old
    }

    pub fn add(&mut self, outputs: Vec<Output>) {
        self.outputs.extend(outputs);
    }

    pub fn add_compat_headers(&mut self, headers: BTreeMap<PathBuf, Parts>) {
        self.headers = headers;
    }

    pub fn finish(mut self, found: Found) -> Result<Plan> {
        let run = self.run;
        let mut plan = Plan {
            errors: found.errors,
            warnings: found.warnings,
            notes: found.notes,
            hidden: found.hidden.len(),
            root: run.root.clone(),
            output: run.output.clone(),
            backs_up: run.settings.backup == Some(true),
            ..Plan::default()
        };
        let mut outputs = std::mem::take(&mut self.outputs);
        outputs.sort_by(|a, b| {
            (a.path.as_os_str(), a.source.as_os_str()).cmp(&(b.path.as_os_str(), b.source.as_os_str()))
        });
        for output in &mut outputs {
            plan.files += usize::from(output.source_hash.is_some());
            plan.findings.append(&mut output.findings);
            output.counts.iter().for_each(|(&topic, count)| *plan.counts.entry(topic).or_default() += count);
            let problem = |error: &anyhow::Error| Problem::new(&output.source, format!("{error:#}"));
            plan.warnings.extend(output.error.take_if(|error| error.is::<Binary>()).as_ref().map(problem));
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

        // What an interrupted run made of a source stands: it saw the tree whole.
        for output in outputs.iter_mut().filter(|output| run.journal.source_of(&output.path) == Some(&output.source)) {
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
        for (output, compared) in outputs.into_iter().zip(compared) {
            match compared {
                Ok(compared) => self.decide(output, compared, &mut plan, &mut new)?,
                Err(error) => plan.errors.push(Problem::new(&output.source, format!("{error:#}"))),
            }
        }
        self.plan_headers(&mut plan, &mut new)?;
        self.remove_stale(&produced, &mut plan, &mut new);
        if new != self.old && !run.request.only_findings && run.request.stdin.is_none() {
            plan.manifests = Some((self.old, new));
        }
        plan.changes.sort_by(|a, b| a.path.cmp(&b.path));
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
        let Output { source, path, content, is_compiled, .. } = output;
        let origin = match run.generates() {
            _ if path == source => Origin::Itself,
            true => Origin::GeneratedFrom(source.clone()),
            false => Origin::MovedFrom(source.clone(), compared.source),
        };
        let is_current = compared.on_disk == Some(compared.new);
        if let Some(on_disk) =
            compared.on_disk.filter(|_| !is_current && origin != Origin::Itself && !run.request.force)
        {
            let is_generated = self.old.vouches_for(&path, on_disk)
                || run.options.torch.is_some() && fs::read(&path).is_ok_and(|bytes| graph::is_torch_output(&bytes));
            if !is_generated && self.old.has_output(&path) {
                plan.blocked.push(Problem::new(
                    &path,
                    "it was edited after it was generated; move the edit to its source, then delete it or pass --force",
                ));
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
            new.entries
                .insert(path.clone(), Entry { source: Some(source.clone()), hash: compared.new, previous: None });
        }
        if is_current && !matches!(origin, Origin::MovedFrom(..)) {
            plan.skipped.push(path);
        } else {
            plan.changes.push(Change { path, origin, content, before: compared.on_disk, is_compiled });
        }
        Ok(())
    }

    fn plan_headers(&self, plan: &mut Plan, new: &mut Manifest) -> Result<()> {
        for (path, parts) in &self.headers {
            // A header that is itself moved or copied starts from its source.
            let carried =
                plan.changes.iter().position(|change| change.path == *path).map(|index| plan.changes.remove(index));
            let existing = fs::read(carried.as_ref().map_or(path.as_path(), Change::source)).ok();
            let bytes = compat::assemble(existing.as_deref(), parts)
                .with_context(|| format!("cannot add to {}", path.display()))?;
            let before = Hash::at(path).with_context(|| format!("cannot read {}", path.display()))?;
            if self.run.output.as_ref().is_some_and(|output| path.starts_with(output)) {
                let source = new.entries.get(path).and_then(|entry| entry.source.clone());
                new.entries.insert(path.clone(), Entry { source, hash: Hash::of(&bytes), previous: None });
            }
            let origin = carried.map_or(Origin::Itself, |change| change.origin);
            if before != Some(Hash::of(&bytes)) || matches!(origin, Origin::MovedFrom(..)) {
                plan.changes.push(Change {
                    path: path.clone(),
                    origin,
                    content: Content::Compat(bytes, parts.clone()),
                    before,
                    is_compiled: false,
                });
            }
        }
        Ok(())
    }

    /// Outputs go when their source does, or takes another name, unless someone edited them.
    fn remove_stale(&self, produced: &BTreeMap<PathBuf, PathBuf>, plan: &mut Plan, new: &mut Manifest) {
        for (output, entry) in &self.old.entries {
            let Some(source) = &entry.source else { continue };
            let is_stale =
                produced.get(source).map_or_else(|| fs::symlink_metadata(source).is_err(), |now| now != output);
            if !is_stale || new.entries.get(output).is_some_and(|now| now.source != entry.source) {
                continue;
            }
            new.entries.remove(output);
            match Hash::at(output) {
                Ok(Some(hash)) if self.old.vouches_for(output, hash) => {
                    plan.changes.push(Change {
                        path: output.clone(),
                        origin: Origin::Itself,
                        content: Content::Removed,
                        before: Some(hash),
                        is_compiled: false,
                    });
                }
                Ok(None) => {}
                _ => plan.warnings.push(Problem::new(output, "its source is gone, but it was edited, so it stays")),
            }
        }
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
