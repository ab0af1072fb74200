//! CMake: the CUDA language and FindCUDA both become CMake's HIP language.

mod blocks;
mod commands;
mod known_packages;
mod languages;
mod leftovers;
pub mod module;
mod names;
mod options;
mod own_names;
mod packages;
mod paths;
mod properties;
pub mod switch;
mod unclear;
mod words;

use anyhow::Result;

use super::editor::{Editor, is_name_char, runs};
use super::{Mention, Mode, is_hip_switch, mentions};
use crate::names::Pairs;
use crate::names::torch::{Files, Generation};
use commands::Command;
pub use commands::count_faults;
pub use own_names::Names;

pub fn supports_both(text: &str) -> bool {
    let is_sign = |word: &str| is_hip_switch(word) || word.get(..3).is_some_and(|it| it.eq_ignore_ascii_case("hip"));
    if !runs(text, is_name_char).any(is_sign) {
        return false;
    }
    let Ok((commands, _)) = commands::read(text) else {
        return false;
    };
    let tests_switch = |command: &Command| {
        matches!(command.name.as_str(), "if" | "elseif" | "option")
            && command
                .code()
                .flat_map(|argument| runs(argument.text, is_name_char))
                .any(is_hip_switch)
    };
    let sets_up = |names: &[&str]| {
        let is_set_up = |command: &&Command| {
            matches!(
                command.name.as_str(),
                "project" | "enable_language" | "check_language" | "find_package"
            )
        };
        commands
            .iter()
            .filter(is_set_up)
            .any(|command| names.iter().any(|name| command.position(name).is_some()))
    };
    let has_hip = sets_up(&["HIP", "hip"])
        || commands
            .iter()
            .any(|command| command.name.starts_with("hip_add_") || command.name.starts_with("hipify"));
    commands.iter().any(tests_switch)
        || has_hip && sets_up(&["CUDA", "CUDAToolkit"])
        || commands.iter().any(|command| command.name == "hipify_ts_sources")
}

pub fn mentions(editor: &mut Editor) -> Result<Vec<Mention>> {
    let (commands, comments) = commands::read(editor.text)?;
    editor.read_comments(&comments);
    Ok(paths::mentions(editor, &commands))
}

/// Says whether some of nvcc's flags are left as they are.
pub fn port(editor: &mut Editor, mode: Mode) -> Result<bool> {
    let lower = editor.text.to_ascii_lowercase();
    let has_work = [
        "cu",
        "nv",
        "hcc",
        "rccl",
        "thc",
        "thrust",
        "-x",
        "-arch",
        "-gencode",
        "-lineinfo",
        "..",
        "fast_math",
        "cccl",
        "nccl",
    ]
    .iter()
    .any(|sign| lower.contains(sign));
    if !has_work && !editor.tree.has_cuda() {
        return Ok(false);
    }
    let (commands, comments) = commands::read(editor.text)?;
    editor.read_comments(&comments);
    let code = || {
        commands
            .iter()
            .flat_map(|command| command.code().map(|argument| argument.text))
    };
    let mut has_nvcc_flags = false;
    match mode {
        Mode::Torch(pairs, files) => {
            commands
                .iter()
                .map(|command| command.spelled_name)
                .chain(code())
                .for_each(|piece| rename_for_torch(editor, piece, pairs, files));
            return Ok(false);
        }
        Mode::HccNames(Generation::RocBlas) => {
            for name in code()
                .flat_map(|piece| runs(piece, is_name_char))
                .filter(|_| editor.text.contains("RCCL_INCLUDE_DIR"))
            {
                editor.replace(name, &name.replace("RCCL_LIBRARY", "RCCL_LIB_PATH"));
            }
        }
        Mode::Port => {
            module::include(editor, &commands);
            let mut own = editor.tree.names();
            own.add(&Names::of(&commands));
            properties::port(editor, &commands, &own);
            packages::port(editor, &commands, &own);
            languages::port(editor, &commands);
            has_nvcc_flags = options::port(editor, &commands);
            blocks::remove_emptied(editor, &commands);
            names::port(editor, &commands, &own);
            leftovers::report(editor, &commands, &own);
        }
        _ => {}
    }
    code().for_each(|piece| editor.update_hcc_names(piece));
    if editor.tree.changes_paths() && !matches!(mode, Mode::HccNames(_)) {
        mentions::follow(editor, &paths::mentions(editor, &commands));
    }
    Ok(has_nvcc_flags)
}

fn rename_for_torch(editor: &mut Editor, piece: &str, pairs: &Pairs, files: Files) {
    let new = if files == Files::Caffe2 {
        pairs.replace_anywhere(piece)
    } else {
        pairs.replace_words(piece)
    };
    let new = new.replace("CUDA", "HIP").replace("THC", "THH");
    editor.replace(
        piece,
        &new.strip_suffix(".cu")
            .map_or(new.clone(), |stem| format!("{stem}.hip")),
    );
}
