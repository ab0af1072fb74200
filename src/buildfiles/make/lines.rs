//! Splits a Makefile into logical lines and words.

use crate::buildfiles::sheet::closing_bracket;
use crate::edit::Span;

const MAX_DEPTH: usize = 64;
/// Functions and commands whose arguments are messages.
const SPEAKERS: &[&str] = &["info", "warning", "error", "echo", "printf"];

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
}

impl<'a> Line<'a> {
    pub fn words(&self) -> impl Iterator<Item = &'a str> {
        self.commands.iter().flatten().copied()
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
        let mut commands = Vec::new();
        split(rest, 0, &mut commands);
        lines.push(Line {
            kind,
            text: code,
            commands,
        });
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

/// Splits at blanks, and goes into function calls, whose arguments can hold flags too.
fn split<'a>(text: &'a str, depth: usize, commands: &mut Vec<Vec<&'a str>>) {
    let mut words = Vec::new();
    let finish = |words: &mut Vec<&'a str>, commands: &mut Vec<Vec<&'a str>>| {
        let words = std::mem::take(words);
        if words
            .first()
            .is_some_and(|first| !SPEAKERS.contains(&first.trim_start_matches(['@', '-', '+'])))
        {
            commands.push(words);
        }
    };
    let mut rest = text;
    loop {
        rest = rest.trim_start();
        if rest.starts_with("\\\n") || rest.starts_with("\\\r") {
            rest = &rest[1..];
            continue;
        }
        if rest.is_empty() {
            return finish(&mut words, commands);
        }
        let (word, after) = rest.split_at(word_length(rest, depth > 0).max(1));
        rest = after;
        let call = word
            .strip_prefix("$(")
            .and_then(|call| call.strip_suffix(')'))
            .filter(|_| reference_length(word) == word.len());
        match call
            .and_then(|call| call.split_once(char::is_whitespace))
            .filter(|(name, _)| name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-'))
        {
            Some((name, _)) if SPEAKERS.contains(&name) => {}
            Some((_, arguments)) if depth < MAX_DEPTH => {
                finish(&mut words, commands);
                split(arguments, depth + 1, commands);
            }
            _ if matches!(word, ";" | "," | "&&" | "||" | "|" | "then" | "do" | "else") => finish(&mut words, commands),
            _ => words.push(word),
        }
    }
}

fn word_length(text: &str, is_argument: bool) -> usize {
    let has_own_commas = ["arch=", "-gencode", "--generate-code", "-W", "-X"]
        .iter()
        .any(|start| text.starts_with(start));
    let mut at = 0;
    while let Some(&byte) = text.as_bytes().get(at) {
        at += match byte {
            b'$' if text[at + 1..].starts_with(['(', '{']) => reference_length(&text[at..]),
            b'"' | b'\'' => text[at + 1..].find(char::from(byte)).map_or(1, |length| length + 2),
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
