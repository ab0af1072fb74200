//! Keeps in `hip_compat/` what the files that a run could not read may need: those outside a sparse checkout, those of
//! a submodule that is not there, and those that failed.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use bstr::ByteSlice;
use rustc_hash::FxHashSet;

use crate::project::changes::{Change, Content, Plan, Problem};
use crate::project::discover::ignores;
use crate::project::discover::walk::Walk;
use crate::project::kind::Kind;
use crate::project::paths;
use crate::project::run::keeping::is_generated_folder;
use crate::project::run::state::{Keeping, Run};
use crate::stand_in::{self, Demand, Standing};

/// One such file or submodule, if there is a generated folder already.
pub fn find(run: &Run, keeping: &Keeping, plan: &Plan) -> Result<Option<PathBuf>> {
    let (generated, absent): (Vec<_>, Vec<_>) =
        not_checked_out(run, &run.root).partition(|path| path.starts_with(&keeping.folder));
    ensure!(
        generated.is_empty(),
        "{} is outside the sparse checkout, so it can't be brought up to date; add it with `git sparse-checkout add`",
        keeping.folder.display()
    );
    let failed = plan.errors.first().map(|problem| problem.path.clone());
    Ok(failed
        .or(absent.into_iter().next())
        .filter(|_| is_generated_folder(&keeping.folder)))
}

/// The sources, build files and submodules below a folder that git has and the disk doesn't.
pub fn not_checked_out(run: &Run, folder: &Path) -> impl Iterator<Item = PathBuf> {
    let may_have_cuda = |path: &PathBuf| path.is_dir() && !run.is_excluded(path) || Kind::of(run, path).is_ported();
    ignores::not_checked_out(folder).into_iter().filter(may_have_cuda)
}

/// Adds what the folder's headers supply now.
pub fn carry_over(folder: &Path, demand: &mut Demand) {
    let include = folder.join("include");
    for path in Walk::new(&include, None, |_| false).files {
        if let Some(bytes) = fs::read(&path)
            .ok()
            .filter(|it| stand_in::standing(it) == Standing::Generated)
        {
            let name = paths::slashed(&paths::relative(&path, &include));
            demand.add_supplied(&name.to_str_lossy(), &bytes.to_str_lossy());
        }
    }
}

/// Drops each change to the folder that only takes something away. One that also adds something is an error.
pub fn hold_back(unread: &Path, plan: &mut Plan) {
    let (changes, mut mixed) = (std::mem::take(&mut plan.changes), None);
    for change in changes {
        match plan.is_generated(&change.path).then(|| compare(&change)) {
            Some((true, false)) => plan.skipped.push(change.path),
            Some((true, true)) => {
                mixed.get_or_insert(change.path);
            }
            _ => plan.changes.push(change),
        }
    }
    if let Some(path) = mixed {
        let message = format!(
            "it was not brought up to date, since it would lose what {} may need; check that out or mend it, and run again",
            paths::relative(unread, &plan.root).display()
        );
        plan.changes.retain(|change| {
            !plan
                .generated
                .as_ref()
                .is_some_and(|folder| change.path.starts_with(folder))
        });
        plan.errors.push(Problem::new(&path, message));
    }
}

/// Whether a change loses some line, and whether it gains one.
fn compare(change: &Change) -> (bool, bool) {
    let Content::Generated { bytes: new, .. } = &change.content else {
        return (true, false);
    };
    let old = fs::read(&change.path).unwrap_or_default();
    let [old, new] = [&old, new].map(|text| FxHashSet::from_iter(text.lines()));
    (!old.is_subset(&new), !new.is_subset(&old))
}
