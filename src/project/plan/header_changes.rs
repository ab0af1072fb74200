//! Plans what is written to a `hipify_compat.h`: the parts that it gains, and this version's text for those it has.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::fence;
use crate::names::compat::Parts;
use crate::names::compat_text;
use crate::project::changes::{Change, Content, Origin, Plan, Problem};
use crate::project::paths;
use crate::project::records::manifest::{Entry, Hash, Manifest};
use crate::project::run::state::Run;

pub fn plan(run: &Run, old: &Manifest, path: &Path, parts: &Parts, plan: &mut Plan, new: &mut Manifest) -> Result<()> {
    if plan.blocked.iter().any(|problem| problem.path == path) {
        return Ok(());
    }
    // A header that is itself moved or copied starts from its source.
    let carried = plan
        .changes
        .iter()
        .position(|change| change.path == path)
        .map(|index| plan.changes.remove(index));
    let capability = run.settings.capability.map(|it| it.0);
    let existing = fs::read(carried.as_ref().map_or(path, Change::source)).ok();
    let bytes = compat_text::assemble(existing.as_deref(), parts, capability)
        .with_context(|| format!("cannot add to {}", path.display()))?;
    let is_output = plan.is_output(path);
    // Among the sources, a symlink stays one, and the header that it leads to is written.
    let path = &if is_output || carried.is_some() {
        path.to_owned()
    } else {
        paths::real(path)
    };
    let before = Hash::at(path).with_context(|| format!("cannot read {}", path.display()))?;
    let is_current = before == Some(Hash::of(&bytes));
    let loses_text = carried.is_none() && existing.as_deref().is_some_and(|text| !compat_text::is_current(text));

    if is_output {
        fence::check_path(run, path)?;
        let is_edited = before.is_some_and(|hash| !old.vouches_for(path, hash)) && (loses_text || path.is_symlink());
        if is_edited && !run.request.force {
            let message = "it was edited after it was generated; move the edit to a header of yours, then pass --force";
            plan.blocked.push(Problem::new(path, message));
            return Ok(());
        }
        let (project, source) = new
            .entries
            .remove(path)
            .map(|entry| (entry.project, entry.source))
            .unwrap_or_default();
        new.entries.insert(
            path.clone(),
            Entry {
                project,
                source,
                hash: Hash::of(&bytes),
                previous: None,
            },
        );
    } else if run.output.is_some() && !is_current && !is_named(run, path) {
        let message = "it is outside the output directory, so it is not brought up to date; name it with --compat-header to allow that";
        let lacks_parts = compat_text::assemble(existing.as_deref(), &Parts::new(), capability)? != bytes;
        (if lacks_parts {
            &mut plan.errors
        } else {
            &mut plan.warnings
        })
        .push(Problem::new(path, message));
        return Ok(());
    } else if loses_text && run.request.only_findings {
        plan.warnings.push(Problem::new(
            path,
            "it is outdated or was edited; `rewrite` brings it up to date",
        ));
    } else if loses_text {
        plan.notes.push(Problem::new(
            path,
            "it is outdated or was edited, and this version's text takes its place",
        ));
    }
    let origin = carried.map_or(Origin::Itself, |change| change.origin);
    if !is_current || matches!(origin, Origin::MovedFrom(..)) {
        let content = Content::Compat(bytes, parts.clone());
        plan.changes.push(Change {
            path: path.clone(),
            origin,
            content,
            before,
            is_compiled: false,
        });
    }
    Ok(())
}

/// Whether the settings put the header here.
fn is_named(run: &Run, path: &Path) -> bool {
    run.settings
        .compat_header
        .as_deref()
        .map(paths::real)
        .is_some_and(|named| named == path || named == paths::folder_of(path))
}
