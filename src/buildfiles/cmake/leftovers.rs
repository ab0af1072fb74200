//! Reports what is CUDA's in a CMake file and has no port, so that nothing is left in silence.

use super::commands::Command;
use super::own_names::Names;
use crate::buildfiles::editor::{Editor, is_name_char, is_path_char, runs};
use crate::buildfiles::toolkit;
use crate::diagnostic::Concern;

/// FindCUDA's helpers, after `cuda_`.
const COMMANDS: &[&str] = &[
    "add_cuda_include_once",
    "compile_base",
    "compute_build_path",
    "compute_separable_compilation_object_file_name",
    "detect_installed_gpus",
    "find_helper_file",
    "find_library_local_first",
    "find_library_local_first_with_path_ext",
    "get_sources_and_options",
    "include_nvcc_dependencies",
    "link_separable_compilation_objects",
    "parse_nvcc_options",
    "unset_include_and_libraries",
];
/// Properties that ask for NVIDIA's kinds of output.
const OUTPUTS: &[&str] = &[
    "CUDA_CUBIN_COMPILATION",
    "CUDA_FATBIN_COMPILATION",
    "CUDA_OPTIX_COMPILATION",
    "CUDA_PTX_COMPILATION",
];
/// What the find modules set, besides the variables that start with `CUDAToolkit_` or name a library.
const VARIABLES: &[&str] = &[
    "CUDA_BIN_PATH",
    "CUDA_HAS_FP16",
    "CUDA_NVCC_EXECUTABLE",
    "CUDA_SDK_ROOT_DIR",
    "CUDA_TOOLKIT_TARGET_DIR",
];

pub fn report(editor: &mut Editor, commands: &[Command], own: &Names) {
    let defines = |name: &str| {
        let mut definitions = commands
            .iter()
            .filter(|it| matches!(it.name.as_str(), "function" | "macro"));
        definitions.any(|it| it.word(0).eq_ignore_ascii_case(name))
    };
    for command in commands.iter().filter(|command| !command.is_removed.get()) {
        let is_helper = command
            .name
            .strip_prefix("cuda_")
            .is_some_and(|verb| COMMANDS.contains(&verb));
        let is_helper = is_helper || command.name == "find_cuda_helper_libs";
        if is_helper && !editor.is_edited(command.spelled_name) && !defines(&command.name) {
            let message = format!("`{}` is FindCUDA's, and has no HIP form", command.name);
            editor.report(Concern::BuildFile, command.spelled_name, message);
        }
        let mut previous = "";
        for text in command.code().map(|argument| argument.text) {
            if previous == "COMMAND" || command.name == "find_program" && !previous.is_empty() {
                toolkit::report_tool(editor, text);
            }
            if is_search(command) || text.to_uppercase().contains("INCLUDE") && text.contains("}/") {
                runs(text, is_path_char).for_each(|path| toolkit::report_header(editor, path));
            }
            for name in runs(text, is_name_char).filter(|name| name.starts_with("CUDA")) {
                let is_read = editor.text[..editor.place(name).start].ends_with("${") || is_condition(command);
                if OUTPUTS.contains(&name) {
                    editor.report(
                        Concern::BuildFile,
                        name,
                        format!("the HIP language has no property like `{name}`"),
                    );
                } else if is_read && is_from_find_module(name) && !editor.is_edited(name) && !own.is_own(name) {
                    editor.report(
                        Concern::BuildSetting,
                        name,
                        format!("nothing sets `{name}` in a build for AMD"),
                    );
                }
            }
            previous = text;
        }
    }
}

fn is_condition(command: &Command) -> bool {
    matches!(command.name.as_str(), "if" | "elseif")
}

fn is_search(command: &Command) -> bool {
    ["find_path", "find_file", "check_include_file"]
        .iter()
        .any(|start| command.name.starts_with(start))
}

fn is_from_find_module(name: &str) -> bool {
    let is_library = name.starts_with("CUDA_") && (name.ends_with("_LIBRARY") || name.ends_with("_LIBRARIES"));
    is_library || VARIABLES.contains(&name) || name.starts_with("CUDAToolkit_") && !name.contains("VERSION")
}
