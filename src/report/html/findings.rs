//! The page's findings: their totals by kind and by folder, and the list that those link to.
//!
//! Each finding stands once, in its folder's section. A link to a folder or a kind hides the others, by CSS's `:target`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use maud::{Markup, html};

use super::pieces::{Group, Places, badge, files, grouped, prose};
use crate::diagnostic::{Concern, Severity};
use crate::project::{Located, Plan, common_folder};
use crate::report::{plural, printable, printable_within_line};

pub struct Folder<'a> {
    path: &'a Path,
    /// Its subfolders' too.
    all: Group<'a>,
    own: Group<'a>,
    inner: Vec<Folder<'a>>,
}

impl<'a> Folder<'a> {
    /// The deepest one that holds all of these findings.
    pub fn holding(all: Group<'a>) -> Self {
        let folder_of = |it: &'a Located| it.path.parent().unwrap_or(&it.path);
        let depth = common_folder(all.iter().map(|it| folder_of(it))).map_or(0, |it| it.components().count());
        let mut groups = grouped(all.iter().copied(), |it| folder_of(it).components().nth(depth));
        let own = groups.remove(&None).unwrap_or_default();
        let mut inner = Vec::from_iter(groups.into_values().map(Self::holding));
        inner.sort_by_key(|it| Reverse((it.count(Severity::Error), it.all.len())));
        let path = all
            .first()
            .and_then(|it| it.path.ancestors().find(|above| above.components().count() == depth));
        Self {
            path: path.unwrap_or(Path::new("")),
            all,
            own,
            inner,
        }
    }

    fn count(&self, severity: Severity) -> usize {
        self.all.iter().filter(|it| it.severity == severity).count()
    }

    fn address(&self, places: &Places) -> String {
        places.address(self.path) + "/"
    }
}

/// The worst first.
fn by_kind<'a>(findings: impl IntoIterator<Item = &'a Located>) -> Vec<(Concern, Severity, Group<'a>)> {
    let groups = grouped(findings, |it| (it.concern, it.severity)).into_iter();
    let mut kinds = Vec::from_iter(groups.map(|((concern, severity), group)| (concern, severity, group)));
    kinds.sort_by_key(|(concern, severity, group)| (*severity, concern.page().effort, Reverse(group.len())));
    kinds
}

/// The style that leaves only one kind in the list.
pub fn filters(plan: &Plan) -> String {
    let filter = |concern: Concern| {
        let name = concern.name();
        let others = format!(".kind:not(.{name}), .folder:not(:has(> .{name})) > h3");
        format!("#{name}:target ~ .list :is({others}) {{ display: none; }}\n")
    };
    grouped(&plan.findings, |it| it.concern)
        .into_keys()
        .map(filter)
        .collect()
}

pub fn tables(places: &Places, plan: &Plan, top: &Folder) -> Markup {
    html! {
        h2 { "What is left, by kind" }
        p { "The effort is for each file, and for someone who knows the code." }
        table {
            tr { th { "Kind" } th.wide { "What it is" } th { "Severity" } th { "Effort" } th.number { "Count" } th.number.wide { "Files" } }
            @for (concern, severity, group) in by_kind(&plan.findings) {
                tr {
                    td { a href={ "#" (concern.name()) } { (concern.name()) } }
                    td.wide { (prose(&concern.page().summary)) }
                    td { (badge(&severity.to_string())) }
                    td { (badge(concern.page().effort.name())) }
                    td.number { (group.len()) }
                    td.number.wide { (files(&group)) }
                }
            }
        }
        h2 { "What is left, by folder" }
        p { "A folder's counts include its subfolders. Its link shows only its findings." }
        table {
            tr { th { "Folder" } th.number { "Errors" } th.number { "Warnings" } th.number { "Files" } }
            (rows(places, top, None, 0))
        }
    }
}

fn rows(places: &Places, folder: &Folder, above: Option<&Path>, depth: usize) -> Markup {
    let inside = above.and_then(|above| folder.path.strip_prefix(above).ok());
    let name = inside.map_or_else(|| places.shown(folder.path), |it| printable(&it.to_string_lossy()));
    html! {
        tr {
            td.path style={ "--depth: " (depth) } {
                a href={ "#" (folder.address(places)) } { code { @if name == "." { "All" } @else { (name) "/" } } }
            }
            td.number { (folder.count(Severity::Error)) }
            td.number { (folder.count(Severity::Warning)) }
            td.number { (files(&folder.all)) }
        }
        @for inner in &folder.inner { (rows(places, inner, Some(folder.path), depth + 1)) }
    }
}

pub fn list(places: &Places, plan: &Plan, top: &Folder) -> Markup {
    html! {
        h2 #all { "Each finding" }
        @for (concern, group) in grouped(&plan.findings, |it| it.concern) {
            p.chosen id=(concern.name()) {
                strong { (plural(group.len(), "finding")) " of " (concern.name()) ". " } a href="#all" { "Show all kinds" }
            }
        }
        div.list { (nested(places, top, places.top.parent())) }
    }
}

/// A folder's section, inside one for each folder on the way to it, so that those have an address too.
fn nested(places: &Places, folder: &Folder, above: Option<&Path>) -> Markup {
    let is_between =
        |it: &&Path| above.is_some_and(|above| it.starts_with(above) && *it != above) && it.starts_with(&places.top);
    let between = folder.path.ancestors().skip(1).take_while(is_between);
    between.fold(
        section(places, folder),
        |inner, path| html! { section.folder id={ (places.address(path)) "/" } { (inner) } },
    )
}

fn section(places: &Places, folder: &Folder) -> Markup {
    let address = folder.address(places);
    html! {
        section.folder id=(address) {
            h3.bare[folder.own.is_empty()] { a href={ "#" (address) } { code { (places.shown(folder.path)) "/" } } }
            p.chosen {
                (plural(folder.count(Severity::Error), "error")) " and " (plural(folder.count(Severity::Warning), "warning"))
                " in this folder and below it. " a href="#all" { "Show all folders" }
            }
            @for (concern, severity, group) in by_kind(folder.own.iter().copied()) { (kind(places, concern, severity, &group)) }
            @for inner in &folder.inner { (nested(places, inner, Some(folder.path))) }
        }
    }
}

fn kind(places: &Places, concern: Concern, severity: Severity, group: &Group) -> Markup {
    let page = concern.page();
    let mut taken: BTreeMap<String, usize> = BTreeMap::new();
    let mut address_of = |finding: &Located| {
        let address = format!("{}:{}:{}", places.address(&finding.path), finding.line, concern.name());
        let count = taken.entry(address.clone()).or_default();
        *count += 1;
        if *count == 1 {
            address
        } else {
            format!("{address}:{count}")
        }
    };
    html! {
        div class={ "kind " (concern.name()) } {
            h4 { (concern.name()) " " (badge(&severity.to_string())) " " (badge(page.effort.name())) }
            p { (prose(&page.why)) }
            p { strong { "What to do: " } (prose(&page.fix)) }
            @for finding in group {
                @let address = address_of(finding);
                article id=(address) {
                    p {
                        a.place href={ "#" (address) } { code { (places.shown(&finding.path)) ":" (finding.line) } }
                        " " (places.message(&finding.message))
                    }
                    (source(finding))
                }
            }
        }
    }
}

fn source(finding: &Located) -> Markup {
    let shown = printable_within_line;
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
