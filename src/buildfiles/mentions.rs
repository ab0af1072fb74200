//! The words of a build file that may be paths, split into their parts. `project` says what they lead to.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::editor::{Editor, closing_bracket, is_name_char};
use crate::diagnostic::Concern;

/// Variables refer to others no deeper than this, and longer words are no paths.
const MAX_DEPTH: usize = 8;
const MAX_WORD: usize = 1 << 16;
const SEPARATORS: &[u8] = b" \t\r\n;,:=<>|()\"'`&\\$[]{}!^";
pub const FOLDER_FLAGS: &[&str] = &["-I", "-L", "-isystem", "-iquote"];

/// Where a path starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// The build file's folder.
    Here,
    /// The top of a project at or above that.
    Above,
    Unknown,
    /// The build's own folder, which mirrors the sources.
    Built,
    /// Where files are installed, or searched for.
    Installed,
}

/// What a word with no dot or slash is, where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Folder,
    /// A folder that the build goes on in.
    Entered,
    /// A folder, and also something that must keep its spelling.
    FolderAndName,
    /// It may be a folder.
    Argument,
    Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    /// The build only reads what the path leads to.
    Reads,
    MayWrite,
}

/// A word as its command gives it.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    pub start: Start,
    pub place: Place,
    pub access: Access,
    /// Whether `*` in it goes into folders.
    pub is_recursive: bool,
}

impl<'a> Word<'a> {
    pub fn new(text: &'a str, place: Place, access: Access) -> Self {
        Self {
            text,
            start: Start::Here,
            place,
            access,
            is_recursive: false,
        }
    }
}

/// What stands between two slashes, byte for byte, with marks in place of what is not a name's own text.
#[derive(Clone, Debug)]
pub struct Part {
    pub at: usize,
    pub text: Vec<u8>,
}

impl Part {
    /// Each byte of a reference to a variable.
    pub const VARIABLE: u8 = 1;
    /// A backslash that makes the next character part of the name.
    pub const ESCAPE: u8 = 2;
    /// A `*` that goes into folders.
    pub const RECURSIVE: u8 = 3;
}

#[derive(Clone, Debug)]
pub struct Mention {
    /// The path, without a flag or a variable before it.
    pub span: Range<usize>,
    pub start: Start,
    /// The way from the start to the first part, which a variable holds.
    pub lead: Vec<u8>,
    pub parts: Vec<Part>,
    /// Whether it has a slash, or follows a variable.
    pub has_slash: bool,
    pub place: Place,
    pub access: Access,
    /// Whether its file makes other names of what its patterns match, or paths of other names.
    pub joins_stems: bool,
    /// Whether the tool is switched off there.
    pub is_fixed: bool,
}

/// What a run does to a mention.
#[derive(Default)]
pub struct Verdict {
    pub edits: Vec<(Range<usize>, String)>,
    /// Why a person should look at it.
    pub doubt: Option<&'static str>,
}

/// What a kind of build file knows of its own text.
pub struct Reader<'a> {
    /// The one word that a variable is ever set to.
    values: FxHashMap<&'a str, &'a str>,
    /// The names of the projects that the file declares.
    projects: &'a [&'a str],
    joins_stems: bool,
}

impl<'a> Reader<'a> {
    /// Each assignment has its variable, and its value if that is one word.
    pub fn new(
        assignments: impl IntoIterator<Item = (&'a str, Option<&'a str>)>,
        projects: &'a [&'a str],
        joins_stems: bool,
    ) -> Self {
        let mut all = FxHashMap::default();
        for (name, value) in assignments {
            all.entry(name).and_modify(|earlier| *earlier = None).or_insert(value);
        }
        let values = all
            .into_iter()
            .filter_map(|(name, value)| Some((name, value?)))
            .collect();
        Self {
            values,
            projects,
            joins_stems,
        }
    }

    pub fn mentions<'w>(&self, editor: &Editor, words: impl IntoIterator<Item = Word<'w>>) -> Vec<Mention> {
        let mut mentions = Vec::new();
        let paths = words.into_iter().filter(|word| word.text.len() <= MAX_WORD);
        paths.for_each(|word| self.split(editor, word, 0, &mut mentions));
        mentions
    }

    fn split(&self, editor: &Editor, word: Word, depth: usize, mentions: &mut Vec<Mention>) {
        let text = word
            .text
            .strip_prefix(['"', '\''])
            .and_then(|rest| rest.strip_suffix(['"', '\'']))
            .unwrap_or(word.text);
        let at = editor.place(text).start;
        let (masked, inner) = self.mask(editor, text, word.is_recursive);
        for text in inner.into_iter().filter(|_| depth < MAX_DEPTH) {
            self.split(
                editor,
                Word {
                    text,
                    start: Start::Unknown,
                    place: Place::Name,
                    ..word
                },
                depth + 1,
                mentions,
            );
        }
        // A name may hold a separator, as `a b.cu` does, and stand in a list all the same.
        let is_odd_name = |name: &[u8]| name.iter().any(|byte| SEPARATORS.contains(byte)) && editor.tree.has_name(name);
        let is_odd_path = |path: &[u8]| {
            let flagless = FOLDER_FLAGS
                .iter()
                .find_map(|flag| path.strip_prefix(flag.as_bytes()))
                .unwrap_or(path);
            flagless.split(|&byte| byte == b'/').any(is_odd_name)
        };
        let between = |range: Range<usize>, separators| match is_odd_path(&masked[range.clone()]) {
            true => vec![range],
            false => pieces(&masked, range, separators),
        };
        for range in between(0..masked.len(), b";:<>")
            .into_iter()
            .flat_map(|item| between(item, SEPARATORS))
        {
            let before = text[..range.start].trim_end_matches(['"', '\'', ' ', '=']);
            let word = if FOLDER_FLAGS.contains(&before) {
                Word {
                    place: Place::Folder,
                    access: Access::Reads,
                    ..word
                }
            } else {
                word
            };
            // nvcc's `-x cu` names a language.
            if !editor.text[..at + range.start]
                .trim_end_matches([' ', '=', ';', '"'])
                .ends_with("-x")
            {
                mentions.extend(self.mention(editor, word, at + range.start, &masked[range]));
            }
        }
    }

    /// A word's own bytes with the marks of [`Part`], and the arguments of the references in it.
    fn mask<'t>(&self, editor: &Editor, text: &'t str, is_recursive: bool) -> (Vec<u8>, Vec<&'t str>) {
        let (mut masked, mut inner, mut at) = (editor.bytes(text).to_vec(), Vec::new(), 0);
        while let Some(&byte) = text.as_bytes().get(at) {
            let rest = &text[at..];
            let (mark, length) = match (byte, reference(rest)) {
                _ if rest.starts_with("$*") => (b'%', 2),
                (_, Some((length, name))) => {
                    inner.extend(name.split_once([':', ' ']).map(|(_, arguments)| arguments));
                    (Part::VARIABLE, length)
                }
                (b'\\', _) if rest[1..].starts_with([' ', '(', ')', '#', ':', ',', '&']) => (Part::ESCAPE, 1),
                (b'*', _) if is_recursive => (Part::RECURSIVE, 1),
                _ => (masked[at], 1),
            };
            masked[at..at + length].fill(mark);
            at += length;
        }
        (masked, inner)
    }

    fn mention(&self, editor: &Editor, mut word: Word, mut at: usize, mut masked: &[u8]) -> Option<Mention> {
        if let Some(flag) = FOLDER_FLAGS.iter().find(|flag| masked.starts_with(flag.as_bytes())) {
            (word.place, word.access, at, masked) =
                (Place::Folder, Access::Reads, at + flag.len(), &masked[flag.len()..]);
        }
        let (mut start, mut lead, has_slash) = (word.start, Vec::new(), masked.contains(&b'/'));
        match *masked.first()? {
            b'/' | b'~' | b'-' => return None,
            Part::VARIABLE => {
                let (length, name) = reference(&editor.text[at..at + masked.len()])?;
                let ends_folder = masked.get(length) == Some(&b'/')
                    || self.values.get(name).is_some_and(|value| value.ends_with('/'));
                if ends_folder {
                    let (from, way) = self.expand(editor, &editor.text[at..at + length], 0)?;
                    (start, lead) = (if start == Start::Here { from } else { start }, way);
                    let skipped = length + usize::from(masked.get(length) == Some(&b'/'));
                    (at, masked) = (at + skipped, &masked[skipped..]);
                } else {
                    start = Start::Unknown;
                }
            }
            _ => {}
        }
        let mut offset = at;
        let part = |text: &[u8]| {
            let at = offset;
            offset += text.len() + 1;
            (!text.is_empty()).then(|| Part {
                at,
                text: text.to_vec(),
            })
        };
        let mut parts: Vec<_> = masked.split(|&byte| byte == b'/').filter_map(part).collect();
        // A lone suffix, as in `$(SOURCES:.cu=.o)`, stands for every file that has it.
        if let [only] = &mut parts[..]
            && (only.text.eq_ignore_ascii_case(b".cu") || only.text.starts_with(b".cu."))
        {
            only.text.insert(0, b'%');
            only.at = only.at.wrapping_sub(1);
        }
        let (span, is_fixed) = (at..at + masked.len(), editor.is_off(at));
        let Word { place, access, .. } = word;
        (!parts.is_empty()).then_some(Mention {
            span,
            start,
            lead,
            parts,
            has_slash,
            place,
            access,
            joins_stems: self.joins_stems,
            is_fixed,
        })
    }

    /// Where a folder is that may start with a variable. None if it is not the project's.
    fn expand(&self, editor: &Editor, folder: &str, depth: usize) -> Option<(Start, Vec<u8>)> {
        let (start, mut way, rest) = match reference(folder) {
            _ if folder.starts_with(['/', '~']) || folder.starts_with("$ENV") => return None,
            Some((length, name)) => {
                let (start, way) = match self.values.get(name).filter(|_| depth < MAX_DEPTH) {
                    Some(value) => self.expand(editor, value, depth + 1)?,
                    None => (start_of(name, self.projects)?, Vec::new()),
                };
                (start, way, folder[length..].trim_start_matches('/'))
            }
            None => (Start::Here, Vec::new(), folder),
        };
        if rest.contains(['$', '*', '%', '"', '`', ' ']) {
            return Some((
                if matches!(start, Start::Built | Start::Installed) {
                    start
                } else {
                    Start::Unknown
                },
                Vec::new(),
            ));
        }
        if !rest.is_empty() {
            way.extend(editor.bytes(rest).iter().chain(b"/"));
        }
        Some((start, way))
    }
}

/// What stands between the separators in a range, unless they are escaped.
fn pieces(masked: &[u8], range: Range<usize>, separators: &[u8]) -> Vec<Range<usize>> {
    let is_separator = |&at: &usize| separators.contains(&masked[at]) && (at == 0 || masked[at - 1] != Part::ESCAPE);
    let mut start = range.start;
    let ends = range.clone().filter(is_separator).chain([range.end]);
    ends.map(|end| std::mem::replace(&mut start, end + 1)..end).collect()
}

/// The length of the reference to a variable that a text starts with, and what stands in its brackets.
fn reference(text: &str) -> Option<(usize, &str)> {
    let rest = text.strip_prefix('$')?;
    let rest = rest
        .strip_prefix('$')
        .or(rest.strip_prefix("ENV").filter(|rest| rest.starts_with('{')))
        .unwrap_or(rest);
    let before = text.len() - rest.len();
    if !rest.starts_with(['(', '{']) {
        let length = if rest.starts_with('@') {
            1
        } else {
            rest.find(|c| !is_name_char(c)).unwrap_or(rest.len())
        };
        return (length > 0).then(|| (before + length, &rest[..length]));
    }
    Some(closing_bracket(rest).map_or((text.len(), ""), |close| (before + close + 1, &rest[1..close])))
}

/// Where the variables lead that a build doesn't set itself. None for the toolkit's and the system's.
fn start_of(variable: &str, projects: &[&str]) -> Option<Start> {
    let has = |words: &[&str]| words.iter().any(|word| variable.to_ascii_uppercase().contains(word));
    match variable {
        "CURDIR" | "PWD" | "shell pwd" | "CMAKE_CURRENT_SOURCE_DIR" | "CMAKE_CURRENT_LIST_DIR" => Some(Start::Here),
        "CMAKE_SOURCE_DIR" | "PROJECT_SOURCE_DIR" => Some(Start::Above),
        _ if variable
            .strip_suffix("_SOURCE_DIR")
            .is_some_and(|name| projects.contains(&name)) =>
        {
            Some(Start::Above)
        }
        _ if has(&["BINARY_DIR"]) => Some(Start::Built),
        _ if has(&["INSTALL", "PREFIX", "DESTDIR"]) && !has(&["CUDA"]) => Some(Start::Installed),
        _ if has(&[
            "HOME",
            "TOOLKIT",
            "CUDA_PATH",
            "CUDA_ROOT",
            "CUDA_INSTALL",
            "ROCM",
            "NVHPC",
        ]) =>
        {
            None
        }
        _ => Some(Start::Unknown),
    }
}

/// Makes each path lead to the same files after the run, or reports it.
pub fn follow(editor: &mut Editor, mentions: &[Mention]) {
    for mention in mentions {
        let Verdict { edits, doubt } = editor.tree.judge(mention);
        for (range, new) in edits {
            editor.replace_range(range, &new);
        }
        if let Some(doubt) = doubt {
            let path = &editor.text[mention.span.clone()];
            let message = format!("`{}` {doubt}", String::from_utf8_lossy(editor.bytes(path)));
            editor.report(Concern::MovedFile, path, message);
        }
    }
}
