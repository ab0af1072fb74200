//! `rewrite`: carries a plan out, or shows it.

use std::io::{self, BufWriter, Write};

use anyhow::{Result, ensure};

use super::args::Rewrite;
use super::outcome::{Outcome, buffered, outcome, report_file, report_problems, save_report};
use super::request::{request, with_baseline};
use super::stream::Stream;
use super::{hook, progress};
use crate::project::{self, Content, Request};
use crate::report::{self, Format, View};

pub fn rewrite(args: &Rewrite, view: &View) -> Result<Outcome> {
    let mut request = Request {
        force: args.force,
        is_hook: args.hook,
        ..request(&args.common, args.settings(), view)?
    };
    if args.in_place {
        request.settings.output_directory = None;
    }
    let writes = !args.dry_run && !args.check;
    request.will_write = writes && request.stdin.is_none();
    let format = args.output_format.unwrap_or(Format::Concise);
    let file = report_file(&args.output_file).map(|path| view.folder.join(path));
    let is_output_taken = args.dry_run || writes && request.stdin.is_some();
    ensure!(
        !is_output_taken || file.is_some() || !matches!(format, Format::Json | Format::Sarif | Format::Html),
        "standard output gets the port, so this --output-format needs --output-file"
    );
    if let Some(path) = &file {
        project::check_report_path(path, &request, report::is_report)?;
    }
    if args.hook && !hook::prepare(&mut request, writes, !args.common.paths.is_empty())? {
        return Ok(Outcome::Done);
    }
    let mut plan = progress::showing(|progress| {
        let mut plan = with_baseline(&request, || project::plan(&request, progress))?;
        if request.will_write {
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
    let is_asked_for = args.output_format.is_some() || args.output_file.is_some();
    let print = |out: &mut dyn Write| report::findings(out, view, format, &plan);
    if let Some(path) = &file {
        // The files have changed by now, so the rest must still be said.
        if let Err(error) = save_report(path, &request, print) {
            report::findings(&mut err, view, Format::Concise, &plan)?;
            plan.errors
                .push(project::Problem::new(path, error.root_cause().to_string()));
        }
    } else if is_asked_for && !is_output_taken {
        let mut out = buffered(io::stdout().lock());
        print(&mut out)?;
        out.flush()?;
    } else {
        print(&mut err)?;
    }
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
