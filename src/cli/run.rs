//! `run`: a command whose Python processes build PyTorch's extensions with hipify-ts.

use std::collections::BTreeSet;
use std::env;
use std::io::{self, Write};
use std::process::{Command, ExitStatus};

use anyhow::{Context, Result};

use super::args::Run;
use crate::diagnostic::Severity;
use crate::project::PythonSite;
use crate::report::{View, left_to_do, printable};

/// Gives the command's exit code.
pub fn run(args: &Run, view: &View) -> Result<u8> {
    let site = PythonSite::new().context("cannot write to a temporary folder")?;
    let inherited = env::var_os("PYTHONPATH").filter(|path| !path.is_empty());
    let folders = std::iter::once(site.folder().to_owned()).chain(inherited.iter().flat_map(env::split_paths));
    let (program, arguments) = args.command.split_first().context("name a command")?;
    let mut command = Command::new(program);
    command
        .args(arguments)
        .env("PYTHONPATH", env::join_paths(folders)?)
        .env("HIPIFY_TS_BINARY", env::current_exe()?)
        .env("HIPIFY_TS_FINDINGS", site.log())
        .envs(args.strict.then_some(("HIPIFY_TS_STRICT", "1")))
        .envs(args.as_cuda.then_some(("HIPIFY_TS_AS_CUDA", "1")));
    let status = wait_for(command).with_context(|| format!("cannot run {}", program.display()))?;
    report(site.findings(), status.success(), view).ok();
    Ok(exit_code(status))
}

/// The command decides what a signal means. A terminal's reach it by themselves, and the others are passed on.
#[cfg(unix)]
fn wait_for(mut command: Command) -> io::Result<ExitStatus> {
    use rustix::process::{Pid, Signal, kill_process};

    let passed_on = [Signal::TERM, Signal::USR1, Signal::USR2];
    let caught = passed_on.into_iter().chain([Signal::INT, Signal::QUIT, Signal::CHILD]);
    let mut signals = signal_hook::iterator::Signals::new(caught.map(Signal::as_raw))?;
    let mut child = command.spawn()?;
    for number in &mut signals {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        if let Some(signal) = passed_on.into_iter().find(|it| it.as_raw() == number) {
            kill_process(Pid::from_child(&child), signal)?;
        }
    }
    child.wait()
}

#[cfg(not(unix))]
fn wait_for(mut command: Command) -> io::Result<ExitStatus> {
    command.status()
}

fn report(findings: Option<String>, has_passed: bool, view: &View) -> io::Result<()> {
    let mut err = io::stderr().lock();
    let Some(text) = findings else {
        let causes = "PyTorch must be built for ROCm, and pip needs --no-build-isolation";
        return writeln!(
            err,
            "hipify-ts: no extension was translated. If one should have been: {causes}."
        );
    };
    let here = format!("{}/", view.folder.display());
    let mut seen = BTreeSet::new();
    for line in text.lines().filter(|&line| seen.insert(line)) {
        writeln!(err, "{}", printable(line.strip_prefix(&here).unwrap_or(line)))?;
    }
    let count = |severity: Severity| {
        seen.iter()
            .filter(|line| line.contains(&format!(": {severity}[")))
            .count()
    };
    if !has_passed && seen.is_empty() {
        return writeln!(
            err,
            "hipify-ts: the command failed, and no finding says why; see its output above"
        );
    }
    writeln!(err, "hipify-ts: {}", left_to_do(count))
}

/// As a shell gives it.
fn exit_code(status: ExitStatus) -> u8 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return (128 + signal) as u8;
    }
    status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(1)
}
