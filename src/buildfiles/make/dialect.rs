//! Tells GNU Make's files from those of other tools that go by the same names.

use std::path::Path;

use crate::buildfiles::editor;
use crate::source::Source;

/// The suffixes by which a `Makefile.*` is in no dialect of Make.
pub const OTHER_LANGUAGES: &[&str] = &[
    "bat", "cmd", "html", "js", "json", "lua", "pl", "ps1", "rb", "rst", "toml", "xml", "yaml", "yml",
];
/// How the suffixes start that name a system whose usual Make is another.
const SYSTEMS: &[&str] = &[
    "bcc", "bmake", "borland", "msvc", "msc", "nmake", "nmk", "vc", "nt", "vs", "w32", "w64", "wat", "win",
];
const NMAKE: &[&str] = &["else", "endif", "error", "if", "ifdef", "ifndef", "include", "message"];
const BSD_MAKE: &[&str] = &["endfor", "endif", "for", "if", "ifdef", "ifndef", "include"];
const GNU_MAKE: &[&str] = &[
    "ifeq",
    "ifneq",
    "$(shell ",
    "$(wildcard ",
    "$(patsubst ",
    "$(addprefix ",
    "%.o",
    "%.obj",
];

/// Whether a file that is named as a Makefile is for NMAKE, BSD make or some other program.
pub fn is_for_another_tool(path: &Path, source: &Source) -> bool {
    let text = editor::plain_text(source);
    let has_directive = |sign: char, keywords: &[&str]| {
        let words = text
            .lines()
            .filter_map(|line| line.strip_prefix(sign)?.split_whitespace().next());
        words
            .into_iter()
            .any(|word| keywords.iter().any(|it| word.eq_ignore_ascii_case(it)))
    };
    let suffix = path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_ascii_lowercase();
    let names_system = suffix.ends_with("bsd") || SYSTEMS.iter().any(|start| suffix.starts_with(start));
    let is_script = text
        .lines()
        .next()
        .is_some_and(|first| first.starts_with("#!") && !first.contains("make"));
    let may_be_gnus = || GNU_MAKE.iter().any(|sign| text.contains(sign));
    is_script
        || text.contains("$**") && !may_be_gnus()
        || has_directive('!', NMAKE)
        || has_directive('.', BSD_MAKE)
        || names_system && !may_be_gnus()
}
