//! Holds the names that something outside the run's reach depends on: a repository, a package, a file that stays.

use std::path::Path;

use super::{Index, Moves, shown};
use crate::buildfiles::BuildFile;
use crate::project::discover::found::Found;
use crate::project::includes::graph::Graph;
use crate::project::kind::Kind;
use crate::project::paths;
use crate::project::run::state::Run;

pub fn hold(moves: &mut Moves, run: &Run, found: &Found, graph: &Graph, index: &Index) {
    let mut keep_all = |folder: &Path, what: &str| {
        let entries = folder.ancestors().chain(index.under(folder).iter().copied());
        moves.keep_names(entries, || format!("{} is {what}", shown(run, folder)));
    };
    let (entered, nested): (Vec<_>, Vec<_>) = found
        .repositories
        .iter()
        .partition(|top| run.paths.iter().any(|given| given.starts_with(top)));
    nested
        .into_iter()
        .for_each(|top| keep_all(top, "a repository of its own"));
    for marker in index.named(b"__init__.py") {
        keep_all(paths::folder_of(marker), "a Python package");
    }
    moves.keep_paths(entered.into_iter().map(|top| top.as_path()), || {
        "it is or holds a repository".to_owned()
    });
    for file in &found.files {
        let reason = |what: &'static str| move || format!("{} {what}", shown(run, &file.path));
        if BuildFile::of(&file.path) == Some(BuildFile::Bazel) {
            moves.keep_paths(
                [paths::folder_of(&file.path)],
                reason("makes a Bazel package, which labels name"),
            );
        } else if file.is_given && !file.kind.is_ported() && run.is_excluded(&file.path) {
            moves.keep_paths([file.path.as_path()], reason("is excluded"));
        } else if file.kind == Kind::Symlink && !file.is_given && run.output.is_none() {
            let target = dunce::canonicalize(&file.path).ok();
            moves.keep_paths(
                target.as_deref(),
                reason("is a symlink to it that is not among the paths given"),
            );
        }
    }
    if run.output.is_none() {
        // An interrupted run leaves empty folders of its own.
        let empty = found.empty_folders.iter().filter(|_| !run.journal.is_open());
        for left in found.passed_over.iter().chain(empty) {
            moves.keep_paths([left.as_path()], || {
                format!("{} is ignored or empty, and would be left behind", shown(run, left))
            });
        }
    }
    hold_includes(moves, run, graph);
}

/// A file keeps its path if an include of it can't be edited.
fn hold_includes(moves: &mut Moves, run: &Run, graph: &Graph) {
    for unit in &graph.units {
        let is_edited = unit.is_given || unit.is_target && run.output.is_some();
        let links = unit.facts.includes.iter().zip(&unit.links);
        let fixed = links.filter(|(include, _)| !is_edited || unit.is_skipped || include.is_fixed);
        let included = fixed.filter_map(|(_, link)| Some(link.as_ref()?.path.as_path()));
        moves.keep_paths(included, || {
            format!("{} includes it, and is not edited there", shown(run, &unit.path))
        });
    }
}
