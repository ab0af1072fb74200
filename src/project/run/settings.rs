//! Finds the settings file, and settles a run's folders and options.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::keeping;
use super::state::{Keeping, Progress, Request, Run};
use super::top;
use super::torch;
use crate::config::{Globs, Selection, Settings};
use crate::project::paths;
use crate::project::records::journal::Journal;
use crate::project::records::pending::Pending;
use crate::translate::labels;

/// The settings in a given file, or in the nearest one at or above a given folder or `start`, with that file's folder.
pub fn load(given: Option<&Path>, start: &Path) -> Result<Option<(Settings, PathBuf)>> {
    let read = |path: &Path| {
        let settings = fs::read(path)
            .map_err(Into::into)
            .and_then(|bytes| Settings::parse(path, bytes))
            .and_then(|settings| settings.iter().try_for_each(check_labels).map(|()| settings));
        let settings = settings.with_context(|| format!("cannot use the settings in {}", path.display()))?;
        Ok(settings.map(|settings| (settings, paths::folder_of(path).to_owned())))
    };
    if let Some(path) = given.filter(|path| !path.is_dir()) {
        return read(path)?
            .with_context(|| format!("{} has no [tool.hipify-ts] table", path.display()))
            .map(Some);
    }
    let start = paths::real(given.unwrap_or(start));
    let candidates = start
        .ancestors()
        .flat_map(|folder| ["hipify.toml", "pyproject.toml"].map(|name| folder.join(name)));
    candidates
        .filter(|path| path.is_file())
        .find_map(|path| read(&path).transpose())
        .transpose()
}

fn check_labels(settings: &Settings) -> Result<()> {
    for (setting, name) in settings.labels() {
        labels::check(name).map_err(|mistake| anyhow::anyhow!("in `{setting}`: {mistake}"))?;
    }
    Ok(())
}

pub fn prepare<'a>(request: &'a Request, progress: &'a Progress) -> Result<Run<'a>> {
    let settings = &request.settings;
    check_labels(settings)?;
    let resolve = |path: &PathBuf| {
        if path.is_dir() {
            paths::real(path)
        } else {
            paths::in_real_folder(path)
        }
    };
    let mut given: Vec<_> = request.paths.iter().map(resolve).collect();
    let home = paths::real(&request.home);
    let policy = settings.profile().policy();
    let root = match &settings.project_directory {
        Some(folder) if !folder.is_dir() => bail!("the project directory {} is not a folder", folder.display()),
        Some(folder) => paths::real(folder),
        None if given.iter().all(|path| path.starts_with(&home)) && !policy.has_fixed_files => home,
        None => paths::folder_holding(&given).unwrap_or(home),
    };
    let root = if policy.has_fixed_files && settings.project_directory.is_none() {
        torch::root_above(&root)
    } else {
        root
    };
    if given.is_empty() {
        given.push(root.clone());
    }
    let (root, keeping) = match settings.keeps_cuda() && request.stdin.is_none() {
        true => {
            let root = keeping::root(request, &root, &given);
            let keeping = Keeping::new(request, &root, given.clone())?;
            given.retain(|path| !path.is_dir() || !path.starts_with(&root));
            given.push(root.clone());
            (root, Some(keeping))
        }
        false => (root, None),
    };
    given.sort();
    given.dedup();

    let output = settings
        .output_directory
        .as_deref()
        .map(paths::real)
        .filter(|_| request.stdin.is_none() && !request.only_findings);
    let output = output.filter(|output| *output != root || !policy.writes_copies);
    if let Some(output) = &output {
        if *output == root {
            bail!("the output directory is the project directory; leave it out to rewrite in place");
        }
        if let Some(outside) = given
            .iter()
            .find(|path| !path.starts_with(&root) || path.starts_with(output) && !root.starts_with(output))
        {
            bail!(
                "{} is not a source under {}, so it has no place in the output directory",
                outside.display(),
                root.display()
            );
        }
    }
    let torch = policy
        .has_fixed_files
        .then(|| torch::Tree::new(&root, settings))
        .transpose()?;
    let run = Run {
        options: settings.options(torch::generation(&root, settings.profile()))?,
        excludes: Globs::new(&settings.exclude)?,
        selection: Selection::new(settings, |name| labels::of_rules().any(|it| it == name))?,
        paths: given,
        request,
        settings,
        root,
        top: None,
        output,
        torch,
        keeping,
        journal: Journal::default(),
        pending: Pending::default(),
        texts: request.texts.clone(),
        progress,
    };
    let (is_piped, is_in_place) = (request.stdin.is_some(), !run.generates());
    let renames = settings.rename == Some(true) && is_in_place && !is_piped;
    let journal = Journal::read(paths::folder_holding(&run.paths).filter(|_| renames));
    let mut run = Run {
        journal,
        top: top::find(&run),
        ..run
    };
    if run.options.policy.reads_surroundings && !is_piped && run.keeping.is_none() {
        run.pending = Pending::read(run.project(), is_in_place && !request.only_findings)?;
    }
    Ok(run)
}
