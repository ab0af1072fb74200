//! Enables HIP where CUDA was, and makes sure that every `.cu` file is compiled as HIP.

use super::commands::Command;
use crate::buildfiles::sheet::Sheet;
use crate::diagnostic::Concern;

/// The first release with the HIP language.
const MINIMUM: [u32; 2] = [3, 21];

/// CMake gives `.cu` to CUDA alone, and skips such a file without a word when CUDA is off. This runs
/// after the whole project is read, so it sees sources from globs, variables and functions too.
const CLAIM_SOURCES: &str = include_str!("../../../integrations/claim_cu_sources.cmake");

pub fn port(sheet: &mut Sheet, commands: &[Command]) {
    let mut enablers = Vec::new();
    for command in commands {
        match command.name.as_str() {
            "project" | "enable_language" | "check_language" => {
                let skipped = usize::from(command.name == "project");
                let language = command.code().skip(skipped).find(|argument| argument.text == "CUDA");
                if language.is_some_and(|language| sheet.replace(language.text, "HIP"))
                    && command.name != "check_language"
                {
                    enablers.push(command);
                }
            }
            "find_package" => enablers.extend(find_package(sheet, command)),
            _ => find_cuda_command(sheet, command),
        }
    }
    if !sheet.tree.renames() || sheet.tree.keeps_cu_files() {
        claim_sources(sheet, commands, &enablers);
    }
    let is_project = commands.iter().any(|command| command.name == "project");
    if !enablers.is_empty() || is_project && sheet.tree.has_cu_files() {
        commands
            .iter()
            .filter(|command| command.name == "cmake_minimum_required")
            .for_each(|command| raise_minimum(sheet, command.word(1)));
    }
}

/// Returns the command if it now enables the language.
fn find_package<'c, 'a>(sheet: &mut Sheet, command: &'c Command<'a>) -> Option<&'c Command<'a>> {
    let name = command.word(0);
    let package = match name {
        "CUDA" | "CUDAToolkit" => "hip",
        "Thrust" => "rocthrust",
        "CUB" => "hipcub",
        "NCCL" => "rccl",
        _ => {
            report_missing_package(sheet, name);
            return None;
        }
    };
    // A version and components are CUDA's.
    let kept: String = ["QUIET", "REQUIRED"]
        .iter()
        .filter(|word| command.position(word).is_some())
        .map(|word| format!(" {word}"))
        .collect();
    let find = format!("{}({package}{kept})", command.spelled_name);
    // FindCUDA's commands linked the runtime to every target.
    let lines = match (name, kept.contains("REQUIRED")) {
        ("CUDA", true) => format!("enable_language(HIP)\n{find}\nlink_libraries(hip::host)"),
        ("CUDA", false) => {
            format!("{find}\nif(hip_FOUND)\n  enable_language(HIP)\n  link_libraries(hip::host)\nendif()")
        }
        _ => find,
    };
    command.replace_with(sheet, &lines);
    (name == "CUDA").then_some(command)
}

pub fn report_missing_package(sheet: &mut Sheet, name: &str) {
    if ["cudnn", "cccl", "libcudacxx", "tensorrt", "cutensor"].contains(&name.to_lowercase().as_str()) {
        sheet.report(Concern::BuildFile, name, format!("ROCm has no package like `{name}`"));
    }
}

fn find_cuda_command(sheet: &mut Sheet, command: &Command) {
    let Some(verb) = command
        .name
        .strip_prefix("cuda_")
        .or(command.name.strip_prefix("thrust_"))
    else {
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
            sheet.replace(&command.spelled_name[.."cuda_".len()], "");
        }
        "add_cublas_to_target" => command.replace_with(sheet, &link("hipblas", "roc::hipblas")),
        "add_cufft_to_target" => command.replace_with(sheet, &link("hipfft", "hip::hipfft")),
        "select_nvcc_arch_flags" | "build_clean_target" => command.replace_with(sheet, ""),
        "compile" | "compile_ptx" | "compile_fatbin" | "compile_cubin" | "wrap_srcs" | "create_target" => {
            sheet.report(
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

/// A small project names its sources in its targets, and gets a plain line for each of those.
fn claim_sources(sheet: &mut Sheet, commands: &[Command], enablers: &[&Command]) {
    let is_target = |command: &Command| {
        matches!(
            command.name.trim_start_matches("cuda_"),
            "add_executable" | "add_library"
        )
    };
    let is_plain = |command: &Command| match command.name.as_str() {
        "add_subdirectory" | "subdirs" | "include" | "target_sources" | "aux_source_directory" => false,
        _ if is_target(command) => command
            .arguments
            .iter()
            .skip(1)
            .all(|argument| !argument.text.contains('$')),
        name => {
            name.starts_with("add_custom_")
                || name == "set"
                || command.code().all(|argument| !argument.text.contains(".cu")) && !name.ends_with("add_module")
        }
    };
    let is_project = commands.iter().any(|command| command.name == "project");
    if enablers.is_empty() || !is_project || !commands.iter().all(is_plain) || sheet.tree.renames() {
        // One outside every branch is enough.
        let chosen = enablers
            .iter()
            .find(|command| command.is_at_top)
            .map_or(enablers, std::slice::from_ref);
        return chosen
            .iter()
            .for_each(|command| sheet.add_after(&command.range, &CLAIM_SOURCES.replace('\r', "")));
    }
    for command in commands.iter().filter(|command| is_target(command)) {
        let sources: Vec<_> = command
            .arguments
            .iter()
            .skip(1)
            .filter(|argument| argument.text.to_lowercase().ends_with(".cu"))
            .map(|argument| argument.whole)
            .collect();
        if !sources.is_empty() {
            sheet.add_after(
                &command.range,
                &format!(
                    "set_source_files_properties({} PROPERTIES LANGUAGE HIP)",
                    sources.join(" ")
                ),
            );
        }
    }
}

/// Both ends of a range such as `3.10...3.18` are raised.
fn raise_minimum(sheet: &mut Sheet, versions: &str) {
    for version in versions.split("...") {
        let numbers: Result<Vec<u32>, _> = version.split('.').map(str::parse).collect();
        if numbers.is_ok_and(|numbers| numbers[..] < MINIMUM[..]) {
            sheet.replace(version, &format!("{}.{}", MINIMUM[0], MINIMUM[1]));
        }
    }
}
