//! `find_package` for the toolkit and NVIDIA's other packages, and the variables that each would have set.

use super::commands::Command;
use super::known_packages::{PACKAGES, result};
use super::languages;
use super::own_names::Names;
use crate::buildfiles::editor::Editor;
use crate::diagnostic::Concern;
use crate::names::build::Linked;
use crate::names::presented_version;

/// The module reads it.
const PROPAGATION: &str = r#"option(HIP_PROPAGATE_HOST_FLAGS "Give CMAKE_CXX_FLAGS to HIP sources too" ON)"#;

pub fn port(editor: &mut Editor, commands: &[Command], own: &Names) {
    let has_language = commands.iter().any(languages::surely_enables_cuda);
    for command in commands {
        match command.name.as_str() {
            "find_package" | "find_dependency" => find_package(editor, command, own, has_language),
            "thrust_create_target" => create_target(editor, command),
            _ => {}
        }
    }
}

fn find_package(editor: &mut Editor, command: &Command, own: &Names, has_language: bool) {
    let name = command.word(0);
    let (package, mut added) = match PACKAGES.iter().find(|[nvidias, ..]| *nvidias == name) {
        Some(&[_, package, library]) => (package, results(name, library, own)),
        None if matches!(name, "CUDA" | "CUDAToolkit") => ("hip", toolkit_results(name, own)),
        None => return report_missing(editor, name),
    };
    // FindCUDA's commands compiled `.cu` files with the host's flags, and linked the runtime to every target.
    if name == "CUDA" && command.name == "find_package" {
        let first = ["enable_language(HIP)", "link_libraries(hip::host)", PROPAGATION];
        added.splice(..0, first.into_iter().skip(has_language.into()).map(str::to_owned));
    }
    // A version and components are CUDA's.
    let kept = ["QUIET", "REQUIRED"]
        .into_iter()
        .filter(|word| command.position(word).is_some());
    let kept: String = kept.map(|word| format!(" {word}")).collect();
    let mut lines = format!("{}({package}{kept})", command.spelled_name);
    if kept.contains("REQUIRED") || added.is_empty() {
        lines.extend(added.iter().map(|line| format!("\n{line}")));
    } else {
        let inside: String = added.iter().map(|line| format!("  {line}\n")).collect();
        lines += &format!("\nif({package}_FOUND)\n{inside}endif()");
    }
    command.replace_with(editor, &lines);
}

/// Sets the variables of a package that the build reads.
fn results(package: &str, library: &str, own: &Names) -> Vec<String> {
    let line = |variable: &String| {
        let value = match (result(package, variable)?, Linked::find(library)?) {
            ("FOUND", _) => "TRUE",
            ("LIBRARIES" | "LIBRARY", Linked::Ported { target, .. }) => target,
            _ => "${hip_INCLUDE_DIRS}",
        };
        Some(format!("set({variable} {value})"))
    };
    own.of_packages.iter().filter_map(line).collect()
}

/// A variable of the toolkit's that the project sets too keeps its name, and so needs its first value.
fn toolkit_results(package: &str, own: &Names) -> Vec<String> {
    let mut lines = Vec::new();
    for variable in own.all() {
        let Some(rest) = variable.strip_prefix(package).and_then(|it| it.strip_prefix('_')) else {
            continue;
        };
        let library = rest.strip_suffix("_LIBRARY").or(rest.strip_suffix("_LIBRARIES"));
        let value = match (rest, library.and_then(Linked::find)) {
            ("FOUND", _) => Some("TRUE"),
            ("INCLUDE_DIRS" | "TOOLKIT_INCLUDE", _) => Some("${hip_INCLUDE_DIRS}"),
            ("LIBRARY_DIR", _) if package == "CUDAToolkit" => Some("${hip_LIB_INSTALL_DIR}"),
            ("LIBRARIES", _) => Some("hip::host"),
            (_, Some(Linked::Ported { target, package, .. })) => {
                lines.extend(
                    package
                        .filter(|&it| it != "hip")
                        .map(|it| format!("find_package({it} REQUIRED)")),
                );
                Some(target)
            }
            _ => presented_version(variable),
        };
        lines.extend(value.map(|value| format!("set({variable} {value})")));
    }
    lines
}

fn create_target(editor: &mut Editor, command: &Command) {
    let device = command.position("DEVICE").map_or("CUDA", |at| command.word(at + 1));
    if device == "CUDA" {
        let target = command.word(0);
        command.replace_with(
            editor,
            &format!("add_library({target} INTERFACE IMPORTED)\ntarget_link_libraries({target} INTERFACE hip::host)"),
        );
    } else {
        let message = format!("ROCm's Thrust has no target for `{device}`; define THRUST_DEVICE_SYSTEM");
        editor.report(Concern::BuildFile, command.spelled_name, message);
    }
}

pub fn report_missing(editor: &mut Editor, name: &str) {
    if ["tensorrt", "cutensor"].contains(&name.to_lowercase().as_str()) {
        editor.report(Concern::BuildFile, name, format!("ROCm has no package like `{name}`"));
    }
}
