//! Findings and summaries for a person at a terminal.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstyle::{AnsiColor, Style};

use super::{View, plural, printable, printable_within_line};
use crate::diagnostic::Severity;
use crate::project::{Content, Located, Plan, Problem};

fn style(severity: Severity) -> Style {
    match severity {
        Severity::Error => AnsiColor::Red.on_default().bold(),
        Severity::Warning => AnsiColor::Yellow.on_default().bold(),
        Severity::Note => AnsiColor::Cyan.on_default().bold(),
    }
}

pub fn concise(out: &mut dyn Write, view: &View, finding: &Located) -> io::Result<()> {
    let Located {
        path,
        line,
        column,
        concern,
        message,
        ..
    } = finding;
    let (severity, style) = (finding.severity, style(finding.severity));
    writeln!(
        out,
        "{}:{line}:{column}: {style}{severity}[{}]{style:#} {}",
        view.shown(path),
        concern.name(),
        printable(message)
    )
}

pub fn full(out: &mut dyn Write, view: &View, finding: &Located) -> io::Result<()> {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let [before, place, after] = finding.snippet.each_ref().map(|piece| printable_within_line(piece));
    let span = before.len()..before.len() + place.len();
    let path = view.shown(&finding.path);
    let snippet = Snippet::source([before.as_str(), &place, &after].concat())
        .line_start(finding.line)
        .annotation(AnnotationKind::Primary.span(span));
    let title = Group::with_title(
        level
            .primary_title(printable(&finding.message))
            .id(finding.concern.name()),
    );
    let is_whole_line = before.chars().count() + 1 == finding.column;
    let group = match is_whole_line {
        true => title.element(snippet.path(path)),
        false => title
            .element(Origin::path(path).line(finding.line).char_column(finding.column))
            .element(snippet),
    };
    writeln!(
        out,
        "{}\n",
        Renderer::styled().render(&[group.element(Level::HELP.message(&finding.concern.page().fix))])
    )
}

pub fn problems(out: &mut dyn Write, view: &View, severity: Severity, problems: &[Problem]) -> io::Result<()> {
    let style = style(severity);
    problems.iter().try_for_each(|problem| {
        writeln!(
            out,
            "{style}{severity}{style:#}: {}: {}",
            view.shown(&problem.path),
            printable(&problem.message)
        )
    })
}

/// A line for each file that changes, and with `lists_all` for each that doesn't.
pub fn files(out: &mut dyn Write, view: &View, plan: &Plan, is_written: bool, lists_all: bool) -> io::Result<()> {
    let changed = plan.changes.iter().map(|change| {
        let verb = match (change.content == Content::Removed, is_written) {
            (true, true) => "removed",
            (true, false) => "would remove",
            (false, true) => "updated",
            (false, false) => "would update",
        };
        let source = if change.source() == change.path {
            String::new()
        } else {
            format!(" (from {})", view.shown(change.source()))
        };
        (&change.path, verb, source)
    });
    let mut lines: Vec<_> = changed
        .chain(
            plan.skipped
                .iter()
                .filter(|_| lists_all)
                .map(|path| (path, "skipped", String::new())),
        )
        .collect();
    lines.sort();
    lines
        .iter()
        .try_for_each(|(path, verb, source)| writeln!(out, "{verb} {}{source}", view.shown(path)))
}

pub fn left_to_do(count: impl Fn(Severity) -> usize) -> String {
    let notes = match count(Severity::Note) {
        0 => String::new(),
        notes => format!(", apart from {}", plural(notes, "note")),
    };
    match (count(Severity::Error), count(Severity::Warning)) {
        (0, 0) => format!("nothing was found to do by hand{notes}"),
        (errors, warnings) => format!(
            "{} and {} left to do by hand{notes}",
            plural(errors, "error"),
            plural(warnings, "warning")
        ),
    }
}

/// What to add to a count of findings.
pub(super) fn known(plan: &Plan) -> String {
    let hidden = [
        (plan.known_findings, "in the baseline"),
        (plan.filtered.len(), "that the filters hide"),
    ];
    let hidden: Vec<_> = hidden
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, place)| format!("{count} {place}"))
        .collect();
    if hidden.is_empty() {
        String::new()
    } else {
        format!(", besides {}", hidden.join(" and "))
    }
}

/// `12 files read, 3 changed; 1 error and 2 warnings left`.
pub fn summary(plan: &Plan, changes: Option<(usize, &str)>) -> String {
    let changed = changes
        .map(|(count, verb)| format!(", {count} {verb}"))
        .unwrap_or_default();
    let left = left_to_do(|severity| plan.count(severity)) + &known(plan);
    let read = plural(plan.files.len(), "file");
    let changed = match plan.hidden {
        0 => changed,
        1 => format!("{changed}, 1 source or build file hidden by .gitignore"),
        hidden => format!("{changed}, {hidden} sources or build files hidden by .gitignore"),
    };
    match (
        plan.errors.len(),
        plan.findings.len() + plan.known_findings + plan.filtered.len(),
    ) {
        (0, 0) if plan.is_without_cuda() => format!("{read} read{changed}; no CUDA was read, so nothing was checked"),
        (0, 0) if plan.was_compiled => {
            format!("{read} read; neither the rules nor the compiler found anything left to do")
        }
        (0, 0) => format!(
            "{read} read{changed}; nothing was found to do by hand, and `check --compile` asks the compiler too"
        ),
        (0, _) => format!("{read} read{changed}; {left}"),
        (failed, 0) => format!("{read} read{changed}, {failed} failed"),
        (failed, _) => format!("{read} read{changed}, {failed} failed; {left}"),
    }
}
