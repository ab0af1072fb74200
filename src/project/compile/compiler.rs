//! Runs the user's HIP compiler on one file.

use std::env;
use std::process::Output;

use anyhow::{Context, Result};

use super::jobs::Job;
use super::overlay::Overlay;
use crate::project::rocm::Rocm;

/// Errors hardly depend on the GPU.
const USUAL_GPU: &str = "gfx90a";
const PLAIN_ERRORS: &[&str] = &[
    "-fsyntax-only",
    "-w",
    "-ferror-limit=0",
    "-fno-caret-diagnostics",
    "-fno-color-diagnostics",
];

pub fn run(rocm: &Rocm, job: &Job, overlay: &Overlay) -> Result<Output> {
    let chosen = env::var("GPU_ARCH").unwrap_or_default();
    let gpu = chosen
        .split([' ', ',', ';'])
        .find(|it| it.starts_with("gfx"))
        .unwrap_or(USUAL_GPU);
    let mut command = rocm.compiler(job.language);
    command
        .current_dir(&job.directory)
        .env("GPU_ARCH", gpu)
        .args(PLAIN_ERRORS);
    command
        .arg(format!("--offload-arch={gpu}"))
        .arg("-ivfsoverlay")
        .arg(overlay.path());
    command.args(&job.flags).args(rocm.header_flags()).arg(job.file);
    command
        .output()
        .with_context(|| format!("cannot run {}", command.get_program().display()))
}
