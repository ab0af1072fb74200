//! Compares `hip_compat/` with what the project asks of it, and keeps a port's edits to the paths given.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use bstr::ByteSlice;

use super::fence;
use crate::project::changes::{Change, Content, Origin, Plan, Problem};
use crate::project::discover::ignores;
use crate::project::discover::walk::Walk;
use crate::project::paths;
use crate::project::records::manifest::{Entry, Hash, Manifest};
use crate::project::run::state::{Keeping, Run};
use crate::project::write::identity;
use crate::stand_in::{self, Files, SIGN, Standing};

/// Drops the edits and findings outside the paths given.
pub fn narrow(keeping: &Keeping, run: &Run, plan: &mut Plan) {
    plan.findings.retain(|finding| keeping.is_given(&finding.path));
    plan.filtered.retain(|finding| keeping.is_given(&finding.path));
    plan.skipped.retain(|path| keeping.is_given(path));
    let left: Vec<_> = plan
        .changes
        .extract_if(.., |change| !keeping.is_given(&change.path))
        .collect();
    if let Some(first) = left.first().filter(|_| !run.request.only_findings) {
        let others = if left.len() > 1 {
            format!(" (as do {} more)", left.len() - 1)
        } else {
            String::new()
        };
        let message = format!("it needs an edit for AMD{others}, and is not among the paths given");
        plan.warnings.push(Problem::new(&first.path, message));
    }
}

pub fn plan(keeping: &Keeping, run: &Run, files: &Files, plan: &mut Plan) -> Result<()> {
    let folder = &keeping.folder;
    if fs::read(folder.join(SIGN)).is_ok_and(|bytes| stand_in::standing(&bytes) == Standing::Newer) {
        bail!(
            "a later version of hipify-ts generated {}; nothing was written, so use that version",
            folder.display()
        );
    }
    for (name, bytes) in &files.0 {
        let path = folder.join(name);
        fence::check_path(run, &path)?;
        compare(run, &path, bytes, name.starts_with("bin/"), plan)
            .with_context(|| format!("cannot use {}", path.display()))?;
    }
    let is_wanted = |path: &Path| {
        files
            .0
            .contains_key(&*paths::slashed(&paths::relative(path, folder)).to_str_lossy())
    };
    remove_unwanted(folder, is_wanted, plan);
    if let Some(tracked) = run.request.is_hook.then(|| ignores::tracked(&run.root)).flatten() {
        let all = files.0.keys().map(|name| folder.join(name));
        plan.untracked = all.filter(|path| !tracked.contains(path)).collect();
    }
    Ok(())
}

/// Plans the removal of the generated files in a folder.
pub fn remove_unwanted(folder: &Path, is_wanted: impl Fn(&Path) -> bool, plan: &mut Plan) {
    let mut present = Walk::new(folder, None, |_| false).files;
    present.sort();
    for path in present.into_iter().filter(|path| !is_wanted(path)) {
        if let Some(bytes) = fs::read(&path)
            .ok()
            .filter(|bytes| stand_in::standing(bytes) == Standing::Generated)
        {
            plan.changes
                .push(change(&path, Content::Removed, Some(Hash::of(&bytes))));
        }
    }
}

/// One of the files that the build of a one-way port needs.
pub fn plan_module(run: &Run, path: &Path, plan: &mut Plan, new: &mut Manifest) -> Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let bytes = stand_in::one_way_file(&name);
    // A module that is copied or moved with its tree stays as it is.
    if plan.changes.iter().any(|change| change.path == path)
        || new.entries.get(path).is_some_and(|it| it.source.is_some())
    {
        return Ok(());
    }
    if plan.is_output(path) {
        fence::check_path(run, path)?;
        let entry = Entry {
            project: None,
            source: None,
            hash: Hash::of(&bytes),
            previous: None,
        };
        new.entries.insert(path.to_owned(), entry);
    }
    let is_kept = |old: Vec<u8>| {
        stand_in::standing(&old) == Standing::Newer || name != stand_in::COMPILER && old.replace("\r", "") == bytes
    };
    if fs::read(path).is_ok_and(is_kept) {
        return Ok(());
    }
    compare(run, path, &bytes, name == stand_in::COMPILER, plan)
        .with_context(|| format!("cannot use {}", path.display()))
}

fn compare(run: &Run, path: &Path, bytes: &[u8], is_program: bool, plan: &mut Plan) -> Result<()> {
    let before = Hash::at(path)?;
    let old = before
        .filter(|_| !path.is_symlink())
        .map(|_| fs::read(path))
        .transpose()?;
    if old.as_deref() == Some(bytes) && (!is_program || identity::is_executable(path)) {
        plan.skipped.push(path.to_owned());
    } else if before.is_some()
        && !run.request.force
        && old.is_none_or(|old| stand_in::standing(&old) == Standing::Users)
    {
        plan.blocked.push(Problem::new(
            path,
            "hipify-ts did not generate it; move it, or pass --force",
        ));
    } else {
        plan.changes.push(change(
            path,
            Content::Generated {
                bytes: bytes.to_vec(),
                is_program,
            },
            before,
        ));
    }
    Ok(())
}

fn change(path: &Path, content: Content, before: Option<Hash>) -> Change {
    Change {
        path: path.to_owned(),
        origin: Origin::Itself,
        content,
        before,
        is_compiled: false,
    }
}
