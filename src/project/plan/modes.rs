//! Keeps a tree in one mode. A one-way port of a tree that builds for both vendors is refused, or else ends that whole.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use rustc_hash::FxHashSet;

use super::{generated, unread};
use crate::buildfiles::{BuildFile, TOPS};
use crate::project::changes::Plan;
use crate::project::discover::found::Found;
use crate::project::kind::Kind;
use crate::project::paths;
use crate::project::run::keeping::{ported_above, switch_in};
use crate::project::run::reading;
use crate::project::run::state::Run;

/// The generated folders that a one-way port leaves with no use. Fails if the port would end an NVIDIA build unasked,
/// or port a kept tree's sources without its build.
pub fn check_one_way(run: &Run, found: &Found) -> Result<Vec<PathBuf>> {
    if run.keeping.is_some() || run.generates() || run.request.only_findings || run.request.stdin.is_some() {
        return Ok(Vec::new());
    }
    let roots = kept_roots(run, found);
    if let Some(root) = roots.first().filter(|_| run.settings.keep_cuda.is_none()) {
        bail!(
            "{} builds for both vendors, and a one-way port would end that; pass --keep-cuda or set `keep-cuda = true` \
             in hipify.toml, or pass --no-keep-cuda to port it one way",
            root.display()
        );
    }
    if let Some(root) = roots.iter().find(|root| !run.is_under_given(root)) {
        bail!(
            "{0} builds for both vendors, so its sources and its build must be ported together; give all of {0}",
            root.display()
        );
    }
    for root in &roots {
        let tops = TOPS.map(|name| root.join(name));
        let excluded = tops
            .into_iter()
            .find(|path| run.is_excluded(path) && has_switch(run, path));
        if let Some(path) = excluded.or_else(|| unread::not_checked_out(run, root).next()) {
            bail!(
                "{} builds for both vendors, so all of it must be ported together, and {} is excluded or not checked out",
                root.display(),
                path.display()
            );
        }
    }
    Ok(found
        .stand_ins
        .iter()
        .filter(|folder| run.is_under_given(folder))
        .cloned()
        .collect())
}

/// Plans the removal of generated folders, unless the run leaves some files as they are.
pub fn remove_stand_ins(folders: &[PathBuf], run: &Run, plan: &mut Plan) {
    if plan.errors.is_empty() && run.settings.build_files != Some(false) {
        folders
            .iter()
            .for_each(|folder| generated::remove_unwanted(folder, |_| false, plan));
    }
}

/// The tops of the trees that build for both vendors, and that hold a file which the run ports.
fn kept_roots(run: &Run, found: &Found) -> BTreeSet<PathBuf> {
    let ported = found.given().filter(|file| file.kind.is_ported());
    let folders: FxHashSet<_> = ported.flat_map(|file| file.path.ancestors().skip(1)).collect();
    let repository = paths::git_root(run.project());
    let is_inside = |folder: &&&Path| repository.is_none_or(|top| folder.starts_with(top));
    let above = folders
        .iter()
        .filter(|folder| !run.is_under_given(folder))
        .filter(is_inside);
    let tops = above.flat_map(|folder| TOPS.map(|name| folder.join(name)));
    let builds = found.files.iter().filter(|file| matches!(file.kind, Kind::Build(_)));
    let builds = builds
        .map(|file| file.path.clone())
        .filter(|path| folders.contains(paths::folder_of(path)));
    let switched = builds
        .chain(tops)
        .filter(|path| has_switch(run, path))
        .map(|path| paths::folder_of(&path).to_owned());

    // A generated folder may lie anywhere in its tree, whose top is then the nearest folder with sources below it.
    let has_sources = |folder: &&Path| {
        found
            .files
            .iter()
            .any(|file| file.kind.is_ported() && file.path.starts_with(folder))
    };
    let served = found
        .stand_ins
        .iter()
        .filter_map(|folder| folder.ancestors().skip(1).find(has_sources));
    let common = paths::folder_holding(&run.paths);
    let served = served
        .filter(|top| folders.contains(top))
        .chain(common.as_deref().and_then(ported_above));
    switched.chain(served.map(Path::to_owned)).collect()
}

fn has_switch(run: &Run, path: &Path) -> bool {
    let read = BuildFile::of(path).zip(reading::read_source(run, path).ok());
    read.is_some_and(|(kind, source)| switch_in(path, kind, &source).is_some())
}
