//! Whether the words of a CMake command tell enough for its flags to be edited.

use std::ops::Range;

use super::commands::{Argument, Command};
use crate::buildfiles::editor::{is_name_char, runs};
use crate::buildfiles::flags::NewFlags;
use crate::names::flags::Flag;

/// The variables that are known to be a command line, or a list that blanks part too.
const KNOWN: &[&str] = &[
    "CMAKE_CUDA_FLAGS",
    "CMAKE_HIP_FLAGS",
    "CUDA_NVCC_FLAGS",
    "HIP_CLANG_FLAGS",
];

/// The options that some command of a file looks for or takes apart, which must keep their spelling.
pub struct Sought<'a>(Vec<&'a str>);

impl<'a> Sought<'a> {
    pub fn by<'c>(commands: impl Iterator<Item = &'c Command<'a>>) -> Self
    where
        'a: 'c,
    {
        let arguments = commands.filter(|it| works_on_text(it)).flat_map(Command::code);
        Self(arguments.flat_map(|it| flags_in(it.text)).collect())
    }
}

/// The first word that keeps a command from being edited.
pub fn first<'a>(
    command: &Command,
    words: &[&'a str],
    changes: &[(Range<usize>, NewFlags)],
    sought: &Sought,
) -> Option<&'a str> {
    let has_open_quote = command.code().any(|it| it.text.matches('"').count() % 2 == 1);
    let is_unclear = |(range, new): &&(Range<usize>, NewFlags)| {
        let word = words[range.start];
        let count = match new {
            NewFlags::Unclear => return true,
            NewFlags::Step(_) => return false,
            NewFlags::Architecture(_) => 0,
            NewFlags::Words(new) => new.len(),
        };
        let is_sought = sought.0.iter().any(|start| word.starts_with(start));
        // Any other word, such as a library, has no other way to be ported.
        let is_nvccs = flags_in(word).next().is_some();
        let may_be_a_piece = works_on_text(command) || has_open_quote || is_sought;
        is_nvccs && may_be_a_piece
            || count > range.len() && is_only_value(command, range, words.len())
            || count != range.len() && is_one_argument(command, word)
            || may_hold_blanks(command, word)
    };
    // Such as the flag in `$<IF:$<CONFIG:Debug>,-G,-lineinfo>`.
    let hides_flag = |(index, word): &(usize, &&str)| {
        let is_changed = changes.iter().any(|(range, _)| range.contains(index));
        !is_changed && word.starts_with(['$', '"', '\\', '\'']) && flags_in(word).next().is_some()
    };
    let hidden = || words.iter().enumerate().find(hides_flag).map(|(_, &word)| word);
    changes
        .iter()
        .find(is_unclear)
        .map(|(range, _)| words[range.start])
        .or_else(hidden)
}

/// The names of nvcc's own options in a text, wherever they stand.
pub fn flags_in(text: &str) -> impl Iterator<Item = &str> {
    let is_nvccs = |name: &&str| match *name {
        "-G" | "-arch" => true,
        "-Werror" | "-x" => false,
        name => Flag::find(name).is_some_and(|it| !it.is_shared),
    };
    runs(text, |it| is_name_char(it) || it == '-').filter(is_nvccs)
}

pub fn is_test(command: &Command) -> bool {
    matches!(command.name.as_str(), "if" | "elseif" | "while")
}

/// Whether a command's arguments are patterns or pieces, and no whole flags.
fn works_on_text(command: &Command) -> bool {
    is_test(command) || matches!(command.name.as_str(), "list" | "string") && command.variable().is_none()
}

/// Such a variable may be read as a list or as a command line.
fn sets_own_variable(command: &Command) -> bool {
    let is_own = |name: &str| !KNOWN.iter().any(|it| name.starts_with(it));
    command.name != "string" && command.variable().is_some_and(is_own)
}

/// Whether some words are all that such a variable is given, so that nothing shows which of the two it is.
fn is_only_value(command: &Command, range: &Range<usize>, words: usize) -> bool {
    let end = command.position("CACHE").or(command.position("PARENT_SCOPE"));
    command.name == "set" && sets_own_variable(command) && end.unwrap_or(words) == range.len() + 1
}

/// Whether a word may be the start of one item of a list, as in `"-Xcompiler=-Wall -Wextra"`.
fn may_hold_blanks(command: &Command, word: &str) -> bool {
    let starts = |it: Argument| it.text.as_ptr() == word.as_ptr() && it.text[word.len()..].starts_with(' ');
    sets_own_variable(command) && word.contains("compiler") && word.contains('=') && command.code().any(starts)
}

/// Whether a word has no quotes around it, in a command that counts its arguments or joins them.
fn is_one_argument(command: &Command, word: &str) -> bool {
    let is_bare = |it: Argument| !it.is_quoted() && it.text.as_bytes().as_ptr_range().contains(&word.as_ptr());
    (command.name == "string" || command.name.ends_with("_properties")) && command.code().any(is_bare)
}
