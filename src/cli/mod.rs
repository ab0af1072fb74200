//! Arguments in, output and an exit code out.

mod args;
mod hook;
mod progress;
mod run;
mod stream;

use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::{CommandFactory, Parser};

use crate::config::Settings;
use crate::diagnostic::Severity;
use crate::names::compat::{self, Part};
use crate::project::{self, Content, Plan, Request};
use crate::report::{self, Format, View};
use args::{Check, Cli, Command, Common, Emitted, Rewrite};
use stream::Stream;

#[derive(Clone, Copy)]
enum Outcome {
    Done = 0,
    /// `check` has findings, `--check` has changes, or a hook's commit lacks a generated file.
    Pending = 1,
    Failed = 2,
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let code = dispatch(Cli::parse().command).unwrap_or_else(|error| {
        let message: Vec<_> = format!("{error:#}").lines().map(report::printable).collect();
        writeln!(io::stderr(), "error: {}", message.join("\n")).ok();
        Outcome::Failed as u8
    });
    ExitCode::from(code)
}

fn dispatch(command: Command) -> Result<u8> {
    let view = View {
        folder: std::env::current_dir()
            .and_then(dunce::canonicalize)
            .context("cannot find the working directory")?,
    };
    let text = match command {
        Command::Rewrite(args) => return Ok(rewrite(&args, &view)? as u8),
        Command::Check(args) => return Ok(check(&args, &view)? as u8),
        Command::Run(args) => return run::run(&args, &view),
        Command::Flags { flags } => {
            let (flags, findings) = crate::buildfiles::port_flags(&flags)?;
            for finding in findings {
                let (rule, message) = (finding.rule, report::printable(&finding.message));
                writeln!(io::stderr(), "{}[{}] {message}", rule.severity(), rule.name())?;
            }
            (serde_json::to_string(&flags)? + "\n").into_bytes()
        }
        Command::Explain { topic } => report::explain(topic.as_deref())?.into_bytes(),
        Command::Emit { file, install } => {
            let (name, bytes) = match file {
                Emitted::Cmake => (
                    "HipifyTs.cmake",
                    include_bytes!("../../integrations/HipifyTs.cmake").to_vec(),
                ),
                Emitted::CompatCmake => (crate::buildfiles::MODULE, crate::stand_in::language_module()),
                Emitted::Bazel => ("hipify.bzl", include_bytes!("../../integrations/hipify.bzl").to_vec()),
                Emitted::Compat => (
                    compat::FILE_NAME,
                    compat::assemble(None, &Part::ALL.iter().copied().collect())?,
                ),
            };
            match install {
                Some(folder) => project::install(&view.folder.join(folder), name, &bytes).map(|()| Vec::new())?,
                None => bytes,
            }
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "hipify-ts", &mut script);
            script
        }
    };
    Stream::new(io::stdout()).write_all(&text)?;
    Ok(Outcome::Done as u8)
}

fn request(args: &Common, flags: Settings, view: &View) -> Result<Request> {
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
    let settings = flags.over(from_file.unwrap_or_default());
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

fn buffered<S: anstream::stream::RawStream + anstream::stream::AsLockedWrite>(stream: S) -> Stream<impl Write> {
    Stream::new(BufWriter::new(anstream::AutoStream::auto(stream)))
}

/// Prints the plan's own notes, warnings and errors, and says whether there were errors.
fn report_problems(err: &mut dyn Write, view: &View, plan: &Plan) -> io::Result<bool> {
    report::notes(err, view, &plan.notes)?;
    report::problems(err, view, Severity::Warning, &plan.warnings)?;
    report::problems(err, view, Severity::Error, &plan.errors)?;
    Ok(!plan.errors.is_empty())
}

fn check(args: &Check, view: &View) -> Result<Outcome> {
    let request = Request {
        only_findings: true,
        ..request(&args.common, args.common.settings(), view)?
    };
    let work = if args.compile { project::compile } else { project::plan };
    let plan = progress::showing(|progress| work(&request, progress))?;
    let mut out = buffered(io::stdout().lock());
    match args.statistics {
        true => report::statistics(&mut out, view, &plan)?,
        false => report::findings(&mut out, view, args.output_format, &plan.findings)?,
    }
    out.flush()?;
    let mut err = buffered(io::stderr().lock());
    let has_failed = report_problems(&mut err, view, &plan)?;
    if !out.is_closed && !args.statistics && matches!(args.output_format, Format::Full | Format::Concise) {
        writeln!(err, "{}", report::summary(&plan, None))?;
    }
    Ok(outcome(has_failed, !plan.findings.is_empty()))
}

fn rewrite(args: &Rewrite, view: &View) -> Result<Outcome> {
    let mut request = Request {
        force: args.force,
        is_hook: args.hook,
        ..request(&args.common, args.settings(), view)?
    };
    if args.in_place {
        request.settings.output_directory = None;
    }
    let writes = !args.dry_run && !args.check;
    if args.hook && !hook::prepare(&mut request, writes, !args.common.paths.is_empty())? {
        return Ok(Outcome::Done);
    }
    let mut plan = progress::showing(|progress| {
        let mut plan = project::plan(&request, progress)?;
        if writes && request.stdin.is_none() {
            project::write(&mut plan);
        }
        Ok::<_, anyhow::Error>(plan)
    })?;
    let is_record_stale = plan.manifests.as_ref().is_some_and(|(old, new)| new.differs_from(old));
    let changes = plan.changes.len() + if writes { 0 } else { plan.blocked.len() };
    let blocked = std::mem::take(&mut plan.blocked);
    (if writes { &mut plan.errors } else { &mut plan.warnings }).extend(blocked);

    let mut out = Stream::new(BufWriter::new(io::stdout().lock()));
    if args.dry_run {
        let is_coloured = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        let elsewhere = report::diff(&mut out, view, &plan, request.stdin.as_deref(), is_coloured)?;
        let message = "the diff leaves the working directory, so it applies from this folder: run `git apply` there";
        plan.notes
            .extend(elsewhere.map(|folder| project::Problem::new(&folder, message)));
    } else if let Some(input) = request.stdin.as_deref().filter(|_| writes) {
        out.write_all(plan.translation().unwrap_or(input))?;
        for change in &plan.changes {
            let (kind, name) = match change.content {
                Content::Compat(..) => ("header", "compat"),
                Content::Generated { .. } => ("module", "compat-cmake"),
                _ => continue,
            };
            let message =
                format!("the output includes this {kind}, which was not written; `hipify-ts emit {name}` prints it");
            plan.warnings.push(project::Problem::new(&change.path, message));
        }
    }
    out.flush()?;

    let mut err = buffered(io::stderr().lock());
    report::findings(&mut err, view, Format::Concise, &plan.findings)?;
    if args.verbose || args.check && !args.dry_run {
        report::files(&mut err, view, &plan, writes, args.verbose)?;
    }
    let has_failed = report_problems(&mut err, view, &plan)?;
    let is_incomplete = hook::report_untracked(&mut err, view, &plan)?;
    if !out.is_closed {
        if plan.ends_cuda && request.stdin.is_none() {
            writeln!(
                err,
                "This port ends the NVIDIA build. `rewrite --keep-cuda` gives one tree that builds for both."
            )?;
        }
        let verb = if writes { "changed" } else { "would change" };
        writeln!(err, "{}", report::summary(&plan, Some((changes, verb))))?;
    }
    Ok(outcome(
        has_failed,
        is_incomplete || args.check && (changes > 0 || is_record_stale),
    ))
}

fn outcome(has_failed: bool, is_pending: bool) -> Outcome {
    match (has_failed, is_pending) {
        (true, _) => Outcome::Failed,
        (false, true) => Outcome::Pending,
        (false, false) => Outcome::Done,
    }
}
