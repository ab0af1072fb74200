//! The lines that give a CMake project its `USE_HIP` option.

use anyhow::Result;

use super::commands::{self, Command};
use super::module::OWN_FOLDER;
use super::{languages, module, packages, words};
use crate::buildfiles::editor::{Editor, is_name_char, runs};
use crate::buildfiles::toolkit;
use crate::buildfiles::usage::{Position, Usage, report_missing};
use crate::diagnostic::Concern;

pub const MODULE: &str = "/cmake/HipCompat.cmake";
/// How the commands start that test what the toolkit has.
const PROBES: &[&str] = &["check_", "find_file", "find_path", "try_compile", "try_run"];

pub fn add(editor: &mut Editor, position: Position, usage: &mut Usage) -> Result<()> {
    let (commands, comments) = commands::read(editor.text)?;
    editor.read_comments(&comments);
    let has_glob = commands
        .iter()
        .any(|it| it.name == "file" && it.word(0).starts_with("GLOB"));
    for command in &commands {
        report(editor, command);
        if PROBES.iter().any(|start| command.name.starts_with(start)) || command.word(0) == "WRITE" {
            command.code().for_each(|argument| usage.add_probe(argument.text));
        }
        usage.adds_every_folder |= command.name == "add_subdirectory" && command.word(0).starts_with('$') && has_glob;
    }

    let path = format!("\"{OWN_FOLDER}{}{MODULE}\"", position.way);
    if let Some(old) = commands.iter().find(|it| {
        it.name == "include"
            && position
                .old_module
                .is_some_and(|old| it.word(0) == format!("{OWN_FOLDER}{old}"))
    }) {
        usage.has_cmake = true;
        editor.replace(old.arguments[0].whole, &path);
        return Ok(());
    }
    let names_cuda = || {
        commands
            .iter()
            .flat_map(Command::code)
            .any(|it| it.text.contains("CUDA"))
    };
    if !position.is_entry || !position.has_cuda && !names_cuda() {
        return Ok(());
    }
    usage.has_cmake = true;
    let lines =
        format!("option(USE_HIP \"Build for AMD GPUs\" OFF)\nif(USE_HIP)\n  include({path} NO_POLICY_SCOPE)\nendif()");
    // CMake 4 refuses such a project, unless the module has come first.
    let is_refused = |it: &&Command| {
        it.name == "cmake_minimum_required"
            && it
                .word(1)
                .rsplit("...")
                .next()
                .is_some_and(|it| languages::is_before(it, [3, 5]))
    };
    match commands.first().filter(is_refused) {
        Some(minimum) => editor.add_before(minimum.range.start, &lines),
        None => module::add_at_top(editor, &commands, &lines),
    }
    Ok(())
}

/// Reports the packages, libraries and steps that ROCm has nothing for.
fn report(editor: &mut Editor, command: &Command) {
    let name = command.word(0);
    match command.name.as_str() {
        "find_package" => packages::report_missing(editor, name),
        "cuda_compile_ptx" => {
            editor.report(
                Concern::BuildFile,
                command.spelled_name,
                "AMD's GPUs can't run PTX".to_owned(),
            );
        }
        _ => {}
    }
    for argument in command.code() {
        let targets = argument
            .text
            .split("CUDA::")
            .skip(1)
            .filter_map(|rest| runs(rest, is_name_char).next());
        let is_linked = command.name.ends_with("link_libraries") && !std::ptr::eq(argument.text, name);
        for library in targets.chain(is_linked.then_some(argument.text)) {
            toolkit::linked(editor, library);
        }
    }
    let words: Vec<_> = command
        .code()
        .flat_map(|argument| words::split(argument, false))
        .collect();
    report_missing(editor, &words, false);
}
