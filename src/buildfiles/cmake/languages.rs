//! Enables HIP where CUDA was, and ports FindCUDA's commands.

use super::commands::Command;
use crate::buildfiles::sheet::Sheet;
use crate::buildfiles::toolkit;
use crate::diagnostic::Concern;
use crate::names::build::Linked;

/// The first release with the HIP language.
const MINIMUM: [u32; 2] = [3, 21];

/// The module reads it.
const PROPAGATION: &str = r#"option(HIP_PROPAGATE_HOST_FLAGS "Give CMAKE_CXX_FLAGS to HIP sources too" ON)"#;

pub fn port(sheet: &mut Sheet, commands: &[Command]) {
    let has_language = commands
        .iter()
        .any(|it| it.is_at_top && it.name != "check_language" && language(it).is_some());
    for command in commands {
        match command.name.as_str() {
            "find_package" | "find_dependency" => find_package(sheet, command, has_language),
            _ => find_cuda_command(sheet, command),
        }
        if let Some(language) = language(command) {
            sheet.replace(language, "HIP");
        }
    }
    let is_project = commands.iter().any(|command| command.name == "project");
    if commands.iter().any(sets_up_cuda) || is_project && sheet.tree.has_cuda() {
        commands
            .iter()
            .filter(|command| command.name == "cmake_minimum_required")
            .for_each(|command| raise_minimum(sheet, command.word(1)));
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

fn find_package(sheet: &mut Sheet, command: &Command, has_language: bool) {
    let name = command.word(0);
    let package = match name {
        "CUDA" | "CUDAToolkit" => "hip",
        "Thrust" => "rocthrust",
        "CUB" => "hipcub",
        "NCCL" => "rccl",
        _ => return report_missing_package(sheet, name),
    };
    // A version and components are CUDA's.
    let kept: String = ["QUIET", "REQUIRED"]
        .iter()
        .filter(|word| command.position(word).is_some())
        .map(|word| format!(" {word}"))
        .collect();
    let mut lines = format!("{}({package}{kept})", command.spelled_name);
    // FindCUDA's commands compiled `.cu` files with the host's flags, and linked the runtime to every target.
    if name == "CUDA" && command.name == "find_package" {
        let added = ["enable_language(HIP)", "link_libraries(hip::host)"]
            .into_iter()
            .skip(has_language.into());
        let added = added.chain([PROPAGATION]);
        lines += &match kept.contains("REQUIRED") {
            true => added.map(|line| format!("\n{line}")).collect(),
            false => format!(
                "\nif(hip_FOUND)\n{}endif()",
                String::from_iter(added.map(|line| format!("  {line}\n")))
            ),
        };
    }
    command.replace_with(sheet, &lines);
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
        "find_library_local_first" => {
            if let Some(Linked::Ported { library, .. }) = toolkit::linked(sheet, command.word(1)) {
                let (variable, library) = (command.word(0), library.unwrap_or("amdhip64"));
                command.replace_with(
                    sheet,
                    &format!("find_library({variable} {library} HINTS ${{hip_LIB_INSTALL_DIR}})"),
                );
            }
        }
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

/// Both ends of a range such as `3.10...3.18` are raised.
fn raise_minimum(sheet: &mut Sheet, versions: &str) {
    for version in versions.split("...") {
        let numbers: Result<Vec<u32>, _> = version.split('.').map(str::parse).collect();
        if numbers.is_ok_and(|numbers| numbers[..] < MINIMUM[..]) {
            sheet.replace(version, &format!("{}.{}", MINIMUM[0], MINIMUM[1]));
        }
    }
}
