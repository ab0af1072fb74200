//! Keeps what a run writes and removes inside its output directory, and away from the sources.

use std::path::Path;

use anyhow::{Result, bail};

use crate::project::paths;
use crate::project::run::output::Output;
use crate::project::run::state::Run;

/// The symlink on the way from a folder down to a path in it, if there is one.
fn link_on_the_way<'a>(folder: &Path, path: &'a Path) -> Option<&'a Path> {
    path.ancestors()
        .skip(1)
        .take_while(|above| *above != folder)
        .find(|above| above.is_symlink())
}

/// An output directory may hold the project's folder, which is then no part of it.
fn is_among_sources(run: &Run, path: &Path) -> bool {
    run.output.as_ref().is_some_and(|output| run.root.starts_with(output)) && path.starts_with(&run.root)
}

/// Whether a path is in the folder of a manifest, both as it is spelled and where it leads.
pub fn holds(run: &Run, folder: &Path, path: &Path) -> bool {
    path.starts_with(folder) && link_on_the_way(folder, path).is_none() && !is_among_sources(run, path)
}

/// Refuses a run with a result that would land elsewhere than its path says. The outputs are sorted by path.
pub fn check(run: &Run, outputs: &[Output]) -> Result<()> {
    let mut checked = None;
    for output in outputs.iter().filter(|output| output.path != output.source) {
        if checked.replace(paths::folder_of(&output.path)) != Some(paths::folder_of(&output.path)) {
            check_path(run, &output.path)?;
        }
    }
    Ok(())
}

pub fn check_path(run: &Run, path: &Path) -> Result<()> {
    let folder = run.output.as_deref().unwrap_or(&run.root);
    if let Some(link) = path
        .starts_with(folder)
        .then(|| link_on_the_way(folder, path))
        .flatten()
    {
        bail!(
            "{} is a symlink, so {} would be written where it leads; nothing was written, so remove it or choose another place",
            link.display(),
            path.display()
        );
    }
    if is_among_sources(run, path) {
        bail!(
            "{} would be written among the sources; choose another output directory",
            path.display()
        );
    }
    Ok(())
}
