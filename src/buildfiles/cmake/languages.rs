//! Enables HIP where CUDA was, and ports FindCUDA's commands.

use super::commands::Command;
use crate::buildfiles::editor::Editor;
use crate::buildfiles::toolkit;
use crate::diagnostic::Concern;
use crate::names::build::Linked;

/// The first release with the HIP language.
const MINIMUM: [u32; 2] = [3, 21];

pub fn port(editor: &mut Editor, commands: &[Command]) {
    let has_changing_flags = has_changing_flags(commands);
    for command in commands {
        find_cuda_command(editor, command);
        if has_changing_flags && is_target(command) {
            editor.add_after(&command.range, &format!("hip_compat_take_flags({})", command.word(0)));
        }
        if let Some(language) = language(command) {
            editor.replace(language, "HIP");
        }
    }
    let is_project = commands.iter().any(|command| command.name == "project");
    if commands.iter().any(sets_up_cuda) || is_project && editor.tree.has_cuda() {
        commands
            .iter()
            .filter(|command| command.name == "cmake_minimum_required")
            .for_each(|command| raise_minimum(editor, command.word(1)));
    }
}

/// The `CUDA` in a command that enables languages, or looks for one.
fn language<'a>(command: &Command<'a>) -> Option<&'a str> {
    let names_languages = matches!(command.name.as_str(), "project" | "enable_language" | "check_language");
    let mut words = command
        .code()
        .skip(usize::from(command.name == "project"))
        .map(|argument| argument.text);
    words.find(|&word| names_languages && word == "CUDA")
}

pub fn sets_up_cuda(command: &Command) -> bool {
    language(command).is_some() || command.name == "find_package" && matches!(command.word(0), "CUDA" | "CUDAToolkit")
}

pub fn surely_enables_cuda(command: &Command) -> bool {
    command.is_at_top && command.name != "check_language" && language(command).is_some()
}

fn is_target(command: &Command) -> bool {
    matches!(command.name.as_str(), "cuda_add_executable" | "cuda_add_library")
}

/// Whether FindCUDA's flags are set in a function or after a target. A target got them as they stood when it was added.
fn has_changing_flags(commands: &[Command]) -> bool {
    let first = commands.iter().position(|it| is_target(it) || it.name == "function");
    let mut later = commands.iter().skip(first.unwrap_or(usize::MAX));
    later.any(|it| it.variable().is_some_and(|name| name.starts_with("CUDA_NVCC_FLAGS")))
}

fn find_cuda_command(editor: &mut Editor, command: &Command) {
    let Some(verb) = command.name.strip_prefix("cuda_") else {
        return;
    };
    let link = |package: &str, target: &str| {
        format!(
            "find_package({package} REQUIRED)\nset_property(TARGET {} APPEND PROPERTY LINK_LIBRARIES {target})",
            command.word(0)
        )
    };
    match verb {
        "add_executable" | "add_library" | "include_directories" => {
            editor.replace(&command.spelled_name[.."cuda_".len()], "");
        }
        "add_cublas_to_target" => command.replace_with(editor, &link("hipblas", "roc::hipblas")),
        "add_cufft_to_target" => command.replace_with(editor, &link("hipfft", "hip::hipfft")),
        "find_library_local_first" => {
            if let Some(Linked::Ported { library, .. }) = toolkit::linked(editor, command.word(1)) {
                let (variable, library) = (command.word(0), library.unwrap_or("amdhip64"));
                command.replace_with(
                    editor,
                    &format!("find_library({variable} {library} HINTS ${{hip_LIB_INSTALL_DIR}})"),
                );
            }
        }
        "select_nvcc_arch_flags" | "build_clean_target" => command.replace_with(editor, ""),
        "compile" | "compile_ptx" | "compile_fatbin" | "compile_cubin" | "wrap_srcs" => {
            editor.report(
                Concern::BuildFile,
                command.spelled_name,
                format!(
                    "`{}` has no HIP form; list the sources in a target, and link ROCm's targets",
                    command.name
                ),
            );
        }
        _ => {}
    }
}

/// Both ends of a range such as `3.10...3.18` are raised.
fn raise_minimum(editor: &mut Editor, versions: &str) {
    for version in versions.split("...") {
        if is_before(version, MINIMUM) {
            editor.replace(version, &format!("{}.{}", MINIMUM[0], MINIMUM[1]));
        }
    }
}

pub fn is_before(version: &str, release: [u32; 2]) -> bool {
    let numbers: Result<Vec<u32>, _> = version.split('.').map(str::parse).collect();
    numbers.is_ok_and(|numbers| numbers[..] < release[..])
}
