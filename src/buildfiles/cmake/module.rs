//! The line that includes the module of a one-way port, and where such lines go.

use bstr::ByteSlice;

use super::commands::{self, Command};
use super::languages;
use crate::buildfiles::editor::{self, Editor};
use crate::source::Source;

pub const OWN_FOLDER: &str = "${CMAKE_CURRENT_LIST_DIR}/";

pub const MODULE: &str = "HipCompat.cmake";

/// Whether a text includes the module.
pub fn has_module(text: &[u8]) -> bool {
    let ending = format!("{MODULE}\")");
    let mut ways = text
        .split_str(OWN_FOLDER)
        .skip(1)
        .filter_map(|rest| Some(rest.split_once_str(&ending)?.0));
    // It lies at the top of its build. A file of that name in a folder below is the project's.
    ways.any(|way| way.chunks(3).all(|step| step == b"../"))
}

/// Whether a file includes the module, or will.
pub fn needs_module(source: &Source) -> bool {
    let text = editor::plain_text(source);
    let sets_up = || commands::read(&text).is_ok_and(|(commands, _)| commands.iter().any(languages::sets_up_cuda));
    has_module(text.as_bytes()) || text.contains("CUDA") && sets_up()
}

pub(super) fn include(editor: &mut Editor, commands: &[Command]) {
    let is_project = commands.iter().any(|command| command.name == "project");
    let is_on = |command: &&Command| !editor.is_off(command.range.start);
    let is_needed = commands.iter().filter(is_on).any(languages::sets_up_cuda) && !has_module(editor.text.as_bytes());
    if !is_needed || !is_project && editor.tree.has_module_above() {
        return;
    }
    let quoted = |path: &String| {
        format!(
            " \"{}\"",
            path.replace('\\', "\\\\").replace('"', "\\\"").replace('$', "\\$")
        )
    };
    let sources: String = editor.tree.hip_sources().iter().map(quoted).collect();
    let mut lines = format!(
        "include(\"${{CMAKE_CURRENT_LIST_DIR}}/{}\")",
        editor.tree.way_to_module()
    );
    if !sources.is_empty() {
        lines += &format!("\nhip_compat_sources({})", sources.trim_start());
    }
    add_at_top(editor, commands, &lines);
}

/// Adds lines before the project's languages, and after the policies are reset.
pub(super) fn add_at_top(editor: &mut Editor, commands: &[Command], lines: &str) {
    let mut early = commands.iter().take_while(|command| command.name != "project");
    match (
        early.find(|command| command.name == "cmake_minimum_required" && command.is_at_top),
        commands.first(),
    ) {
        // A bracket comment may go on past the line's end.
        (Some(minimum), _)
            if editor.text[minimum.range.end..]
                .trim_start_matches([' ', '\t'])
                .starts_with("#[") =>
        {
            editor.insert(minimum.range.end, &format!("\n{lines}"));
        }
        (Some(minimum), _) => editor.add_after(&minimum.range, lines),
        (None, Some(first)) => editor.add_before(first.range.start, lines),
        (None, None) => {}
    }
}
