//! The toolkit's compiler, folders and libraries in a Makefile. They become the variables of `HipCompat.mk`.

use super::lines::{Kind, Line};
use super::variables::{Variables, compiler_name, references};
use crate::buildfiles::editor::{Editor, is_name_char, is_path_char, runs};
use crate::buildfiles::toolkit;
use crate::names::build::Linked;

/// How the words end that come before a program which is looked for or run.
const SEEKERS: &[&str] = &["(realpath", "(shell", "(wildcard", "-v", "which"];

pub fn port(editor: &mut Editor, variables: &Variables, line: &Line, command: &[&str]) {
    for word in command {
        port_compiler(editor, line, word);
        port_sought_compiler(editor, line, word);
        port_paths(editor, variables, word);
    }
    command
        .iter()
        .take(1)
        .for_each(|program| toolkit::report_tool(editor, program));
    port_library_names(editor, variables, line, command);
}

fn port_compiler(editor: &mut Editor, line: &Line, word: &str) {
    // A command may hand it to another in a variable.
    let handed = word.split_once('=').filter(|(name, _)| name.chars().all(is_name_char));
    let word = handed.map_or(word, |(_, value)| value);
    let Some(name) = compiler_name(word).filter(|&name| name == "nvcc") else {
        return;
    };
    let is_pattern = word.starts_with(['%', '/']) && line.text.contains("subst ");
    if is_pattern || line.cuts(word) {
        let is_bare = word.trim_matches(['"', '`']) == name;
        editor.replace(name, if is_bare { "$(ROCM_PATH)/bin/hipcc" } else { "hipcc" });
        return;
    }
    let path = word.trim_start_matches(['@', '-', '+']).trim_matches('`');
    let is_paired = |quote: &str| path.matches(quote).count().is_multiple_of(2);
    editor.replace(
        if ["\"", "'", "`"].into_iter().all(is_paired) {
            path
        } else {
            name
        },
        "$(HIPCC)",
    );
}

/// Inside a longer word, as in `($(shell which nvcc),)`.
fn port_sought_compiler(editor: &mut Editor, line: &Line, word: &str) {
    let pieces = Vec::from_iter(word.split_whitespace());
    for [previous, piece] in pieces.array_windows() {
        let path = piece.trim_end_matches(|it| !is_name_char(it));
        let path = path
            .split_once("nvcc)")
            .map_or(path, |(folder, _)| &path[..folder.len() + "nvcc".len()]);
        if SEEKERS.iter().any(|it| previous.ends_with(it)) && word.contains(['$', '`']) {
            port_compiler(editor, line, path);
        }
    }
}

/// A variable that held nvcc now holds another program's path, which serves only to run it.
pub fn port_readers(editor: &mut Editor, variables: &Variables, line: &Line) {
    let mut is_name_read = false;
    for (whole, name) in references(line.text).filter(|(whole, _)| variables.is_program(whole)) {
        let place = editor.place(whole);
        let before = &editor.text[editor.place(line.text).start..place.start];
        let after = &editor.text[place.end..editor.place(line.text).end];
        let is_joined = before.ends_with(is_path_char) && !before.trim_end_matches(['-', '+']).ends_with(['\t', '@'])
            || after.starts_with(is_path_char);
        if before.ends_with("/bin/") {
            let folder = before.rsplit([' ', '\t', '=', '@', '"', ',']).next().unwrap_or(before);
            editor.replace(folder, "");
        } else if is_joined || ["notdir ", "basename "].iter().any(|it| before.ends_with(it)) {
            is_name_read |= editor.replace(whole, &format!("$({name}:$(HIPCC)=nvcc)"));
        } else if line.cuts(whole) {
            editor.replace(whole, "$(ROCM_PATH)/bin/hipcc");
        }
    }
    if !is_name_read {
        port_compared_compiler(editor, variables, line);
    }
}

/// As in `ifeq ($(CC),nvcc)`.
fn port_compared_compiler(editor: &mut Editor, variables: &Variables, line: &Line) {
    let holds_nvcc = |(_, name)| variables.values(name).contains(&"nvcc");
    if line.kind == Kind::Condition && references(line.text).any(holds_nvcc) {
        for name in runs(line.text, is_path_char).filter(|&it| it == "nvcc") {
            editor.replace(name, "$(HIPCC)");
        }
    }
}

fn port_paths(editor: &mut Editor, variables: &Variables, word: &str) {
    let literals = runs(word, is_path_char)
        .filter_map(|run| toolkit::folder(run.trim_start_matches("-I").trim_start_matches("-L")));
    let named = references(word).filter(|(_, name)| variables.is_toolkit(name));
    for folder in literals.chain(named.map(|(whole, _)| whole)).collect::<Vec<_>>() {
        let rest = &editor.text[editor.place(folder).end..editor.place(word).end];
        let is_rocm_too = folder.starts_with('/') && rest.trim_end_matches([')', '}', '"', ',']).len() < 2
            || ["/bin", "/include", "/lib"].iter().any(|part| rest.starts_with(part))
            || toolkit::library_folder(rest).is_some();
        if is_rocm_too {
            toolkit::port_folder(editor, folder, ["$(ROCM_PATH)", "$(ROCM_LIBRARY_PATH)"]);
        }
    }
    runs(word, is_path_char).for_each(|path| toolkit::port_library_file(editor, path));
    if word.contains("/include/") && (word.contains("CUDA") || word.contains("/cuda")) {
        runs(word, is_path_char).for_each(|path| toolkit::report_header(editor, path));
    }
}

/// Ports the names that get their `-l` elsewhere.
fn port_library_names(editor: &mut Editor, variables: &Variables, line: &Line, words: &[&str]) {
    let is_list = matches!(line.kind, Kind::Assignment(name) if variables.is_linked(name));
    for word in words.iter().filter(|_| is_list || line.text.contains("addprefix -l")) {
        if let Some(Linked::Ported { library, .. }) = toolkit::linked(editor, word) {
            editor.replace(word, library.unwrap_or("amdhip64"));
        }
    }
}
