//! A plan as one page, for the person who decides on a port. It has no script, and loads nothing.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{View, plural, printable, text};
use crate::diagnostic::{Concern, Effort, Severity};
use crate::project::{Located, Plan, Problem};

/// With more findings than this, each rule's start folded.
const MAX_UNFOLDED: usize = 40;

/// Findings that have something in common, in the order of their places.
type Group<'a> = Vec<&'a Located>;

pub fn page(view: &View, plan: &Plan) -> String {
    let name = printable(&plan.root.file_name().unwrap_or_default().to_string_lossy());
    let mut concerns = Vec::from_iter(grouped(&plan.findings, |finding| finding.concern));
    concerns.sort_by_key(|(concern, group)| (group[0].severity, concern.page().effort, Reverse(group.len())));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { "Porting " (name) " to HIP" }
                style { (PreEscaped(include_str!("html.css"))) }
            }
            body {
                h1 { "Porting " (name) " to HIP" }
                (failures(view, plan))
                (overview(plan))
                (gaps(view, plan))
                (automatic(plan))
                @if !concerns.is_empty() {
                    (by_concern(&concerns))
                    (by_folder(view, plan))
                    h2 { "Each finding" }
                    @for (concern, group) in &concerns {
                        (findings(view, *concern, group, plan.findings.len() <= MAX_UNFOLDED))
                    }
                }
                footer { "hipify-ts " (env!("CARGO_PKG_VERSION")) }
            }
        }
    };
    page.into_string() + "\n"
}

fn grouped<'a, K: Ord>(findings: &'a [Located], key: impl Fn(&'a Located) -> K) -> BTreeMap<K, Group<'a>> {
    let mut groups: BTreeMap<_, Group> = BTreeMap::new();
    findings
        .iter()
        .for_each(|finding| groups.entry(key(finding)).or_default().push(finding));
    groups
}

fn files<'a>(findings: impl IntoIterator<Item = &'a Located>) -> usize {
    BTreeSet::from_iter(findings.into_iter().map(|finding| &finding.path)).len()
}

/// A message with its `code` set apart.
fn prose(text: &str) -> Markup {
    html! {
        @for (index, piece) in printable(text).split('`').enumerate() {
            @if index % 2 == 1 { code { (piece) } } @else { (piece) }
        }
    }
}

fn badge(name: &str) -> Markup {
    html! { span class={ "badge " (name) } { (name) } }
}

fn overview(plan: &Plan) -> Markup {
    let [errors, warnings, notes] = [Severity::Error, Severity::Warning, Severity::Note].map(|it| plan.count(it));
    let cards = [
        (
            plan.counts.values().sum(),
            "automatic edit",
            format!("in {} of {}", plan.edited_files(), plural(plan.files.len(), "file")),
            "edits",
        ),
        (errors, "error", "won't compile or build for AMD".to_owned(), "error"),
        (
            warnings,
            "warning",
            "may behave differently on AMD".to_owned(),
            "warning",
        ),
    ];
    let hardest = |group: Group| {
        let to_do = group.iter().filter(|it| it.severity != Severity::Note);
        to_do.map(|it| it.concern.page().effort).min()
    };
    let efforts: Vec<_> = grouped(&plan.findings, |finding| &finding.path)
        .into_values()
        .filter_map(hardest)
        .collect();
    let share = |effort: Effort| {
        let count = efforts.iter().filter(|&&it| it == effort).count();
        (count > 0).then(|| format!("{} for {}", effort.name(), plural(count, "file")))
    };
    html! {
        div.cards {
            @for (count, noun, meaning, class) in cards {
                div class={ "card " (class) } { strong { (plural(count, noun)) } (meaning) }
            }
        }
        p {
            @if efforts.is_empty() && !plan.errors.is_empty() {
                "These counts leave out what failed. "
            } @else if plan.is_without_cuda() {
                strong { "No CUDA was read, so nothing was checked. " }
            } @else if efforts.is_empty() {
                "Nothing was found to do by hand" (text::known(plan)) ". "
            } @else {
                "A person has to look at " (plural(errors + warnings, "finding")) " in " (plural(efforts.len(), "file"))
                (text::known(plan)) ". By each file's hardest finding, expect "
                (Vec::from_iter(Effort::ALL.into_iter().filter_map(share)).join(", ")) ". "
            }
            @if notes > 0 { (plural(notes, "finding")) " below " (if notes == 1 { "is only a note. " } else { "are only notes. " }) }
            @if plan.was_compiled {
                "A HIP compiler has read the port, and its errors are among the findings."
            } @else {
                (prose("No compiler has read the port yet. `check --compile` gives it to your HIP compiler, which may find more."))
            }
        }
    }
}

fn listed(view: &View, problem: &Problem) -> Markup {
    html! { li { code { (view.shown(&problem.path)) } ": " (prose(&problem.message)) } }
}

fn failures(view: &View, plan: &Plan) -> Markup {
    html! {
        @if !plan.errors.is_empty() {
            div.card.error {
                strong { "This report is incomplete: " (plural(plan.errors.len(), "path")) " failed" }
                ul { @for problem in &plan.errors { (listed(view, problem)) } }
            }
        }
    }
}

/// What was not read, and the findings that are not shown.
fn gaps(view: &View, plan: &Plan) -> Markup {
    let items = html! {
        @for problem in plan.warnings.iter().chain(&plan.notes) { (listed(view, problem)) }
        @if plan.known_findings > 0 { li { "The baseline hides " (plural(plan.known_findings, "finding")) "." } }
        @for (concern, group) in grouped(&plan.filtered, |finding| finding.concern) {
            li { "The filters hide " (plural(group.len(), "finding")) " of " code { (concern.name()) } "." }
        }
        @for rule in &plan.disabled { li { "The rule " code { (rule) } " is switched off." } }
        @if !plan.left_out.is_empty() {
            li {
                details open[plan.left_out.len() <= MAX_UNFOLDED] {
                    summary { (prose("Ignore files and `exclude` kept ")) (plural(plan.left_out.len(), "path")) " from being read." }
                    ul { @for path in &plan.left_out { li { code { (view.shown(path)) } } } }
                }
            }
        }
    };
    html! { @if !items.0.is_empty() { h2 { "What this report leaves out" } ul { (items) } } }
}

fn automatic(plan: &Plan) -> Markup {
    let mut counts: Vec<_> = plan.counts.iter().filter(|&(_, &count)| count > 0).collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    html! {
        h2 { "What is automatic" }
        @if counts.is_empty() {
            p { (prose("`hipify-ts rewrite` has nothing to edit in the files that were read.")) }
        } @else {
            p { (prose("`hipify-ts rewrite` makes this many edits of each kind, and `--dry-run` shows them as a diff.")) }
            ul.counts { @for (topic, count) in counts { li { strong { (count) } " " (topic.title()) } } }
        }
    }
}

fn by_concern(concerns: &[(Concern, Group)]) -> Markup {
    html! {
        h2 { "What is left, by kind" }
        p { "The effort is a rough estimate for each file, for someone who knows the code." }
        table {
            tr { th { "Rule" } th.wide { "What it is" } th { "Severity" } th { "Effort" } th.number { "Findings" } th.number { "Files" } }
            @for (concern, group) in concerns {
                tr {
                    td.name { a href={ "#" (concern.name()) } { (concern.name()) } }
                    td.wide { (prose(&concern.page().summary)) }
                    td { (badge(&group[0].severity.to_string())) }
                    td { (badge(concern.page().effort.name())) }
                    td.number { (group.len()) }
                    td.number { (files(group.iter().copied())) }
                }
            }
        }
    }
}

fn by_folder(view: &View, plan: &Plan) -> Markup {
    let count = |group: &Group, severity| group.iter().filter(|it| it.severity == severity).count();
    let mut folders = Vec::from_iter(grouped(&plan.findings, |finding| {
        finding.path.parent().unwrap_or(&finding.path)
    }));
    folders.sort_by_key(|(_, group)| Reverse((count(group, Severity::Error), group.len())));
    html! {
        h2 { "What is left, by folder" }
        table {
            tr { th { "Folder" } th.number { "Errors" } th.number { "Warnings" } th.number { "Files" } th.wide { "Rules" } }
            @for (folder, group) in &folders {
                tr {
                    td { code { @if *folder == view.folder { "." } @else { (view.shown(folder)) } } }
                    td.number { (count(group, Severity::Error)) }
                    td.number { (count(group, Severity::Warning)) }
                    td.number { (files(group.iter().copied())) }
                    td.wide {
                        @for concern in BTreeSet::from_iter(group.iter().map(|it| it.concern)) {
                            a.name href={ "#" (concern.name()) } { (concern.name()) } " "
                        }
                    }
                }
            }
        }
    }
}

fn findings(view: &View, concern: Concern, group: &Group, is_open: bool) -> Markup {
    let page = concern.page();
    html! {
        section id=(concern.name()) {
            h3 { (concern.name()) " " (badge(&group[0].severity.to_string())) " " (badge(page.effort.name())) }
            p { (prose(&page.why)) }
            p.next { strong { "Next step: " } (prose(&page.fix)) }
            details open[is_open] {
                summary { (plural(group.len(), "finding")) " in " (plural(files(group.iter().copied()), "file")) }
                @for finding in group {
                    article {
                        p { code.place { (view.shown(&finding.path)) ":" (finding.line) } " " (prose(&finding.message)) }
                        (source(finding))
                    }
                }
            }
        }
    }
}

fn source(finding: &Located) -> Markup {
    // No line starts a line of the page, so `::` in it can't start a workflow command.
    let shown = |text: &str| printable(&format!("|{text}"))[1..].to_owned();
    let ([before, place, after], [above, below]) = (&finding.snippet, &finding.context);
    let lines = |first: usize, lines: &[String]| {
        html! {
            @for (number, line) in (first..).zip(lines) { span data-line=(number) { (shown(line)) "\n" } }
        }
    };
    html! {
        pre {
            (lines(finding.line - above.len(), above))
            span.own data-line=(finding.line) { (shown(before)) mark { (shown(place)) } (shown(after)) "\n" }
            (lines(finding.line + 1, below))
        }
    }
}
