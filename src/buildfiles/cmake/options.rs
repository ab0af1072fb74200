//! nvcc's flags in CMake's strings, lists and generator expressions.
//!
//! A command is edited only if all of its words are understood. Any other keeps nvcc's flags and is reported, and the
//! module has `hipcc-compat` translate them during the build.

use super::commands::{Argument, Command};
use super::unclear::{self, Sought, flags_in, is_test};
use super::words;
use crate::buildfiles::editor::Editor;
use crate::buildfiles::flags::{self, Audience, NewFlags, Quoting};
use crate::diagnostic::Concern;

/// How the commands start whose arguments are no compiler's flags, however they look.
const WITHOUT_FLAGS: &[&str] = &[
    "add_compile_definitions",
    "add_test",
    "configure_file",
    "file",
    "install",
    "link_libraries",
    "target_compile_definitions",
    "target_link_libraries",
];
const NVCC: &[&str] = &[
    "${CMAKE_CUDA_COMPILER}",
    "${CUDA_NVCC_EXECUTABLE}",
    "${CUDAToolkit_NVCC_EXECUTABLE}",
    "nvcc",
];

/// Says whether some command keeps nvcc's flags.
pub fn port(editor: &mut Editor, commands: &[Command]) -> bool {
    let names_architectures = |it: &&Command| it.code().any(|it| it.text.contains("CMAKE_CUDA_ARCHITECTURES"));
    let loops = commands
        .iter()
        .filter(|it| it.name == "foreach")
        .filter(names_architectures);
    let live = || {
        commands
            .iter()
            .filter(|it| !it.is_removed.get() && !WITHOUT_FLAGS.contains(&&*it.name))
    };
    let file = File {
        architectures: loops.map(|command| format!("${{{}}}", command.word(0))).collect(),
        sought: Sought::by(live()),
    };
    let mut has_nvcc_flags = false;
    for command in live().filter(|it| !is_test(it)) {
        if let Some(word) = port_command(editor, command, &file)
            .err()
            .filter(|_| !editor.is_off(command.range.start))
        {
            let message = format!(
                "what `{}` is given depends on this command's quotes, variables or later steps, so its flags are left as \
                 nvcc's. hipcc-compat translates them during the build",
                flags_in(word).next().unwrap_or(word)
            );
            editor.report(Concern::BuildSetting, word, message);
            has_nvcc_flags = true;
        }
    }
    has_nvcc_flags
}

/// What one command's port needs to know of the others.
struct File<'a> {
    /// The variables of the loops over the architectures, as references.
    architectures: Vec<String>,
    sought: Sought<'a>,
}

/// The error is a word that is not understood.
fn port_command<'a>(editor: &mut Editor, command: &Command<'a>, file: &File) -> Result<(), &'a str> {
    let arguments: Vec<_> = command.code().collect();
    let is_list = command.name.ends_with("_options");
    let (owners, words): (Vec<_>, Vec<_>) = arguments
        .iter()
        .enumerate()
        .flat_map(|(index, &argument)| words::split(argument, is_list).map(move |word| (index, word)))
        .unzip();
    let compiler = arguments.iter().find(|argument| NVCC.contains(&argument.text));
    let names_cuda = |text: &str| text.to_uppercase().contains("CUDA") || text.to_uppercase().contains("NVCC");
    // A port that left the flags has changed the names around them.
    let was_left =
        arguments.iter().any(|it| it.text.contains("HIP")) && words.iter().any(|it| flags_in(it).next().is_some());
    let is_for_nvcc = compiler.is_some()
        || was_left
        || arguments.iter().any(|argument| argument.text.contains(":CUDA"))
        || matches!(command.name.as_str(), "set" | "list" | "string") && names_cuda(command.word(variable(command)))
        || command.position("OPTIONS").is_some();
    let is_for_another = |index: usize| {
        ["LANGUAGE:CXX>", "LANGUAGE:C>", "LANGUAGE:Fortran>"]
            .iter()
            .any(|test| arguments[index].text.contains(test))
    };

    let is_ported = |argument: &Argument| {
        matches!(
            argument.text,
            "${CMAKE_HIP_COMPILER}" | "${HIP_COMPAT_COMPILER}" | "${hip_HIPCC_EXECUTABLE}" | "hipcc"
        )
    };
    // Beside a generator expression for CUDA, a plain flag goes to every language.
    let is_for_all = |argument: &Argument| {
        command.name.ends_with("_options") && argument.text.starts_with('-') && is_balanced(argument.text)
    };
    let audience = match is_for_nvcc {
        true if arguments.iter().any(is_for_all) && !arguments.iter().any(|it| !is_balanced(it.text)) => {
            Audience::Several
        }
        true => Audience::Nvcc,
        false if arguments.iter().any(is_ported) => Audience::Hipcc,
        false => Audience::Unknown,
    };

    let mut changes = flags::translate(editor, &words, audience, Quoting::BuildFile);
    changes.retain(|(range, _)| !is_for_another(owners[range.start]));
    compiler
        .into_iter()
        .for_each(|&compiler| port_compiler(editor, command, compiler));
    let options_keyword = arguments.iter().position(|argument| argument.text == "OPTIONS");
    if let Some(word) = unclear::first(command, &words, &changes, &file.sought) {
        options_keyword
            .into_iter()
            .for_each(|at| port_find_cuda_options(editor, command, arguments[at], false));
        return Err(word);
    }
    let mut removals = Vec::new();
    for (range, new) in changes {
        let new = match new {
            NewFlags::Unclear => continue,
            NewFlags::Step(message) => {
                editor.report(Concern::BuildFile, words[range.start], message);
                continue;
            }
            NewFlags::Words(new) => new,
            NewFlags::Architecture(value) => Vec::from_iter(
                file.architectures
                    .iter()
                    .find(|variable| value.contains(*variable))
                    .map(|variable| format!("--offload-arch={variable}")),
            ),
        };
        // The last word takes the replacement, so a flag and its value may be two arguments.
        for index in range.clone() {
            if index + 1 == range.end && !new.is_empty() {
                editor.revise(
                    editor.place(words[index]),
                    &new.join(separator(command, arguments[owners[index]], words[index])),
                );
            } else {
                removals.push(index);
            }
        }
    }
    let (mut has_removal, mut first_kept) = (vec![false; arguments.len()], vec![None; arguments.len()]);
    for (index, &owner) in owners.iter().enumerate().rev() {
        match removals.binary_search(&index) {
            Ok(_) => has_removal[owner] = true,
            Err(_) => first_kept[owner] = Some(index),
        }
    }
    let is_gone =
        |index: usize| has_removal[index] && first_kept[index].is_none() && is_balanced(arguments[index].text);
    let is_keyword = |index: usize| matches!(arguments[index].text, "PRIVATE" | "PUBLIC" | "INTERFACE");
    let first_option = usize::from(command.name.starts_with("target_"));
    if command.name.ends_with("_options")
        && !removals.is_empty()
        && (first_option..arguments.len()).all(|index| is_gone(index) || is_keyword(index))
    {
        command.replace_with(editor, "");
        return Ok(());
    }
    let variable = variable(command);
    let is_old_value = |word: &&str| word.trim_start_matches("${").trim_end_matches('}') == command.word(variable);
    let is_addition = command.name == "set" && words.iter().skip(1).any(is_old_value) || command.word(0) == "APPEND";
    let adds_nothing =
        || (variable + 1..words.len()).all(|index| removals.contains(&index) || is_old_value(&words[index]));
    if is_addition && !removals.is_empty() && adds_nothing() {
        command.replace_with(editor, "");
        return Ok(());
    }
    // A value that `set` or a property needs stays, as an empty string.
    let is_in_list = is_list
        || command.name == "list"
        || command.name == "set"
            && !words.contains(&"CACHE")
            && (1..arguments.len()).any(|it| !is_gone(it) && arguments[it].text != "PARENT_SCOPE");
    let keeps_place = |index: usize| arguments[index].is_quoted() && !is_in_list;
    if let Some(keyword) = options_keyword {
        port_find_cuda_options(
            editor,
            command,
            arguments[keyword],
            (keyword + 1..arguments.len()).all(is_gone),
        );
    }
    for &index in &removals {
        let owner = owners[index];
        if is_gone(owner) && !keeps_place(owner) {
            editor.remove_range(editor.place(arguments[owner].whole));
        } else {
            remove_word(editor, words[index], first_kept[owner].is_some_and(|kept| kept < index));
        }
    }
    Ok(())
}

/// In a command of the project's own, the compiler gets none of the module's flags.
fn port_compiler(editor: &mut Editor, command: &Command, compiler: Argument) {
    if command.position("COMMAND").is_some() && command.position("--version").is_none() {
        editor.replace(compiler.whole, "${HIP_COMPAT_COMPILER} -x hip -fPIC -O3");
    }
}

/// Which argument of `set`, `list` or `string` names the variable.
fn variable(command: &Command) -> usize {
    usize::from(command.name != "set")
}

/// What follows `OPTIONS` in `cuda_add_executable` or `cuda_add_library` gets a command of its own.
fn port_find_cuda_options(editor: &mut Editor, command: &Command, keyword: Argument, are_all_gone: bool) {
    if !matches!(command.name.as_str(), "cuda_add_executable" | "cuda_add_library") {
        return;
    }
    if are_all_gone {
        return editor.remove_range(editor.place(keyword.whole));
    }
    let opening = format!(
        ")\ntarget_compile_options({} PRIVATE \"$<$<COMPILE_LANGUAGE:HIP>:\"",
        command.word(0)
    );
    let place = editor.place(keyword.whole);
    let before = editor.text[..place.start].trim_end_matches(' ');
    let start = if before.ends_with('\n') {
        place.start
    } else {
        before.len()
    };
    editor.replace_range(start..place.end, &opening);
    editor.insert(command.range.end - 1, " \">\"");
}

/// In a list, a word goes with the `;` before it, or with the one after it if it comes first.
fn remove_word(editor: &mut Editor, word: &str, follows_kept_word: bool) {
    let place = editor.place(word);
    if follows_kept_word && editor.text[..place.start].ends_with(';') {
        editor.replace_range(place.start - 1..place.end, "");
    } else if !follows_kept_word && editor.text[place.end..].starts_with(';') {
        editor.replace_range(place.start..place.end + 1, "");
    } else {
        editor.remove_range(place);
    }
}

fn is_balanced(text: &str) -> bool {
    text.matches("$<").count() == text.matches('>').count()
}

/// What goes between two flags that take one's place: a blank in a command line, and `;` in a list.
fn separator(command: &Command, argument: Argument, word: &str) -> &'static str {
    let is_for_shell = |it: &Argument| {
        it.text.starts_with("CMAKE_CUDA_FLAGS") || it.text.ends_with("_FLAGS") && command.name.contains("_propert")
    };
    let is_command_line =
        argument.text.contains("SHELL:") || argument.is_quoted() && command.arguments.iter().any(is_for_shell);
    let has_blanks = argument.text.replacen(word, "", 1).contains(' ');
    let is_in_list = argument.is_quoted() && !has_blanks || argument.text.contains("$<") || argument.text.contains(';');
    if is_in_list && !is_command_line { ";" } else { " " }
}
