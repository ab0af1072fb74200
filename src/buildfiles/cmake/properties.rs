//! Properties and variables whose HIP form is not a rename: architectures and separable compilation.

use super::commands::{Argument, Command};
use super::own_names::Names;
use crate::buildfiles::editor::Editor;

const SEPARABLE: &str = "CUDA_SEPARABLE_COMPILATION";
/// NVIDIA's architectures mean nothing to HIP, which takes `CMAKE_HIP_ARCHITECTURES` from the user.
const DROPPED: &[&str] = &[
    "CUDA_ARCHITECTURES",
    "CUDA_RESOLVE_DEVICE_SYMBOLS",
    "CUDA_RUNTIME_LIBRARY",
    "CUDA_HOST_COMPILER",
    "CUDA_COMPILER",
    SEPARABLE,
];

pub fn port(editor: &mut Editor, commands: &[Command], own: &Names) {
    let is_interface = |it: &&Command| it.name == "add_library" && it.word(1) == "INTERFACE";
    let interfaces: Vec<_> = commands.iter().filter(is_interface).map(|it| it.word(0)).collect();
    commands
        .iter()
        .filter(|command| !command.variable().is_some_and(|name| own.is_own(name)))
        .for_each(|command| port_command(editor, command, &interfaces));
}

fn port_command(editor: &mut Editor, command: &Command, interfaces: &[&str]) {
    // An interface library compiles nothing, and passes none of these on.
    let separable = |targets: Option<&[Argument]>, value| match targets {
        Some([only]) if interfaces.contains(&only.text) => String::new(),
        _ => separable(targets, value),
    };
    let arguments = &command.arguments;
    if command.name.ends_with("_properties") {
        quote_flags(editor, arguments);
    }
    match command.name.as_str() {
        "set" | "list" => {
            let first = usize::from(command.name == "list");
            let is_write = first == 0 || command.word(0) == "APPEND";
            match command.word(first).trim_start_matches("CMAKE_") {
                SEPARABLE if is_write => command.replace_with(editor, &separable(None, command.word(1))),
                _ if is_write && is_dropped_variable(command.word(first)) => command.replace_with(editor, ""),
                _ => {}
            }
        }
        "set_property" if command.word(0) == "CACHE" && is_dropped_variable(command.word(1)) => {
            command.replace_with(editor, "");
        }
        "set_property" if command.word(0) == "TARGET" => {
            let Some(keyword) = command.position("PROPERTY") else {
                return;
            };
            match command.word(keyword + 1) {
                SEPARABLE => command.replace_with(
                    editor,
                    &separable(Some(&arguments[1..keyword]), command.word(keyword + 2)),
                ),
                name if DROPPED.contains(&name) => command.replace_with(editor, ""),
                _ => {}
            }
        }
        "set_target_properties" => {
            let Some(keyword) = command.position("PROPERTIES") else {
                return;
            };
            let (dropped, kept): (Vec<_>, Vec<_>) =
                pairs(&arguments[keyword + 1..]).partition(|pair| DROPPED.contains(&pair[0].text));
            let added: String = dropped
                .iter()
                .filter(|pair| pair[0].text == SEPARABLE)
                .map(|pair| separable(Some(&arguments[..keyword]), pair[1].text))
                .collect();
            if kept.is_empty() && !dropped.is_empty() {
                return command.replace_with(editor, &added);
            }
            dropped.iter().for_each(|pair| {
                editor.remove_range(editor.place(pair[0].whole).start..editor.place(pair[pair.len() - 1].whole).end)
            });
            if !added.is_empty() {
                editor.add_after(&command.range, &added);
            }
        }
        _ => {}
    }
}

/// Without `CMAKE_`, only FindCUDA's is no variable of the project's own.
fn is_dropped_variable(name: &str) -> bool {
    name == "CUDA_HOST_COMPILER" || name.strip_prefix("CMAKE_").is_some_and(|it| DROPPED.contains(&it))
}

/// A variable of nvcc's flags may have none left, and a property needs its value.
fn quote_flags(editor: &mut Editor, arguments: &[Argument]) {
    for [property, value] in arguments.array_windows() {
        let may_be_empty = value.whole.starts_with("${") && ["CUDA", "NVCC"].iter().any(|it| value.text.contains(it));
        if may_be_empty && matches!(property.text, "COMPILE_FLAGS" | "COMPILE_OPTIONS" | "LINK_FLAGS") {
            let place = editor.place(value.whole);
            editor.insert(place.start, "\"");
            editor.insert(place.end, "\"");
        }
    }
}

/// Each property with its value. Several architectures are often listed as if they were one value.
fn pairs<'c, 'a>(mut rest: &'c [Argument<'a>]) -> impl Iterator<Item = &'c [Argument<'a>]> {
    std::iter::from_fn(move || {
        let is_number = |it: &&Argument| it.text.starts_with(|c: char| c.is_ascii_digit());
        let more = rest
            .get(2..)?
            .iter()
            .take_while(|it| rest[0].text == "CUDA_ARCHITECTURES" && is_number(it));
        let pair;
        (pair, rest) = rest.split_at(2 + more.count());
        Some(pair)
    })
}

/// HIP's property does nothing, so the flags are given. A static library passes the link's on to its users.
fn separable(targets: Option<&[Argument]>, value: &str) -> String {
    let when = |test: &str, flag: &str| match value.contains('$') {
        true => format!("$<$<AND:$<{test}:HIP>,$<BOOL:{value}>>:{flag}>"),
        false => format!("$<$<{test}:HIP>:{flag}>"),
    };
    let compile = when("COMPILE_LANGUAGE", "-fgpu-rdc");
    let link = format!(
        "{} {}",
        when("LINK_LANGUAGE", "-fgpu-rdc"),
        when("LINK_LANGUAGE", "--hip-link")
    );
    let for_target = |target: &Argument| {
        format!(
            "target_compile_options({0} PRIVATE {compile})\ntarget_link_options({0} PUBLIC {link})",
            target.whole
        )
    };
    match targets {
        _ if ["OFF", "FALSE", "NO", "0", ""].contains(&value.to_uppercase().as_str()) => String::new(),
        Some(targets) => targets
            .iter()
            .filter(|target| target.text != "APPEND")
            .map(for_target)
            .collect::<Vec<_>>()
            .join("\n"),
        None => format!("add_compile_options({compile})\nadd_link_options({link})"),
    }
}
