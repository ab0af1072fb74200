//! What `--hook` adds to a rewrite.

use std::io::{self, Write};

use anyhow::{Result, bail};

use crate::diagnostic::Severity;
use crate::project::{Plan, Problem, Request};
use crate::report::{self, View};

/// Says whether there is anything to do. A hook runs on every commit, with the sources in it as its paths.
pub fn prepare(request: &mut Request, writes: bool, has_paths: bool) -> Result<bool> {
    let settings = &mut request.settings;
    let generates = settings.output_directory.is_some();
    if generates && writes {
        bail!(
            "the settings name an output directory, so the sources stay CUDA and this hook must not port them; \
             use the hook `hipify-ts-up-to-date`, which checks the generated tree"
        );
    }
    if !generates {
        settings.rename = Some(false);
    }
    Ok(has_paths || !writes || settings.keeps_cuda())
}

/// Says whether a generated file would be left out of the commit.
pub fn report_untracked(err: &mut dyn Write, view: &View, plan: &Plan) -> io::Result<bool> {
    let Some((folder, first)) = plan.generated.as_ref().zip(plan.untracked.first()) else {
        return Ok(false);
    };
    let others = match plan.untracked.len() - 1 {
        0 => String::new(),
        more => format!(" or {more} more of the generated files"),
    };
    let message = format!("git doesn't track it{others}; run `git add -f {}`", view.shown(folder));
    report::problems(err, view, Severity::Error, &[Problem::new(first, message)])?;
    Ok(true)
}
