//! Bazel's `BUILD` files: their source lists follow renames, and their CUDA rules are reported.

use super::Mode;
use super::editor::Editor;
use super::mentions::{self, Access, Mention, Place, Reader, Word};
use crate::diagnostic::Concern;
use crate::edit::Span;

/// Each line without its comment.
fn code<'a>(editor: &mut Editor<'a>) -> Vec<&'a str> {
    let lines: Vec<_> = editor
        .text
        .lines()
        .map(|line| line.split_at(line.find('#').unwrap_or(line.len())))
        .collect();
    let comments: Vec<Span> = lines.iter().map(|(_, comment)| editor.place(comment).into()).collect();
    editor.read_comments(&comments);
    lines.into_iter().map(|(code, _)| code).collect()
}

pub fn mentions(editor: &mut Editor) -> Vec<Mention> {
    let lines = code(editor);
    let words = lines.iter().flat_map(|line| {
        let place = if line.trim_start().starts_with("includes") {
            Place::Folder
        } else {
            Place::Name
        };
        line.split('"')
            .skip(1)
            .step_by(2)
            .filter(|label| !label.starts_with('@'))
            .map(move |string| Word::new(string, place, Access::Reads))
    });
    Reader::new([], &[], false).mentions(editor, words)
}

pub fn port(editor: &mut Editor, mode: Mode) {
    for rule in code(editor).into_iter().filter_map(|line| line.split('(').next()) {
        if matches!(mode, Mode::Port) && matches!(rule, "cuda_library" | "cuda_binary" | "cuda_test" | "cuda_objects") {
            let message =
                format!("`{rule}` calls nvcc; `hipify-ts emit bazel` prints rules that build its sources for AMD");
            editor.report(Concern::BuildFile, rule, message);
        }
    }
    if editor.tree.changes_paths() {
        let found = mentions(editor);
        mentions::follow(editor, &found);
    }
}
