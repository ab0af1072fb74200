//! Carries along the files that are neither source nor build file: copies, moves and symlinks.

use std::fs;
use std::path::{Path, PathBuf};

use path_clean::PathClean;
use rustc_hash::FxHashSet;

use crate::project::changes::Content;
use crate::project::discover::found::Found;
use crate::project::includes::graph::Graph;
use crate::project::kind::Kind;
use crate::project::layout::places::Layout;
use crate::project::paths;
use crate::project::run::output::Output;
use crate::project::run::state::Run;

pub fn carry(run: &Run, found: &Found, graph: &Graph, layout: &Layout) -> Vec<Output> {
    if run.request.only_findings
        || run.request.stdin.is_some()
        || run.output.is_none() && run.settings.rename != Some(true)
    {
        return Vec::new();
    }
    let translated: FxHashSet<_> = graph
        .units
        .iter()
        .filter(|unit| unit.is_given)
        .map(|unit| unit.path.as_path())
        .collect();
    let is_carried = |path: &&Path| {
        !translated.contains(path)
            && found
                .get(path)
                .is_none_or(|file| !file.is_given || !file.kind.is_ported())
    };
    let mut paths: Vec<_> = found
        .given()
        .map(|file| file.path.as_path())
        .chain(layout.copied())
        .filter(is_carried)
        .collect();
    paths.sort_unstable();
    paths.dedup();
    let carried = |path: &Path| {
        let mut output = Output::new(path.to_owned(), layout.output_of(path), None);
        if found.get(path).is_some_and(|file| file.kind == Kind::Symlink) {
            output.content = Content::Link(link_target(layout, path, &output.path)?);
        }
        (output.path != path || output.content != Content::Unchanged).then_some(output)
    };
    let mut outputs: Vec<_> = paths.into_iter().filter_map(carried).collect();
    // PyTorch's output directory is a copy of the tree, with the HIP files among the CUDA ones.
    if let Some(folder) = run.output.as_ref().filter(|_| run.options.policy.writes_copies) {
        let originals = found.given().filter(|file| file.kind.is_ported());
        let places = originals.map(|file| (file, folder.join(paths::relative(&file.path, &run.root))));
        outputs.extend(
            places
                .filter(|(file, copy)| layout.output_of(&file.path) != *copy)
                .map(|(file, copy)| Output::new(file.path.clone(), copy, None)),
        );
    }
    outputs
}

/// Where a symlink must point after the run. A dangling one stays as it is.
fn link_target(layout: &Layout, link: &Path, new_link: &Path) -> Option<PathBuf> {
    let old = fs::read_link(link).ok()?;
    let Ok(real) = dunce::canonicalize(link) else {
        return Some(old);
    };
    let new = if real.is_dir() {
        layout.folder_after(&real)
    } else {
        layout.output_of(&real)
    };
    let is_same = paths::folder_of(new_link).join(&old).clean() == new
        || new == real && (old.is_absolute() || paths::folder_of(link) == paths::folder_of(new_link));
    Some(if is_same {
        old
    } else {
        paths::relative(&new, paths::folder_of(new_link))
    })
}
