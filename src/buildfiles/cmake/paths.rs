//! What each argument in a CMake file is to its command: a folder or a name, only read or perhaps written.

use super::commands::Command;
use crate::buildfiles::editor::Editor;
use crate::buildfiles::mentions::{Access, Mention, Place, Reader, Start, Word};
use crate::buildfiles::uses::Uses;

/// Commands, besides those that end in `_directories`, that only read the files that they name.
const READERS: &[&str] = &[
    "add_executable",
    "add_library",
    "add_subdirectory",
    "aux_source_directory",
    "cuda_add_executable",
    "cuda_add_library",
    "elseif",
    "find_file",
    "find_library",
    "find_package",
    "find_path",
    "if",
    "include",
    "install",
    "set_source_files_properties",
    "source_group",
    "target_link_libraries",
    "target_sources",
];
/// The starts of the commands in which a bare word is no folder. In any other it may be one.
const TAKE_NAMES: &[&str] = &[
    "add_def",
    "add_dep",
    "add_exe",
    "add_lib",
    "add_test",
    "check_",
    "cmake_",
    "cuda_add_",
    "else",
    "enable_",
    "end",
    "find_",
    "function",
    "get_",
    "if",
    "include",
    "macro",
    "option",
    "project",
    "set_",
    "source_group",
    "string",
    "target_",
    "unset",
    "while",
];

pub fn mentions(editor: &Editor, commands: &[Command]) -> Vec<Mention> {
    let words: Vec<_> = commands
        .iter()
        .flat_map(|command| words(command).map(move |word| (command, word)))
        .collect();
    let uses = uses(&words);
    let settled = words.iter().map(|&(command, word)| match assigned(command) {
        Some(name) if name.as_ptr() != word.text.as_ptr() => Word {
            place: uses.place(name),
            access: uses.access(name),
            ..word
        },
        _ => word,
    });
    let assignments = commands.iter().filter_map(|command| {
        let is_single = command.name == "set" && (command.arguments.len() == 2 || command.word(2) == "CACHE");
        Some((assigned(command)?, is_single.then(|| command.word(1))))
    });
    let projects: Vec<_> = commands
        .iter()
        .filter(|command| command.name == "project")
        .map(|command| command.word(0))
        .collect();
    let joins_stems = ["NAME_WE", "NAME_WLE", " STEM ", "REPLACE"]
        .iter()
        .any(|sign| editor.text.contains(sign));
    Reader::new(assignments, &projects, joins_stems).mentions(editor, settled)
}

/// The variable that a command gives its arguments to.
fn assigned<'a>(command: &Command<'a>) -> Option<&'a str> {
    match (command.name.as_str(), command.word(0)) {
        ("set" | "foreach", name) => Some(name),
        ("list", "APPEND" | "PREPEND" | "INSERT" | "REMOVE_ITEM") => Some(command.word(1)),
        ("file", "GLOB" | "GLOB_RECURSE") => Some(command.word(1)),
        _ => None,
    }
}

fn words<'a>(command: &Command<'a>) -> impl Iterator<Item = Word<'a>> {
    let name = command.name.as_str();
    let takes_folders = name.ends_with("_directories");
    let (mut before, mut is_in_suffixes) = ("", false);
    command.code().enumerate().map(move |(index, argument)| {
        let before = std::mem::replace(&mut before, argument.text);
        let is_keyword = before.len() > 4 && before.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
        is_in_suffixes = before == "PATH_SUFFIXES" || is_in_suffixes && !is_keyword;
        let place = match (name, index) {
            (_, 0) if name.starts_with("target_") || name == "add_custom_target" => Place::Name,
            ("add_subdirectory", 0) => Place::Entered,
            ("aux_source_directory", 0) => Place::Folder,
            _ if takes_folders || before.ends_with("DIRECTORY") => Place::Folder,
            ("set" | "foreach", 0) | ("list" | "file", 1) if assigned(command).is_some() => Place::Name,
            _ if TAKE_NAMES.iter().any(|start| name.starts_with(start)) => Place::Name,
            _ => Place::Argument,
        };
        let start = match (name, index) {
            ("add_subdirectory", 1) => Start::Built,
            _ if before == "DESTINATION" || is_in_suffixes => Start::Installed,
            _ => Start::Here,
        };
        let is_input = index == 0 && name == "configure_file" || takes_folders || READERS.contains(&name);
        Word {
            text: argument.text,
            start,
            place,
            access: if is_input && start == Start::Here {
                Access::Reads
            } else {
                Access::MayWrite
            },
            is_recursive: command.word(0) == "GLOB_RECURSE",
        }
    })
}

/// Each `${NAME}` in a text, with what stands before and after it.
fn references(text: &str) -> impl Iterator<Item = [&str; 3]> {
    text.match_indices("${").filter_map(move |(at, _)| {
        let rest = &text[at + 2..];
        let (name, after) = rest.split_at(rest.find(['}', '$'])?);
        Some([&text[..at], name, after.strip_prefix('}')?])
    })
}

fn uses<'a>(words: &[(&Command<'a>, Word<'a>)]) -> Uses<'a> {
    let mut uses = Uses::default();
    for &(command, word) in words {
        let is_condition = matches!(command.name.as_str(), "if" | "elseif" | "while");
        uses.is_shared |=
            matches!(command.name.as_str(), "add_subdirectory" | "include") || word.text == "PARENT_SCOPE";
        uses.as_name.extend(is_condition.then_some(word.text));
        for [before, name, after] in references(word.text) {
            let starts_name = before.is_empty() || before.ends_with(['/', ':']) || before == "-I";
            let ends_name = after.is_empty() || after.starts_with(['/', '>']);
            let is_compared = is_condition && before.is_empty() && after.is_empty();
            if is_compared || !starts_name || !ends_name {
                uses.as_name.insert(name);
            } else if matches!(word.place, Place::Folder | Place::Entered) || after.starts_with('/') {
                uses.as_folder.insert(name);
            }
            match assigned(command) {
                // CMake itself reads these, and writes where some of them say.
                Some(holder) if holder.starts_with("CMAKE_") && before != "-I" || holder.ends_with("_OUTPUT_PATH") => {
                    uses.add(name, Access::MayWrite)
                }
                Some(holder) => uses.flows(name, holder),
                None => uses.add(name, if before == "-I" { Access::Reads } else { word.access }),
            }
        }
    }
    uses
}
