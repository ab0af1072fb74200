//! Reads a CMake file into commands, by `queries/cmake.scm`.

use std::cell::Cell;
use std::ops::Range;
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use tree_sitter::{Parser, Query, QueryCursor, StreamingIterator, Tree};

use crate::buildfiles::editor::Editor;
use crate::edit::Span;

/// The grammar reads one character at a time, and real files are far smaller and flatter.
const MAX_BYTES: usize = 1 << 20;
const MAX_DEPTH: usize = 256;

#[derive(Clone, Copy, Debug)]
pub struct Argument<'a> {
    pub whole: &'a str,
    /// Without its quotes.
    pub text: &'a str,
}

impl Argument<'_> {
    pub fn is_quoted(self) -> bool {
        self.text.len() < self.whole.len()
    }
}

#[derive(Debug)]
pub struct Command<'a> {
    pub range: Range<usize>,
    pub spelled_name: &'a str,
    /// In lower case.
    pub name: String,
    pub arguments: Vec<Argument<'a>>,
    /// Whether it stands outside every `if`, loop and function.
    pub is_at_top: bool,
    /// Whether an edit has left nothing in its place.
    pub is_removed: Cell<bool>,
    has_comment: bool,
}

pub fn read(text: &str) -> Result<(Vec<Command<'_>>, Vec<Span>)> {
    static QUERY: OnceLock<Option<Query>> = OnceLock::new();
    ensure!(
        text.len() <= MAX_BYTES,
        "it is larger than the limit of {} MiB for a CMake file",
        MAX_BYTES >> 20
    );
    let mut depth = 0usize;
    let deepest = text.bytes().map(|byte| {
        depth = (depth + usize::from(byte == b'(' || byte == b'{'))
            .saturating_sub(usize::from(byte == b')' || byte == b'}'));
        depth
    });
    ensure!(
        deepest.max().unwrap_or(0) <= MAX_DEPTH,
        "its brackets nest deeper than the limit of {MAX_DEPTH} for a CMake file"
    );

    let language = tree_sitter_cmake::LANGUAGE.into();
    let query = QUERY
        .get_or_init(|| Query::new(&language, include_str!("../../../queries/cmake.scm")).ok())
        .as_ref()
        .context("the CMake query is broken")?;
    let tree = parse(text)?;

    let (mut commands, mut comments, mut blocks_end): (Vec<Command>, _, _) = (Vec::new(), Vec::new(), 0);
    let mut last_end = 0;
    let mut cursor = QueryCursor::new();
    let mut captures = cursor.captures(query, tree.root_node(), text.as_bytes());
    while let Some((found, index)) = captures.next() {
        let capture = found.captures()[*index];
        let range = capture.node.byte_range();
        let whole = &text[range.clone()];
        let holder = commands.last_mut().filter(|command| range.end <= command.range.end);
        match (query.capture_names()[capture.index as usize], holder) {
            ("block", _) => blocks_end = blocks_end.max(range.end),
            ("command", _) => {
                let spelled_name = whole.split('(').next().unwrap_or(whole).trim();
                let is_at_top = range.start >= blocks_end;
                commands.push(Command {
                    range,
                    spelled_name,
                    name: spelled_name.to_ascii_lowercase(),
                    arguments: Vec::new(),
                    is_at_top,
                    is_removed: Cell::new(false),
                    has_comment: false,
                });
            }
            ("argument", Some(command)) => {
                // To CMake `-DA="b"` is one argument, and to the grammar two.
                let is_joined = |last: &mut Argument| last.whole == last.text && last_end == range.start;
                let before = command.arguments.pop_if(is_joined).map_or(0, |last| last.whole.len());
                let whole = &text[range.start - before..range.end];
                last_end = range.end;
                let unquoted = whole.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
                let unquoted = unquoted.or_else(|| unbracketed(whole));
                command.arguments.push(Argument {
                    whole,
                    text: unquoted.unwrap_or(whole),
                });
            }
            ("comment", holder) => {
                holder.into_iter().for_each(|command| command.has_comment = true);
                comments.push(range.into());
            }
            _ => {}
        }
    }
    Ok((commands, comments))
}

/// The inside of `[[…]]` or `[=[…]=]`.
fn unbracketed(whole: &str) -> Option<&str> {
    let inner = whole.strip_prefix('[')?.trim_start_matches('=').strip_prefix('[')?;
    inner.get(..inner.len().checked_sub(whole.len() - inner.len())?)
}

fn parse(text: &str) -> Result<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_cmake::LANGUAGE.into())?;
    parser.parse(text, None).context("it did not parse")
}

/// One if a text doesn't parse, and one for each command that leaves a generator expression or an escaped quote open.
pub fn count_faults(text: &str) -> usize {
    let Ok((commands, _)) = read(text) else {
        return usize::MAX;
    };
    let is_open = |command: &&Command| {
        let count = |sign: &str| command.code().map(|it| it.text.matches(sign).count()).sum::<usize>();
        count("$<") > count(">") || count("\"") % 2 == 1
    };
    let has_error = parse(text).is_ok_and(|tree| tree.root_node().has_error());
    usize::from(has_error) + commands.iter().filter(is_open).count()
}

impl<'a> Command<'a> {
    pub fn word(&self, index: usize) -> &'a str {
        self.arguments.get(index).map_or("", |argument| argument.text)
    }

    pub fn position(&self, word: &str) -> Option<usize> {
        self.arguments.iter().position(|argument| argument.text == word)
    }

    /// The variable that it gives a value to, if it is one of the usual commands for that.
    pub fn variable(&self) -> Option<&'a str> {
        match (self.name.as_str(), self.word(0)) {
            ("list", "APPEND" | "INSERT" | "PREPEND") | ("string", "APPEND" | "CONCAT" | "PREPEND") => {
                Some(self.word(1))
            }
            ("cuda_find_library_local_first" | "foreach" | "get_filename_component" | "option" | "set", name) => {
                Some(name)
            }
            (command, name) => {
                (command.starts_with("find_") && command != "find_package" && command != "find_dependency")
                    .then_some(name)
            }
        }
    }

    /// The arguments that are not prose for a person.
    pub fn code(&self) -> impl Iterator<Item = Argument<'a>> {
        let is_prose = |index: usize| match self.name.as_str() {
            "message" => true,
            "option" | "cmake_dependent_option" => index == 1,
            _ => {
                index >= 1 && matches!(self.word(index - 1), "COMMENT" | "DESCRIPTION" | "DOC" | "echo")
                    || index >= 2 && self.word(index - 2) == "CACHE"
            }
        };
        self.arguments
            .iter()
            .copied()
            .enumerate()
            .filter(move |&(index, _)| !is_prose(index))
            .map(|(_, argument)| argument)
    }

    /// Puts other commands, or none, in its place. Comments inside it stay.
    pub fn replace_with(&self, editor: &mut Editor, lines: &str) {
        self.is_removed
            .set(lines.is_empty() && !editor.is_off(self.range.start));
        if self.has_comment {
            let name = editor.place(self.spelled_name);
            editor.replace_range(
                name.start..name.end + editor.text[name.end..].find('(').unwrap_or(0) + 1,
                "",
            );
            self.arguments
                .iter()
                .for_each(|argument| editor.remove_range(editor.place(argument.whole)));
            editor.replace_range(self.range.end - 1..self.range.end, lines);
        } else if let Some((first, rest)) =
            Some(lines.split_once('\n').unwrap_or((lines, ""))).filter(|_| !lines.is_empty())
        {
            if editor.replace_range(self.range.clone(), first) && !rest.is_empty() {
                editor.add_after(&self.range, rest);
            }
        } else {
            editor.remove_range(self.range.clone());
        }
    }
}
