//! What each argument in a CMake file is to its command: a folder or a name, only read or perhaps written.

use rustc_hash::FxHashMap;

use super::commands::Command;
use crate::buildfiles::mentions::{Access, Mention, Place, Reader, Start, Word};
use crate::buildfiles::sheet::Sheet;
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
/// Commands in which a bare word may be a folder.
const TAKE_ANYTHING: &[&str] = &["add_custom_command", "add_custom_target", "execute_process", "file", "install"];

pub fn mentions(sheet: &Sheet, commands: &[Command]) -> Vec<Mention> {
    let words: Vec<_> = commands.iter().flat_map(|command| words(command).map(move |word| (command, word))).collect();
    let uses = uses(&words);
    let settled = words.iter().map(|&(command, word)| match assigned(command) {
        Some(name) if name.as_ptr() != word.text.as_ptr() => {
            Word { place: uses.place(name), access: uses.access(name), ..word }
        }
        _ => word,
    });
    let mut values: FxHashMap<&str, Option<&str>> = FxHashMap::default();
    for (command, name) in commands.iter().filter_map(|command| Some((command, assigned(command)?))) {
        let is_single = command.name == "set" && (command.arguments.len() == 2 || command.word(2) == "CACHE");
        values.entry(name).and_modify(|value| *value = None).or_insert(is_single.then(|| command.word(1)));
    }
    Reader { value: &|name| values.get(name).copied().flatten(), stem: b'%' }.mentions(sheet, settled)
}

/// The variable that a command gives its arguments to.
fn assigned<'a>(command: &Command<'a>) -> Option<&'a str> {
    match (command.name.as_str(), command.word(0)) {
        ("set" | "foreach", name) => Some(name),
        ("list", "APPEND" | "PREPEND" | "INSERT" | "REMOVE_ITEM") => Some(command.word(1)),
        _ => None,
    }
}

fn words<'a>(command: &Command<'a>) -> impl Iterator<Item = Word<'a>> {
    let name = command.name.as_str();
    let takes_folders = name.ends_with("_directories");
    let is_glob = name == "file" && command.word(0).starts_with("GLOB");
    let mut before = "";
    command.code().enumerate().map(move |(index, argument)| {
        let before = std::mem::replace(&mut before, argument.text);
        let is_first_folder = index == 0 && matches!(name, "add_subdirectory" | "aux_source_directory");
        let place = match name {
            _ if index == 0 && (name.starts_with("target_") || name == "add_custom_target") => Place::Name,
            _ if takes_folders || is_first_folder || before.ends_with("DIRECTORY") => Place::Folder,
            _ if TAKE_ANYTHING.contains(&name) && !(is_glob && index == 1) => Place::Argument,
            _ => Place::Name,
        };
        let is_mirror = before == "DESTINATION" || name == "add_subdirectory" && index == 1;
        let is_input = index == 0 && name == "configure_file" || takes_folders || is_glob || READERS.contains(&name);
        Word {
            text: argument.text,
            start: if is_mirror { Start::Mirror } else { Start::Here },
            place,
            access: if is_input && !is_mirror { Access::Reads } else { Access::MayWrite },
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
        uses.as_name.extend(is_condition.then_some(word.text));
        for [before, name, after] in references(word.text) {
            let starts_name = before.is_empty() || before.ends_with(['/', ':']) || before == "-I";
            let ends_name = after.is_empty() || after.starts_with(['/', '>']);
            let is_compared = is_condition && before.is_empty() && after.is_empty();
            if is_compared || !starts_name || !ends_name {
                uses.as_name.insert(name);
            } else if word.place == Place::Folder || after.starts_with('/') {
                uses.as_folder.insert(name);
            }
            match assigned(command) {
                Some(holder) => uses.flows(name, holder),
                None if word.access == Access::MayWrite && before != "-I" => uses.may_write(name),
                None => {}
            }
        }
    }
    uses
}
