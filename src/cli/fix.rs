//! `fix`: repairs what the compiler refuses, and reports what is left.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::Result;

use super::args::Fix;
use super::outcome::{Outcome, buffered, outcome, report_file, report_problems, save_report};
use super::progress;
use super::request::request;
use crate::project::{self, Destination, Fixed, Stopped};
use crate::report::{self, View, plural};

/// As a shell gives it for Ctrl-C.
const STOPPED: u8 = 130;
/// How many of a build's last lines are shown, if no error was found in them.
const TAIL: usize = 25;

/// Gives the exit code.
pub fn fix(args: &Fix, view: &View) -> Result<u8> {
    let request = request(&args.common, args.common.settings(), view)?;
    anyhow::ensure!(
        request.stdin.is_none(),
        "`fix` needs files, and doesn't read standard input"
    );
    if let Some(path) = report_file(&args.report.output_file) {
        project::check_report_path(&view.folder.join(path), &request, report::is_report)?;
    }
    let destination = match (args.dry_run, args.for_compiler) {
        (true, _) => Destination::Plan,
        (false, true) => Destination::Compiler,
        (false, false) => Destination::Disk,
    };
    let fixed = progress::showing(|progress| {
        #[cfg(unix)]
        for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
            signal_hook::flag::register(signal, progress.is_stopped.clone())?;
        }
        project::fix(&request, &args.command, destination, progress, &progress::say)
    });
    match fixed {
        Err(error) if error.is::<Stopped>() => {
            writeln!(
                io::stderr(),
                "stopped; no repair is left that a build has not confirmed"
            )?;
            Ok(STOPPED)
        }
        fixed => Ok(show(args, view, &request, &fixed?)? as u8),
    }
}

fn show(args: &Fix, view: &View, request: &project::Request, fixed: &Fixed) -> Result<Outcome> {
    let (plan, format) = (&fixed.plan, args.report.output_format);
    let (mut out, mut err) = (buffered(io::stdout().lock()), buffered(io::stderr().lock()));
    if args.dry_run {
        let is_coloured = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        report::diff(
            &mut super::stream::Stream::new(io::stdout()),
            view,
            plan,
            None,
            is_coloured,
        )?;
    }
    let print = |out: &mut dyn Write| report::findings(out, view, format, plan);
    match report_file(&args.report.output_file) {
        Some(path) => save_report(&view.folder.join(path), request, print)?,
        None => print(if args.dry_run { &mut err } else { &mut out })?,
    }
    out.flush()?;
    if plan.findings.is_empty() && plan.filtered.is_empty() {
        let lines = Vec::from_iter(fixed.output.lines());
        for line in &lines[lines.len().saturating_sub(TAIL)..] {
            writeln!(err, "{}", report::printable(line))?;
        }
    }
    let has_failed = report_problems(&mut err, view, plan)?;
    let mut places: BTreeMap<_, usize> = BTreeMap::new();
    fixed
        .repairs
        .iter()
        .for_each(|(path, name)| *places.entry((view.shown(path), name)).or_default() += 1);
    for ((path, name), count) in places {
        writeln!(err, "{path}: {name}, for {}", plural(count, "error"))?;
    }
    let subject = if args.command.is_empty() {
        "the sources"
    } else {
        "the build"
    };
    let state = match (fixed.has_passed, plan.findings.len()) {
        (true, _) if args.command.is_empty() => "the sources compile".to_owned(),
        (true, 0) => "the build passes".to_owned(),
        (true, count) => format!("the build passes, but ignores errors: {} left", plural(count, "cause")),
        (false, 0) if args.dry_run && !fixed.repairs.is_empty() => format!("no error would be left in {subject}"),
        (false, 0) => "the build fails, as the lines above show".to_owned(),
        (false, count) => format!("{} left in {subject}", plural(count, "cause")),
    };
    let (repairs, files) = (plural(fixed.repairs.len(), "repair"), plural(fixed.changed, "file"));
    let verb = if args.dry_run { "would change" } else { "changed" };
    writeln!(err, "{repairs}, {files} {verb}; {state}")?;
    Ok(outcome(has_failed && !fixed.has_passed, !fixed.has_passed))
}
