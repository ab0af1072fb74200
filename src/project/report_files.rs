//! Writes what `check` is asked to store: a baseline, or its report.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashSet;

use super::changes::Plan;
use super::paths;
use super::records::baseline::Baseline;
use super::run::state::Request;
use super::write::atomic;
use crate::buildfiles::BuildFile;
use crate::diagnostic::Concern;

/// Records a plan's findings in the place of those that the same run gave before.
pub fn write_baseline(path: &Path, request: &Request, plan: &Plan) -> Result<()> {
    let given: Vec<_> = request.paths.iter().map(|path| paths::real(path)).collect();
    let (settings, reported) = (&request.settings, plan.findings.iter().map(|finding| &finding.path));
    let read: FxHashSet<_> = plan.files.iter().chain(reported).map(PathBuf::as_path).collect();
    let is_selected = |rule: Concern| {
        let is_chosen = settings.select.as_ref().is_none_or(|chosen| chosen.contains(&rule));
        is_chosen && !settings.ignore.contains(&rule) && (rule != Concern::CompileError || plan.was_compiled)
    };
    let was_checked = |path: &Path, rule: &str| {
        let is_given = given.is_empty() || given.iter().any(|folder| path.starts_with(folder));
        let is_gone = is_given && !path.exists();
        is_gone || read.contains(path) && rule.parse().is_ok_and(is_selected)
    };
    let bytes = Baseline::read_for_update(path)?.updated(&plan.findings, was_checked)?;
    let real = paths::real(path);
    atomic::install(
        paths::folder_of(&real),
        paths::from_bytes(paths::name_of(&real)),
        &bytes,
    )
}

/// The path may be a pipe or a device, so it is opened and not replaced.
pub fn write_report(path: &Path, request: &Request, bytes: &[u8]) -> Result<()> {
    let write = || {
        let is_source = request.settings.language_of(path).is_some() || BuildFile::of(path).is_some();
        let is_settings = ["hipify.toml", "pyproject.toml"]
            .iter()
            .any(|name| path.ends_with(name));
        ensure!(
            !path.exists() || !is_source && !is_settings && !Baseline::is_at(path),
            "it is a source, a build file, a settings file or a baseline; choose another name"
        );
        fs::create_dir_all(paths::folder_of(path))?;
        Ok(fs::write(path, bytes)?)
    };
    write().with_context(|| format!("cannot write the report to {}", path.display()))
}
