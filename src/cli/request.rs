//! What the arguments and the settings file ask of a run.

use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::args::Common;
use crate::config::Settings;
use crate::project::{self, Baseline, Plan, Request};
use crate::report::View;

pub fn request(args: &Common, flags: Settings, view: &View) -> Result<Request> {
    let here = &view.folder;
    let flags = flags.anchored(here);
    let mut paths: Vec<_> = args.paths.iter().map(|path| here.join(path)).collect();
    let mut stdin = None;
    if args.paths.iter().any(|path| path == Path::new("-")) || args.stdin_filename.is_some() {
        if args.paths.iter().any(|path| path != Path::new("-")) {
            bail!("standard input can't be read together with other paths");
        }
        paths = vec![here.join(args.stdin_filename.as_deref().unwrap_or(Path::new("stdin.cu")))];
        io::stdin()
            .read_to_end(stdin.insert(Vec::new()))
            .context("cannot read standard input")?;
    }
    let start = flags
        .project_directory
        .clone()
        .or_else(|| project::common_folder(paths.iter().map(|path| path.as_path())));
    let given = args.config.as_ref().map(|path| here.join(path));
    let (from_file, home) = project::load_settings(given.as_deref(), start.as_ref().unwrap_or(here))?.unzip();
    let mut settings = flags.over(from_file.unwrap_or_default());
    settings.baseline.take_if(|_| args.no_baseline);
    if paths.is_empty() && settings.project_directory.is_none() {
        paths.push(here.clone());
    }
    // A settings file that was named from elsewhere doesn't move the project there.
    let home = home.filter(|home| paths.iter().all(|path| path.starts_with(home)));
    let (has_settings_file, home) = (home.is_some(), home.unwrap_or_else(|| here.clone()));
    Ok(Request {
        paths,
        settings,
        home,
        has_settings_file,
        stdin,
        ..Request::default()
    })
}

/// A plan without the findings that the baseline has. A bad baseline stops the run before any work is done.
pub fn with_baseline(request: &Request, work: impl FnOnce() -> Result<Plan>) -> Result<Plan> {
    let baseline = request.settings.baseline.as_deref().map(Baseline::read).transpose()?;
    let mut plan = work()?;
    baseline.inspect(|baseline| baseline.hide_in(&mut plan));
    Ok(plan)
}
