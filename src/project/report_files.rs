//! Writes what `check` is asked to store: a baseline, or its report.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashSet;

use super::changes::Plan;
use super::paths;
use super::records::baseline::Baseline;
use super::run::state::Request;
use super::write::atomic;
use crate::buildfiles::{self, BuildFile, Other};
use crate::diagnostic::Concern;

/// Records a plan's findings in the place of those that the same run gave before.
pub fn write_baseline(path: &Path, request: &Request, plan: &Plan) -> Result<()> {
    let given: Vec<_> = request.paths.iter().map(|path| paths::real(path)).collect();
    let (settings, reported) = (&request.settings, plan.findings.iter().map(|finding| &finding.path));
    let read: FxHashSet<_> = plan.files.iter().chain(reported).map(PathBuf::as_path).collect();
    let is_selected = |kind: &str| {
        let is_among = |names: &Vec<String>| names.iter().any(|name| name == kind);
        let is_chosen = settings.select.as_ref().is_none_or(is_among) && !is_among(&settings.ignore);
        is_chosen && Concern::named(kind).is_some_and(|it| it != Concern::CompileError || plan.was_compiled)
    };
    let was_checked = |path: &Path, kind: &str| {
        let is_given = given.is_empty() || given.iter().any(|folder| path.starts_with(folder));
        let is_gone = is_given && !path.exists();
        is_gone || read.contains(path) && is_selected(kind)
    };
    let bytes = Baseline::read_for_update(path)?.updated(&plan.findings, was_checked)?;
    let real = paths::real(path);
    atomic::install(
        paths::folder_of(&real),
        paths::from_bytes(paths::name_of(&real)),
        &bytes,
    )
}

fn is_stream(path: &Path) -> bool {
    let folders = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];
    folders.iter().any(|it| path.starts_with(it)) || fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir())
}

/// Fails if a report at a path would take the place of anything but an earlier report.
pub fn check_report_path(path: &Path, request: &Request, is_report: fn(&[u8]) -> bool) -> Result<()> {
    let check = || {
        let real = paths::real(path);
        if is_stream(path) || !real.exists() {
            return Ok(());
        }
        ensure!(!real.is_dir(), "it is a folder; name a file");
        // A run with no findings leaves an empty report, and so does `mktemp`.
        let is_code = request.settings.language_of(&real).is_some() || BuildFile::of(&real).is_some();
        let is_other = Other::of(&real).is_some()
            || buildfiles::is_foreign(&real)
            || real.extension().is_some_and(|it| it == "toml");
        let old = fs::read(&real)?;
        ensure!(
            if old.is_empty() {
                !is_code && !is_other
            } else {
                is_report(&old)
            },
            "it exists, and is no report of hipify-ts; choose another name"
        );
        Ok(())
    };
    check().with_context(|| cannot_write(path))
}

/// Writes it wholly or not at all. A pipe or a device is written to as it is.
pub fn write_report(path: &Path, request: &Request, bytes: &[u8], is_report: fn(&[u8]) -> bool) -> Result<()> {
    check_report_path(path, request, is_report)?;
    let write = || {
        if is_stream(path) {
            return Ok(fs::OpenOptions::new().append(true).open(path)?.write_all(bytes)?);
        }
        let real = paths::real(path);
        fs::create_dir_all(paths::folder_of(&real))?;
        atomic::overwrite(&real, bytes)
    };
    write().with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write the report to {}", path.display())
}
