//! Splits a Makefile into logical lines and words.

use crate::buildfiles::editor::closing_bracket;
use crate::edit::Span;

const MAX_DEPTH: usize = 64;
/// Functions and commands whose arguments are messages.
const SPEAKERS: &[&str] = &["info", "warning", "error", "echo", "printf"];
/// The ways to cut a folder from a program's path.
const CUTTERS: &[&str] = &["dirname", "$(dir ", "subst ", "sed ", "/.."];
/// How the words end that come before a path which is not run.
const PATH_TAKERS: &[&str] = &[
    "dirname",
    "(dir",
    "realpath",
    "abspath",
    "readlink -f",
    "echo",
    "which",
    " -v",
    " -p",
    " -P",
    "%,",
    ",,",
];
const SEPARATORS: &[&str] = &[";", "&&", "||", "|", "then", "do", "else"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind<'a> {
    /// With the variable's name.
    Assignment(&'a str),
    Recipe,
    Condition,
    /// A rule's targets, an `include`, a function call.
    Other,
}

#[derive(Debug)]
pub struct Line<'a> {
    pub kind: Kind<'a>,
    /// Without its comment.
    pub text: &'a str,
    /// One list for each shell command or function argument. An assignment's are its value's.
    pub commands: Vec<Vec<&'a str>>,
    /// For each, the index of the one that starts its shell command, and the function whose argument it is.
    contexts: Vec<(usize, &'a str)>,
}

/// Some words of a shell command. A function call parts the words around it.
#[derive(Clone, Copy)]
pub struct Command<'l, 'a> {
    /// The words that the shell command starts with, and which name the program.
    pub head: &'l [&'a str],
    pub words: &'l [&'a str],
    /// The innermost function around them, or none.
    pub function: &'a str,
}

impl<'a> Line<'a> {
    pub fn words(&self) -> impl Iterator<Item = &'a str> {
        self.commands.iter().flatten().copied()
    }

    /// Whether it takes a folder from a program's path, which is a piece of its text.
    pub fn cuts(&self, program: &str) -> bool {
        let before = &self.text[..program.as_ptr().addr() - self.text.as_ptr().addr()];
        let before = before.trim_end_matches([' ', '"']);
        self.kind != Kind::Condition
            && CUTTERS.iter().any(|it| self.text.contains(it))
            && PATH_TAKERS.iter().any(|it| before.ends_with(it))
    }

    pub fn calls(&self) -> impl Iterator<Item = Command<'_, 'a>> {
        let both = self.contexts.iter().zip(&self.commands);
        both.map(|(&(head, function), words)| Command {
            head: &self.commands[head],
            words,
            function,
        })
    }
}

/// The lines, and the comments.
pub fn read(text: &str) -> (Vec<Line<'_>>, Vec<Span>) {
    let (mut lines, mut comments) = (Vec::new(), Vec::new());
    let (mut start, mut is_in_rule, mut is_in_define) = (0, false, false);
    while start < text.len() {
        let mut ends = text[start..].match_indices('\n').map(|(at, _)| start + at);
        let end = ends
            .find(|&end| !text[start..end].trim_end_matches('\r').ends_with('\\'))
            .unwrap_or(text.len());
        let whole = &text[start..end];
        let is_recipe = whole.starts_with('\t') && is_in_rule || is_in_define && whole.trim() != "endef";
        let code = &whole[..comment_start(whole, is_recipe).unwrap_or(whole.len())];
        if code.len() < whole.len() {
            comments.push(Span::new(start + code.len(), end));
        }
        start = end + 1;
        let Some(first) = code
            .split(|c: char| c.is_whitespace() || c == '(')
            .find(|word| !word.is_empty())
        else {
            continue;
        };
        let (kind, rest) = match assignment(code) {
            _ if is_recipe => (Kind::Recipe, code),
            _ if matches!(first, "ifeq" | "ifneq" | "ifdef" | "ifndef" | "else" | "endif") => (Kind::Condition, code),
            Some((name, value)) if first != "define" => (Kind::Assignment(name), value),
            _ => (Kind::Other, code),
        };
        is_in_define = is_recipe && is_in_define || first == "define";
        is_in_rule = match kind {
            Kind::Recipe | Kind::Condition => is_in_rule,
            _ => kind == Kind::Other && code.contains(':'),
        };
        let mut line = Line {
            kind,
            text: code,
            commands: Vec::new(),
            contexts: Vec::new(),
        };
        split(rest, 0, (None, ""), &mut line);
        lines.push(line);
    }
    (lines, comments)
}

fn comment_start(line: &str, is_recipe: bool) -> Option<usize> {
    let is_comment = |&at: &usize| {
        let before = &line[..at];
        let is_quoted = || is_recipe && (before.matches('"').count() % 2 == 1 || before.matches('\'').count() % 2 == 1);
        !before.ends_with('\\') && (!is_recipe || before.ends_with([' ', '\t', '@'])) && !is_quoted()
    };
    line.match_indices('#')
        .map(|(at, _)| at)
        .take(MAX_DEPTH)
        .find(is_comment)
}

/// `NAME = value` in any flavour, also for one target only.
fn assignment(line: &str) -> Option<(&str, &str)> {
    let (left, value) = line.split_once('=')?;
    let is_balanced = left.matches(['(', '{']).count() == left.matches([')', '}']).count();
    let name = left
        .trim_end_matches([':', '+', '?', '!'])
        .split_whitespace()
        .next_back()?;
    (is_balanced && !left.contains(';')).then_some((name, value))
}

/// The length of the `$(…)` at the start of a text.
fn reference_length(text: &str) -> usize {
    closing_bracket(&text[1..]).map_or(text.len(), |at| at + 2)
}

/// The words of a text, each whole with the function calls in it.
fn words(mut rest: &str, is_argument: bool) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        while rest.starts_with("\\\n") || rest.starts_with("\\\r") {
            rest = rest[1..].trim_start();
        }
        let word;
        (word, rest) = rest.split_at_checked(word_length(rest, is_argument).max(1))?;
        Some(word)
    })
}

/// Splits at blanks, and goes into function calls, whose arguments can hold flags too. `outer` is the head of
/// the command around those, and `function` the one that is called.
fn split<'a>(text: &'a str, depth: usize, (outer, function): (Option<usize>, &'a str), line: &mut Line<'a>) {
    let (mut list, mut head) = (Vec::new(), outer);
    let finish = |list: &mut Vec<&'a str>, head: &mut Option<usize>, line: &mut Line<'a>| {
        let list = std::mem::take(list);
        if list
            .first()
            .is_some_and(|first| !SPEAKERS.contains(&first.trim_start_matches(['@', '-', '+'])))
        {
            line.contexts.push((*head.get_or_insert(line.commands.len()), function));
            line.commands.push(list);
        }
    };
    for word in words(text, depth > 0) {
        let call = word
            .strip_prefix("$(")
            .and_then(|call| call.strip_suffix(')'))
            .filter(|_| reference_length(word) == word.len());
        match call
            .and_then(|call| call.split_once(char::is_whitespace))
            .filter(|(name, _)| name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-'))
        {
            Some((name, _)) if SPEAKERS.contains(&name) => {}
            Some((name, arguments)) if depth < MAX_DEPTH => {
                finish(&mut list, &mut head, line);
                split(arguments, depth + 1, (head.filter(|_| name != "shell"), name), line);
            }
            _ if word == "," || SEPARATORS.contains(&word) => {
                finish(&mut list, &mut head, line);
                head = outer;
            }
            _ => list.push(word),
        }
    }
    finish(&mut list, &mut head, line);
}

fn word_length(text: &str, is_argument: bool) -> usize {
    let has_own_commas = ["arch=", "-gencode", "--generate-code", "-W", "-X"]
        .iter()
        .any(|start| text.starts_with(start));
    let mut at = 0;
    while let Some(&byte) = text.as_bytes().get(at) {
        at += match byte {
            b'$' if text[at + 1..].starts_with(['(', '{']) => reference_length(&text[at..]),
            b'"' | b'\'' => quoted_length(&text[at..]).unwrap_or(1),
            b'\\' if text[at + 1..].starts_with(['\n', '\r']) => break,
            b'\\' => 2.min(text.len() - at),
            b',' if is_argument && !has_own_commas => break,
            b';' => break,
            _ if byte.is_ascii_whitespace() => break,
            _ => 1,
        };
    }
    at
}

/// The length of the quoted piece that a text starts with, if it is closed. Only double quotes know escapes.
fn quoted_length(text: &str) -> Option<usize> {
    let (quote, mut is_escaped) = (*text.as_bytes().first()?, false);
    let closes = |&byte: &u8| {
        let was_escaped = is_escaped;
        is_escaped = quote == b'"' && byte == b'\\' && !was_escaped;
        byte == quote && !was_escaped
    };
    text.as_bytes()[1..].iter().position(closes).map(|length| length + 2)
}
