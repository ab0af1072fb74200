//! What all of the page is made of: paths that say nothing of the machine, prose, and groups of findings.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use maud::{Markup, html};

use crate::project::{Located, Plan, git_root, slashed};
use crate::report::{View, printable};

/// Findings that have something in common, in the order of their places.
pub type Group<'a> = Vec<&'a Located>;

pub struct Places {
    /// The folder that holds all that was asked for.
    pub checked: PathBuf,
    /// Paths are shown from here.
    pub top: PathBuf,
    /// The machine's folders that a message may name, longest first, and what stands for each.
    hidden: Vec<(String, String)>,
}

impl Places {
    pub fn new(view: &View, plan: &Plan) -> Self {
        let checked = plan.given_folder();
        let top = git_root(&checked)
            .filter(|top| top.starts_with(&plan.root))
            .unwrap_or(&checked)
            .to_owned();
        let home = std::env::home_dir().map(|it| (it, "~/".to_owned()));
        let from_top = |folder: &Path| {
            let way = text(&pathdiff::diff_paths(folder, &top).unwrap_or_default());
            (folder.to_owned(), if way.is_empty() { way } else { way + "/" })
        };
        let folders = [from_top(&top), from_top(&view.folder)].into_iter().chain(home);
        let mut hidden = Vec::from_iter(
            folders
                .filter(|it| it.0.parent().is_some())
                .map(|(folder, short)| (text(&folder) + "/", short)),
        );
        hidden.sort_by_key(|it| std::cmp::Reverse(it.0.len()));
        Self { checked, top, hidden }
    }

    /// `pytorch/aten`, for a folder of a project.
    pub fn title(&self) -> String {
        let above = self.top.parent().unwrap_or(&self.top);
        printable(&text(self.checked.strip_prefix(above).unwrap_or(&self.checked)))
    }

    fn relative(&self, path: &Path) -> PathBuf {
        let way = pathdiff::diff_paths(path, &self.top).unwrap_or_default();
        if way.as_os_str().is_empty() { ".".into() } else { way }
    }

    pub fn shown(&self, path: &Path) -> String {
        printable(&text(&self.relative(path)))
    }

    /// A path as it can stand in an address. A browser spells a typed one in the same way.
    pub fn address(&self, path: &Path) -> String {
        let spell = |byte: u8| match byte.is_ascii_graphic() && !b"\"<>`%#".contains(&byte) {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        };
        slashed(&self.relative(path)).into_iter().map(spell).collect()
    }

    /// The prose of a message that may name paths, as a compiler's do.
    pub fn message(&self, message: &str) -> Markup {
        let shorten = |word: &str| {
            let path = word.trim_start_matches(['`', '\'', '"', '(']);
            let short = self
                .hidden
                .iter()
                .find_map(|(folder, short)| Some(short.clone() + path.strip_prefix(folder)?));
            short.map_or(word.to_owned(), |short| word.replacen(path, &short, 1))
        };
        // The top's name may have blanks.
        let message = match self.top.parent() {
            Some(_) => message.replace(&(text(&self.top) + "/"), ""),
            None => message.to_owned(),
        };
        prose(&String::from_iter(message.split_inclusive(' ').map(shorten)))
    }
}

fn text(path: &Path) -> String {
    String::from_utf8_lossy(&slashed(path)).into_owned()
}

pub fn grouped<'a, K: Ord>(
    findings: impl IntoIterator<Item = &'a Located>,
    key: impl Fn(&'a Located) -> K,
) -> BTreeMap<K, Group<'a>> {
    let mut groups: BTreeMap<_, Group> = BTreeMap::new();
    findings
        .into_iter()
        .for_each(|finding| groups.entry(key(finding)).or_default().push(finding));
    groups
}

pub fn files(findings: &[&Located]) -> usize {
    BTreeSet::from_iter(findings.iter().map(|finding| &finding.path)).len()
}

/// A message with its `code` set apart.
pub fn prose(text: &str) -> Markup {
    html! {
        @for (index, piece) in printable(text).split('`').enumerate() {
            @if index % 2 == 1 { code { (piece) } } @else { (piece) }
        }
    }
}

pub fn badge(name: &str) -> Markup {
    html! { span class={ "badge " (name) } { (name) } }
}
