//! The page's verdict and effort, and what it says of the run as a whole.

use std::cmp::Reverse;

use maud::{Markup, html};

use super::pieces::{Places, grouped, prose};
use crate::diagnostic::{Effort, Severity};
use crate::project::{Plan, Problem};
use crate::report::{plural, text};

/// A longer list of paths starts folded.
const MAX_UNFOLDED: usize = 10;
/// Of a working day, in minutes.
const DAY: usize = 8 * 60;

pub fn verdict(plan: &Plan, has_gaps: bool) -> Markup {
    let [errors, warnings, notes] = [Severity::Error, Severity::Warning, Severity::Note].map(|it| plan.count(it));
    let edited = format!("in {} of {}", plan.edited_files(), plural(plan.files.len(), "file"));
    let cards = [
        (plan.counts.values().sum(), "automatic edit", &*edited, "edits"),
        (errors, "error", "won't compile or build for AMD", "error"),
        (warnings, "warning", "may behave differently on AMD", "warning"),
    ];
    let to_do = plan.findings.iter().filter(|it| it.severity != Severity::Note);
    let by_file = grouped(to_do, |finding| &finding.path).into_values();
    let efforts = Vec::from_iter(by_file.filter_map(|group| group.iter().map(|it| it.concern.page().effort).min()));
    let share = |effort: Effort| {
        let count = efforts.iter().filter(|&&it| it == effort).count();
        (count > 0).then(|| format!("{} for {}", effort.name(), plural(count, "file")))
    };
    html! {
        p.verdict {
            @if !plan.errors.is_empty() {
                span.error { "This report is incomplete: " (plural(plan.errors.len(), "path")) " " a href="#gaps" { "failed" } ". " }
            }
            @if !efforts.is_empty() {
                "A person has to look at " (plural(errors + warnings, "finding")) " in " (plural(efforts.len(), "file"))
                (text::known(plan)) ". Expect " (total(&efforts)) " of work."
            } @else if !plan.errors.is_empty() {
                "The counts leave that out."
            } @else if plan.is_without_cuda() {
                "No CUDA was read, so nothing was checked."
            } @else {
                "Nothing was found to do by hand" (text::known(plan)) "."
            }
        }
        div.cards {
            @for (count, noun, meaning, class) in cards {
                div class={ "card " @if count > 0 { (class) } } { strong { (plural(count, noun)) } (meaning) }
            }
        }
        p {
            @if !efforts.is_empty() {
                "The effort is a rough sum of each file's hardest finding: "
                (Vec::from_iter(Effort::ALL.into_iter().filter_map(share)).join(", ")) ". "
            }
            @if notes > 0 { (plural(notes, "finding")) " below " (if notes == 1 { "is only a note. " } else { "are only notes. " }) }
            @if plan.was_compiled {
                "A HIP compiler has read the port, and its errors are among the findings. "
            } @else if !plan.is_without_cuda() {
                (prose("No compiler has read the port yet. `check --compile` gives it to your HIP compiler, which may find more. "))
            }
            @if has_gaps { "The report " a href="#gaps" { "leaves some things out" } "." }
        }
    }
}

/// `2 to 8 hours`
fn total(efforts: &[Effort]) -> String {
    let minutes = |effort: &Effort| match effort {
        Effort::Minutes => [5, 30],
        Effort::Hours => [60, 4 * 60],
        Effort::Days => [DAY, 5 * DAY],
    };
    let [least, most] = [0, 1].map(|end| efforts.iter().map(|it| minutes(it)[end]).sum::<usize>());
    let units = [(DAY, "working day"), (60, "hour"), (1, "minute")];
    let unit_of = |time: usize| units.into_iter().find(|unit| time >= unit.0).unwrap_or(units[2]);
    let ((small, first), (large, second)) = (unit_of(least), unit_of(most));
    let start = if small == large {
        (least / small).to_string()
    } else {
        plural(least / small, first)
    };
    format!("{start} to {}", plural(most.div_ceil(large), second))
}

/// List items for what was not read, and for the findings that are not shown.
pub fn gaps(places: &Places, plan: &Plan) -> Markup {
    let listed = |it: &Problem| html! { li { code { (places.shown(&it.path)) } ": " (places.message(&it.message)) } };
    let remarks = Vec::from_iter(plan.warnings.iter().chain(&plan.notes));
    html! {
        @for problem in &plan.errors { (listed(problem)) }
        @if plan.known_findings > 0 { li { "The baseline hides " (plural(plan.known_findings, "finding")) "." } }
        @for (concern, group) in grouped(&plan.filtered, |finding| finding.concern) {
            li { "The filters hide " (plural(group.len(), "finding")) " of " code { (concern.name()) } "." }
        }
        @for rule in &plan.disabled { li { "The rule " code { (rule) } " is switched off." } }
        @if !remarks.is_empty() {
            li {
                details open[remarks.len() <= MAX_UNFOLDED] {
                    summary { "The run has remarks on " (plural(remarks.len(), "path")) "." }
                    ul { @for problem in remarks { (listed(problem)) } }
                }
            }
        }
        @if !plan.left_out.is_empty() {
            li {
                details open[plan.left_out.len() <= MAX_UNFOLDED] {
                    summary { (prose("Ignore files and `exclude` kept ")) (plural(plan.left_out.len(), "path")) " from being read." }
                    ul { @for path in &plan.left_out { li { code { (places.shown(path)) } } } }
                }
            }
        }
    }
}

pub fn automatic(plan: &Plan) -> Markup {
    let mut counts: Vec<_> = plan.counts.iter().filter(|&(_, &count)| count > 0).collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    html! {
        h2 { "What is automatic" }
        @if counts.is_empty() {
            p { (prose("`hipify-ts rewrite` has nothing to edit in the files that were read.")) }
        } @else {
            @if plan.is_written {
                p { (prose("`hipify-ts rewrite` made this many edits of each kind.")) }
            } @else {
                p { (prose("`hipify-ts rewrite` makes this many edits of each kind, and `--dry-run` shows them as a diff.")) }
            }
            ul.counts { @for (topic, count) in counts { li { strong { (count) } " × " (topic.title()) } } }
        }
    }
}
