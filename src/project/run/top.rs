//! Finds the top of the project that the paths given are a part of.

use std::fs;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::state::Run;
use crate::project::paths;

const BUILD_FILES: &[&str] = &[
    "CMakeLists.txt",
    "Makefile",
    "makefile",
    "GNUmakefile",
    "meson.build",
    "setup.py",
];

/// None if the paths given are all that is known of it.
pub fn find(run: &Run) -> Option<PathBuf> {
    if !run.options.policy.reads_surroundings || run.request.stdin.is_some() {
        return None;
    }
    if run.settings.project_directory.is_some() || run.request.has_settings_file || run.keeping.is_some() {
        return Some(run.root.clone());
    }
    let common = paths::folder_holding(&run.paths)?;
    let repository = paths::git_root(&common).filter(|top| !holds_anything(top));
    let names_files = run.paths.iter().any(|path| !path.is_dir());
    let working = || {
        [run.root.as_path(), &common]
            .into_iter()
            .find(|folder| names_files && !holds_anything(folder))
    };
    let is_built_here = common.starts_with(&run.root) && is_built(&run.root);
    let built = || {
        top_of_build(&common)
            .into_iter()
            .chain(is_built_here.then_some(run.root.as_path()))
            .min()
    };
    let top = repository.or_else(built).or_else(working)?;
    // Nothing above the root has a place in an output directory.
    Some(if run.output.is_some() { &run.root } else { top })
        .filter(|top| !holds_anything(top))
        .map(Path::to_owned)
}

pub fn is_built(folder: &Path) -> bool {
    BUILD_FILES.iter().any(|name| folder.join(name).is_file())
}

/// Whether a folder is one in which unrelated projects lie side by side.
fn holds_anything(folder: &Path) -> bool {
    let shared = [std::env::home_dir(), Some(std::env::temp_dir())];
    folder.parent().is_none()
        || shared
            .iter()
            .flatten()
            .any(|shared| paths::real(shared).starts_with(folder))
}

/// The highest folder with a build file, going up for as long as each names the folder below it.
pub fn top_of_build(start: &Path) -> Option<&Path> {
    let mut top = None;
    for folder in start.ancestors().take_while(|folder| !holds_anything(folder)) {
        let builds: Vec<_> = BUILD_FILES
            .iter()
            .filter_map(|name| fs::read(folder.join(name)).ok())
            .collect();
        let below = start
            .strip_prefix(folder)
            .ok()?
            .iter()
            .next()
            .map(|name| name.as_encoded_bytes());
        if builds
            .iter()
            .any(|text| below.is_none_or(|name| text.contains_str(name)))
        {
            top = Some(folder);
        } else if !builds.is_empty() {
            break;
        }
    }
    top
}
