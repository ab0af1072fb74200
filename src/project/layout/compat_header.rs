//! Decides where `hipify_compat.h` lives.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use path_clean::PathClean;

use super::places::Layout;
use crate::names::compat::{FILE_NAME, Parts};
use crate::names::compat_text;
use crate::project::discover::classify;
use crate::project::discover::found::Found;
use crate::project::includes::graph::Unit;
use crate::project::kind::Kind;
use crate::project::paths;
use crate::project::run::output::Output;
use crate::project::run::state::Run;

pub struct Headers<'a> {
    run: &'a Run<'a>,
    found: &'a Found,
    layout: &'a Layout<'a>,
    usual: Option<PathBuf>,
}

impl<'a> Headers<'a> {
    pub fn new(run: &'a Run<'a>, found: &'a Found, layout: &'a Layout<'a>) -> Self {
        Self {
            run,
            found,
            layout,
            usual: None,
        }
    }

    /// The header that a file includes for its parts.
    pub fn serve(&mut self, unit: &Unit, new_parts: &Parts) -> Option<PathBuf> {
        if new_parts.is_empty() && unit.facts.requested.is_empty() {
            return None;
        }
        let included = unit
            .facts
            .includes
            .iter()
            .zip(&unit.links)
            .find(|(include, _)| include.is_compat() && include.is_certain);
        Some(match included {
            Some((_, Some(link))) => self.layout.output_of(&link.path),
            // The header was deleted, so it is written again where the file looks for it.
            Some((include, None)) => paths::folder_of(&self.layout.output_of(&unit.path))
                .join(paths::from_bytes(&include.path))
                .clean(),
            None if new_parts.is_empty() => return None,
            None => self
                .usual
                .get_or_insert_with(|| usual(self.run, self.found, self.layout))
                .clone(),
        })
    }
}

/// The parts that each header must have. One among the files given is brought up to date, even if nothing asks for it.
pub fn wanted(run: &Run, found: &Found, layout: &Layout, outputs: &[Output]) -> BTreeMap<PathBuf, Parts> {
    let given = found
        .given()
        .map(|file| file.path.as_path())
        .filter(|path| is_ours(path) && !run.is_excluded(path));
    let mut headers: BTreeMap<_, _> = given.map(|path| (layout.output_of(path), Parts::new())).collect();
    for (header, parts) in outputs.iter().filter_map(|output| output.header.as_ref()) {
        headers.entry(header.clone()).or_default().extend(parts);
    }
    headers
}

fn is_ours(path: &Path) -> bool {
    classify::is_compat_header(path)
        && !path.is_symlink()
        && fs::read(path).is_ok_and(|bytes| compat_text::is_generated(&bytes))
}

/// The place that the settings name, or the project's header, or a folder that serves all of its GPU code.
fn usual(run: &Run, found: &Found, layout: &Layout) -> PathBuf {
    if let Some(named) = &run.settings.compat_header {
        let named = paths::real(named);
        return layout
            .folder_after(if named.ends_with(FILE_NAME) {
                paths::folder_of(&named)
            } else {
                &named
            })
            .join(FILE_NAME);
    }
    if let Some(output) = &run.output {
        return output.join(FILE_NAME);
    }
    let common = paths::folder_holding(&run.paths).unwrap_or_else(|| run.root.clone());
    let top: Option<&Path> = run
        .settings
        .project_directory
        .as_ref()
        .map(|_| run.root.as_path())
        .or(paths::git_root(&common));
    let above = common
        .ancestors()
        .take_while(|folder| top.is_none_or(|top| folder.starts_with(top)));
    let nearest = above.map(|folder| folder.join(FILE_NAME)).find(|path| path.is_file());
    let only = || {
        let is_usable = |path: &&PathBuf| {
            is_ours(path) && !run.is_excluded(path) && paths::git_root(path) == paths::git_root(&common)
        };
        let mut all = found.files.iter().map(|file| &file.path).filter(is_usable);
        all.next().filter(|_| all.next().is_none()).cloned()
    };
    if let Some(existing) = nearest.or_else(only) {
        return layout.output_of(&existing);
    }
    // Runs on a few files each must agree on the place, whichever of them comes first.
    let is_gpu = |kind: Kind| matches!(kind, Kind::Source(language) if language.is_gpu());
    let has_all = || found.files.iter().all(|file| file.is_given || !is_gpu(file.kind));
    let is_whole = run.paths.iter().any(|path| path.is_dir()) && (run.is_under_given(&run.root) || has_all());
    layout
        .folder_after(run.top.as_ref().filter(|_| !is_whole).unwrap_or(&common))
        .join(FILE_NAME)
}
