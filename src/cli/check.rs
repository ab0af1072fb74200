//! `check`: reports what a port leaves to a person, or records it as the baseline.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, ensure};

use super::args::Check;
use super::outcome::{Outcome, buffered, outcome, report_file, report_problems, save_report};
use super::progress;
use super::request::{request, with_baseline};
use crate::diagnostic::Severity;
use crate::project::{self, Plan, Problem, Request};
use crate::report::{self, Format, View};

pub fn check(args: &Check, view: &View) -> Result<Outcome> {
    let mut request = Request {
        only_findings: true,
        ..request(&args.common, args.common.settings(), view)?
    };
    project::notice_kept_tree(&mut request);
    let work = if args.compile { project::compile } else { project::plan };
    let plan = || progress::showing(|progress| work(&request, progress));
    if let Some(path) = &args.write_baseline {
        ensure!(
            request.stdin.is_none(),
            "--write-baseline needs files, and doesn't read standard input"
        );
        return record(&view.folder.join(path), &request, &plan()?, view);
    }
    let print = |out: &mut dyn Write, plan: &Plan| match args.statistics {
        true => report::statistics(out, view, plan),
        false => report::findings(out, view, args.report.output_format, plan),
    };
    let save = |path: &Path, plan: &Plan| save_report(&view.folder.join(path), &request, |out| print(out, plan));
    let file = report_file(&args.report.output_file);
    // An earlier run's all-clear must not outlast a run that fails. Whether this write does too matters less than why.
    let plan = with_baseline(&request, plan).inspect_err(|error| {
        let failed = Plan {
            errors: vec![Problem::new(&view.folder, format!("{error:#}"))],
            root: view.folder.clone(),
            ..Plan::default()
        };
        let shows_failures =
            !args.statistics && matches!(args.report.output_format, Format::Html | Format::Json | Format::Sarif);
        file.filter(|_| shows_failures).map(|path| save(path, &failed));
    })?;
    let has_summary = match file {
        Some(path) => {
            save(path, &plan)?;
            true
        }
        None => {
            let mut out = buffered(io::stdout().lock());
            print(&mut out, &plan)?;
            out.flush()?;
            !out.is_closed && !args.statistics && matches!(args.report.output_format, Format::Full | Format::Concise)
        }
    };

    let mut err = buffered(io::stderr().lock());
    let has_failed = report_problems(&mut err, view, &plan)?;
    if has_summary {
        writeln!(err, "{}", report::summary(&plan, None))?;
    }
    let has_findings = plan.findings.iter().any(|finding| finding.severity != Severity::Note);
    Ok(outcome(has_failed, has_findings && !args.exit_zero))
}

fn record(path: &Path, request: &Request, plan: &Plan, view: &View) -> Result<Outcome> {
    let mut err = buffered(io::stderr().lock());
    if report_problems(&mut err, view, plan)? {
        writeln!(
            err,
            "the baseline was not written, since it would lack those files' findings"
        )?;
        return Ok(Outcome::Failed);
    }
    project::write_baseline(path, request, plan)?;
    let (read, recorded) = (
        report::plural(plan.files.len(), "file"),
        report::plural(plan.findings.len(), "finding"),
    );
    writeln!(err, "{read} read; {recorded} recorded in {}", view.shown(path))?;
    Ok(Outcome::Done)
}
