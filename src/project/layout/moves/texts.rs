//! Finds the paths in what the run never edits: strings, scripts, and the files of other builds.
//!
//! A name that a program or a script needs is held. One in a list that a person can mend is reported.

use std::cell::LazyCell;
use std::ops::Range;
use std::path::Path;

use bstr::ByteSlice;
use rayon::prelude::*;

use super::index::{Index, Pattern};
use super::{Moves, shown};
use crate::buildfiles::BuildFile;
use crate::diagnostic::{Concern, Finding};
use crate::engine::OptOuts;
use crate::names::hip_edits;
use crate::project::changes::Located;
use crate::project::discover::classify::is_compat_header;
use crate::project::discover::found::{File, Found};
use crate::project::kind::Kind;
use crate::project::paths::{self, name_of};
use crate::project::run::locating;
use crate::project::run::reading::read_source;
use crate::project::run::state::Run;
use crate::source::{Lines, Source};

const SCRIPTS: &[&str] = &[
    "bash", "bat", "cmd", "csh", "jl", "lua", "m", "pl", "ps1", "py", "pyx", "r", "rb", "rs", "sh", "zsh",
];
const BUILD_SCRIPTS: &[&str] = &["ac", "am", "build", "bzl", "gn", "gyp", "in", "pri", "pro"];
const BUILD_SCRIPT_NAMES: &[&str] = &[
    "setup.py",
    "build.py",
    "build.rs",
    "build.sh",
    "xmake.lua",
    "sconstruct",
    "sconscript",
    "wscript",
];
/// What tells of files and depends on none.
const RECORDS: &[&str] = &[
    "adoc", "csv", "d", "diff", "dox", "err", "htm", "html", "log", "markdown", "md", "out", "patch", "rst", "svg",
    "tex",
];
const RECORD_NAMES: &[&str] = &[
    "change",
    "compile_commands",
    "copying",
    "licen",
    "news",
    "notice",
    "readme",
];
/// A larger file is data, unless its name says otherwise.
const MAX_LIST_BYTES: u64 = 1 << 20;
const SEPARATORS: &[u8] = b" \t\r\n;,:=<>|()\"'`&[]{}!#";
/// Words after which a bare word is a folder.
const BEFORE_FOLDER: &[&str] = &[
    "cd",
    "pushd",
    "-C",
    "-S",
    "-I",
    "add_subdirectory",
    "chdir",
    "subdir",
    "import",
    "from",
];

/// Signs that a line puts a path together from words.
const JOINS_PATHS: &[&str] = &["path(", "Path(", "path.join(", "\" / ", " / \"", "' / ", " / '"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// Only its strings count.
    Source,
    Script,
    /// Its patterns choose what is compiled.
    BuildScript,
    List,
}

pub struct Text<'a> {
    path: &'a Path,
    source: Source,
    places: Vec<Place<'a>>,
}

struct Place<'a> {
    span: Range<usize>,
    entries: Vec<&'a Path>,
    holds: bool,
}

/// As far as the name says: a list that starts with `#!` is a script.
fn role(path: &Path, kind: Kind) -> Option<Role> {
    let name = name_of(path).to_str_lossy().to_ascii_lowercase();
    let suffix = name.rsplit_once('.').map_or("", |(_, suffix)| suffix);
    match kind {
        Kind::Source(_) | Kind::Excluded(_) => Some(Role::Source),
        Kind::Symlink => None,
        _ if BUILD_SCRIPTS.contains(&suffix) || BUILD_SCRIPT_NAMES.contains(&&*name) => Some(Role::BuildScript),
        _ if SCRIPTS.contains(&suffix) => Some(Role::Script),
        _ if RECORDS.contains(&suffix) || RECORD_NAMES.iter().any(|start| name.starts_with(start)) => None,
        _ if is_compat_header(path) || path.metadata().ok()?.len() > MAX_LIST_BYTES => None,
        _ => Some(Role::List),
    }
}

/// The files that name something that may be renamed.
pub fn read<'a>(moves: &Moves, run: &Run, found: &'a Found, index: &Index<'a>) -> Vec<Text<'a>> {
    let read_one = |(path, kind): (&'a Path, Kind)| {
        let (role, source) = (role(path, kind)?, read_source(run, path).ok()?);
        let role = if role == Role::List && source.text().starts_with(b"#!") {
            Role::Script
        } else {
            role
        };
        let search = Search {
            moves,
            run,
            index,
            role,
            file: path,
        };
        let places = search.places(source.text());
        (!places.is_empty()).then_some(Text { path, source, places })
    };
    let is_edited = |file: &File| matches!(file.kind, Kind::Build(_)) && (file.is_given || run.output.is_some());
    let files = found
        .files
        .iter()
        .filter(|file| !is_edited(file))
        .map(|file| (file.path.as_path(), file.kind));
    // A local `config.mk` is often ignored.
    let ignored = found
        .passed_over
        .iter()
        .filter(|path| BuildFile::of(path).is_some() && path.is_file());
    let all: Vec<_> = files.chain(ignored.map(|path| (path.as_path(), Kind::Other))).collect();
    all.into_par_iter().filter_map(read_one).collect()
}

pub fn hold(moves: &mut Moves, run: &Run, texts: &[Text]) {
    for text in texts {
        let lines = Lines::new(text.source.text(), 0);
        for place in text.places.iter().filter(|place| place.holds) {
            moves.keep_paths(place.entries.iter().copied(), || {
                let (line, word) = (
                    lines.index(place.span.start) + 1,
                    text.source.text()[place.span.clone()].as_bstr(),
                );
                format!(
                    "{}:{line} names `{word}`, and is not edited there",
                    shown(run, text.path)
                )
            });
        }
    }
}

pub fn report(moves: &Moves, run: &Run, texts: &[Text]) -> Vec<Located> {
    let report_one = |text: &Text| {
        let finding = |place: &Place| {
            let moved = place.entries.iter().rev().find(|entry| moves.renames(entry))?;
            let word = text.source.text()[place.span.clone()].as_bstr();
            let message = format!(
                "`{word}` names {}, which becomes {}",
                shown(run, moved),
                shown(run, &moves.new_path(moved))
            );
            Some(Finding::new(place.span.clone().into(), Concern::MovedFile, message))
        };
        locating::locate(
            run,
            text.path,
            &text.source,
            &OptOuts::default(),
            text.places.iter().filter_map(finding).collect(),
        )
    };
    texts.iter().flat_map(report_one).collect()
}

/// What stands between double quotes on a line.
fn strings(line: &[u8]) -> Vec<&[u8]> {
    let is_escaped = |at: usize| line[..at].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1;
    let is_character = |at: usize| line[..at].ends_with(b"'") && line[at + 1..].starts_with(b"'");
    let quotes: Vec<_> = line
        .find_iter("\"")
        .filter(|&at| !is_escaped(at) && !is_character(at))
        .collect();
    quotes.chunks_exact(2).map(|pair| &line[pair[0] + 1..pair[1]]).collect()
}

struct Search<'s, 'a> {
    moves: &'s Moves,
    run: &'s Run<'s>,
    index: &'s Index<'a>,
    role: Role,
    file: &'s Path,
}

impl<'a> Search<'_, 'a> {
    fn places(&self, text: &[u8]) -> Vec<Place<'a>> {
        let mut places = Vec::new();
        for line in text
            .split(|byte| b"\r\n".contains(byte))
            .filter(|line| self.is_code(line.trim_start()))
        {
            let strings = strings(line).into_iter();
            let joins = LazyCell::new(|| JOINS_PATHS.iter().any(|sign| line.contains_str(sign)));
            let builds_path = &|| *joins;
            let pieces: Vec<_> = if self.role == Role::Source {
                strings.clone().collect()
            } else {
                vec![line]
            };
            let words = pieces
                .iter()
                .flat_map(|piece| piece.split(|byte| SEPARATORS.contains(byte)));
            // A name may hold a separator.
            let odd = strings
                .chain(line.split_str("'").skip(1).step_by(2))
                .filter(|string| string.find_byteset(SEPARATORS).is_some());
            let mut before = &b""[..];
            for word in words.chain(odd).filter(|word| !word.is_empty()) {
                let start = word.as_ptr().addr() - text.as_ptr().addr();
                places.extend(self.place(start, word, std::mem::replace(&mut before, word), builds_path));
            }
        }
        places
    }

    fn is_code(&self, line: &[u8]) -> bool {
        let starts = |signs: &[&str]| signs.iter().any(|sign| line.starts_with_str(sign));
        match self.role {
            Role::Source if starts(&["#"]) => line[1..].trim_start().starts_with(b"define"),
            Role::Source => line.contains(&b'"') && !starts(&["//", "/*", "* "]),
            _ => !starts(&["#"]),
        }
    }

    fn place(&self, start: usize, word: &[u8], before: &[u8], builds_path: &dyn Fn() -> bool) -> Option<Place<'a>> {
        let is_import = matches!(before, b"import" | b"from") && self.role != Role::Source;
        let path = word.strip_prefix(b"-I").unwrap_or(word);
        let parts: Vec<_> = path
            .split(|byte| b"/\\".contains(byte) || is_import && *byte == b'.')
            .collect();
        let is_path = || {
            builds_path()
                || parts.len() > 1
                || path.len() < word.len()
                || BEFORE_FOLDER.iter().any(|known| known.as_bytes() == before)
        };
        let (mut entries, mut holds) = (Vec::new(), self.role != Role::List);
        for (at, &part) in parts.iter().enumerate() {
            let above = at.checked_sub(1).map(|at| parts[at]);
            if part.find_byteset(b"*%").is_some() && !hip_edits(part).is_empty() && self.role != Role::Source {
                let matching = self.index.matching(&Pattern::new(part), Path::new("")).into_iter();
                entries.extend(matching.filter(|entry| self.may_follow(entry, above)));
                holds &= self.role == Role::BuildScript;
            }
            for &entry in self.index.named(part) {
                let is_named = match self.index.is_folder(entry) {
                    true if is_import => self
                        .index
                        .children(entry)
                        .iter()
                        .any(|child| name_of(child).ends_with(b".py")),
                    true => {
                        (is_path() || self.role == Role::BuildScript)
                            && self.leads_through(entry, above, parts.get(at + 1).copied())
                    }
                    false => self.is_needed_file(entry) && self.may_follow(entry, above),
                };
                entries.extend(is_named.then_some(entry));
            }
        }
        entries.retain(|entry| entry.ancestors().any(|above| self.moves.renames(above)));
        // Of several entries of one name, those nearest to the file are meant.
        let scope = self
            .file
            .ancestors()
            .find(|scope| entries.iter().any(|entry| entry.starts_with(scope)))?;
        entries.retain(|entry| entry.starts_with(scope));
        Some(Place {
            span: start..start + word.len(),
            entries,
            holds,
        })
    }

    /// A file whose own name changes, or data that a program's string may tie to its folder.
    fn is_needed_file(&self, file: &Path) -> bool {
        let is_data = || self.run.settings.language_of(file).is_none() && name_of(file).contains(&b'.');
        self.moves.renames(file) || self.role == Role::Source && is_data()
    }

    /// Whether the part before an entry's name allows it to be that entry.
    fn may_follow(&self, entry: &Path, above: Option<&[u8]>) -> bool {
        above.is_none_or(|above| above == name_of(paths::folder_of(entry)) || self.index.named(above).is_empty())
    }

    fn leads_through(&self, folder: &Path, above: Option<&[u8]>, next: Option<&[u8]>) -> bool {
        let is_plain = |part: &[u8]| part.first().is_some_and(u8::is_ascii_alphanumeric);
        let has_next = || {
            next.is_some_and(|next| {
                self.index
                    .named(next)
                    .iter()
                    .any(|child| child.parent() == Some(folder))
            })
        };
        let is_start = above.is_none_or(|above| !is_plain(above) || above == name_of(paths::folder_of(folder)));
        self.moves.renames(folder) && (is_start || has_next() && above != Some(b"local"))
    }
}
