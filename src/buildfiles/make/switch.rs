//! The lines that give a Makefile its `USE_HIP` switch.

use super::gpu_variable;
use super::lines::{self, Kind, Line};
use super::recipes::Recipes;
use super::variables::Variables;
use crate::buildfiles::editor::{Editor, is_name_char, is_path_char, runs};
use crate::buildfiles::toolkit;
use crate::buildfiles::usage::{Position, Usage, report_missing};
use crate::diagnostic::Concern;

pub const MODULE: &str = "/hip.mk";
pub const OWN_FOLDER: &str = "$(dir $(lastword $(MAKEFILE_LIST)))";

pub fn add(editor: &mut Editor, position: Position, usage: &mut Usage) {
    let (lines, comments) = lines::read(editor.text);
    editor.read_comments(&comments);
    let shared = Default::default();
    let variables = Variables::new(&lines, &shared);
    for line in &lines {
        note_needs(line, usage);
        for command in &line.commands {
            command
                .iter()
                .take(1)
                .for_each(|program| toolkit::report_tool(editor, program));
            report_missing(
                editor,
                command,
                line.kind == Kind::Recipe && variables.runs_compiler(command),
            );
        }
    }
    usage.links_openmp |= Recipes::new(&lines, &variables).openmp_link().is_some();
    let has_own_shell = lines.iter().any(|line| line.kind == Kind::Assignment(".SHELLFLAGS"));
    for line in &lines {
        let is_overridden = matches!(line.kind, Kind::Assignment(name) if variables.toolkits().any(|it| it == name));
        if !is_overridden && (has_own_shell || asks_for_files(line)) {
            line.words().for_each(|word| open_toolkit_folders(editor, word));
        }
    }
    let toolkits = variables.toolkits().filter(|name| name.chars().all(is_name_char));
    usage.toolkit_variables.extend(toolkits.map(str::to_owned));

    let include = format!("include {OWN_FOLDER}{}{MODULE}", position.way);
    let is_ours = |line: &&Line| {
        position
            .old_module
            .is_some_and(|old| line.text.trim_end().ends_with(&format!("{OWN_FOLDER}{old}")))
    };
    let is_for_cuda = |word: &str| word.to_ascii_lowercase().contains("nvcc") || word.ends_with(".cu");
    let names_nvcc = || lines.iter().flat_map(Line::words).any(is_for_cuda) || !variables.values("NVCC").is_empty();
    match (lines.iter().find(is_ours), lines.first()) {
        (Some(old), _) => drop(editor.replace(old.text.trim(), &include)),
        (None, Some(first)) if position.is_entry && (position.has_cuda || names_nvcc()) => {
            let start = before_comment(editor, editor.place(first.text).start);
            editor.insert(
                start,
                &format!("ifneq ($(filter 1 ON on yes true,$(USE_HIP)),)\n{include}\nendif\n\n"),
            );
        }
        _ => return gpu_variable::keep(editor, gpu_variable::place(editor, &lines)),
    }
    gpu_variable::keep(editor, gpu_variable::place(editor, &lines));
    usage.has_make = true;
    let installs_headers = |word: &&str| {
        let is_destination = ["PREFIX", "prefix", "DESTDIR", "/usr/local"]
            .iter()
            .any(|it| word.contains(it));
        is_destination && word.contains("/include") && !word.contains("-I") && !word.contains("cuda")
    };
    let mut recipes = lines
        .iter()
        .filter(|line| line.kind == Kind::Recipe)
        .flat_map(Line::words);
    if let Some(word) = recipes.find(installs_headers) {
        let message =
            "if these installed headers use CUDA, their users need hip_compat for AMD: install it beside them";
        editor.report(Concern::BuildSetting, word, message.to_owned());
    }
}

fn asks_for_files(line: &Line) -> bool {
    ["$(wildcard", "$(realpath"].iter().any(|call| line.text.contains(call))
}

fn note_needs(line: &Line, usage: &mut Usage) {
    usage.add_libraries(line.text);
    if asks_for_files(line) {
        usage.add_probe(line.text);
    }
    if line.text.contains("/lib64/libcu") || asks_for_files(line) && line.text.contains("/lib64") {
        usage.library_folders.insert("lib64");
        usage.libraries.insert("cudart");
    }
    usage.runs_cmake |= line.words().any(|word| word.trim_start_matches('@') == "cmake");
    let lists_folders = |word: &str| word.ends_with("*/") || word.ends_with("*/.") || word == "*" || word == "-type";
    usage.makes_every_folder |= line.kind != Kind::Condition && line.words().any(lists_folders);
}

/// `hip.mk` maps the toolkit's folder on its way to the shell. A path that never goes that way needs a variable.
fn open_toolkit_folders(editor: &mut Editor, word: &str) {
    const OPENING: &str = "$(or $(HIP_COMPAT),";
    let paths = runs(word, is_path_char).map(|run| run.trim_start_matches("-I").trim_start_matches("-L"));
    for folder in paths.filter_map(toolkit::folder) {
        if !editor.text[..editor.place(folder).start].ends_with(OPENING) {
            editor.replace(folder, &format!("{OPENING}{folder})"));
        }
    }
}

/// The start of the comment that stands right above the first line, unless that opens the file.
pub fn before_comment(editor: &Editor, first: usize) -> usize {
    let above = editor.text[..first].split_inclusive('\n').rev();
    let length: usize = above.take_while(|line| line.starts_with('#')).map(str::len).sum();
    if editor.text[..first - length].trim().is_empty() {
        first
    } else {
        first - length
    }
}
