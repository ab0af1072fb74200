//! nvcc's flags in CMake's strings, lists and generator expressions.

use super::commands::{Argument, Command};
use crate::buildfiles::flags::{self, Audience, NewFlags};
use crate::buildfiles::sheet::Sheet;

const NVCC: &[&str] = &[
    "${CMAKE_CUDA_COMPILER}",
    "${CUDA_NVCC_EXECUTABLE}",
    "${CUDAToolkit_NVCC_EXECUTABLE}",
    "nvcc",
];

pub fn port(sheet: &mut Sheet, commands: &[Command]) {
    let loops = commands.iter().filter(|command| {
        command.name == "foreach"
            && command
                .code()
                .any(|argument| argument.text.contains("CMAKE_CUDA_ARCHITECTURES"))
    });
    let architectures: Vec<_> = loops.map(|command| format!("${{{}}}", command.word(0))).collect();
    for command in commands.iter().filter(|command| {
        !command.is_removed.get()
            && !matches!(
                command.name.as_str(),
                "if" | "elseif" | "target_link_libraries" | "link_libraries"
            )
    }) {
        port_command(sheet, command, &architectures);
    }
}

/// The words of an argument: between blanks and semicolons, and in the value of a generator expression.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let (mut quote, mut before) = (None, ' ');
    let pieces = text.split(move |c: char| {
        // An apostrophe opens only a flag's value, since it may be prose.
        let opens = c == '"' || c == '\'' && " =".contains(before) && text.starts_with(['-', '$', ' ']);
        quote = match quote {
            Some(open) => (c != open).then_some(open),
            None => opens.then_some(c),
        };
        before = c;
        quote.is_none() && (c.is_whitespace() || c == ';')
    });
    pieces.filter_map(|piece| {
        let value = piece
            .rfind(">:")
            .map_or(piece, |at| &piece[at + 2..])
            .trim_start_matches("SHELL:");
        let unmatched = value.matches('>').count().saturating_sub(value.matches("$<").count());
        let value = (0..unmatched).fold(value, |value, _| value.strip_suffix('>').unwrap_or(value));
        (!value.is_empty()).then_some(value)
    })
}

fn port_command(sheet: &mut Sheet, command: &Command, architectures: &[String]) {
    let arguments: Vec<_> = command.code().collect();
    let (owners, words): (Vec<_>, Vec<_>) = arguments
        .iter()
        .enumerate()
        .flat_map(|(index, argument)| words(argument.text).map(move |word| (index, word)))
        .unzip();
    let compiler = arguments.iter().find(|argument| NVCC.contains(&argument.text));
    let names_cuda = |text: &str| text.to_uppercase().contains("CUDA") || text.to_uppercase().contains("NVCC");
    let is_for_nvcc = compiler.is_some()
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
            "${CMAKE_HIP_COMPILER}" | "${hip_HIPCC_EXECUTABLE}" | "hipcc"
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

    let mut removals = Vec::new();
    for (range, new) in flags::translate(sheet, &words, audience)
        .into_iter()
        .filter(|(range, _)| !is_for_another(owners[range.start]))
    {
        let new = match new {
            NewFlags::Words(new) => new,
            NewFlags::Architecture(value) => Vec::from_iter(
                architectures
                    .iter()
                    .find(|variable| value.contains(*variable))
                    .map(|variable| format!("--offload-arch={variable}")),
            ),
        };
        // The last word takes the replacement, so a flag and its value may be two arguments.
        for index in range.clone() {
            if index + 1 == range.end && !new.is_empty() {
                sheet.revise(
                    sheet.place(words[index]),
                    &new.join(separator(command, arguments[owners[index]])),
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
        return command.replace_with(sheet, "");
    }
    let variable = variable(command);
    let is_old_value = |word: &&str| word.trim_start_matches("${").trim_end_matches('}') == command.word(variable);
    let is_addition = command.name == "set" && words.iter().skip(1).any(is_old_value) || command.word(0) == "APPEND";
    let adds_nothing =
        || (variable + 1..words.len()).all(|index| removals.contains(&index) || is_old_value(&words[index]));
    if is_addition && !removals.is_empty() && adds_nothing() {
        return command.replace_with(sheet, "");
    }
    // A value that `set` or a property needs stays, as an empty string.
    let keeps_place = |index: usize| {
        arguments[index].whole.starts_with('"') && !command.name.ends_with("_options") && command.name != "list"
    };
    if let Some(keyword) = arguments.iter().position(|argument| argument.text == "OPTIONS") {
        port_find_cuda_options(
            sheet,
            command,
            arguments[keyword],
            (keyword + 1..arguments.len()).all(is_gone),
        );
    }
    for &index in &removals {
        let owner = owners[index];
        if is_gone(owner) && !keeps_place(owner) {
            sheet.remove_range(sheet.place(arguments[owner].whole));
        } else {
            remove_word(sheet, words[index], first_kept[owner].is_some_and(|kept| kept < index));
        }
    }
    if let Some(compiler) =
        compiler.filter(|_| command.position("COMMAND").is_some() && command.position("--version").is_none())
    {
        // A project that only finds the toolkit never enables the language.
        let hipcc = match compiler.text {
            "nvcc" => "hipcc",
            "${CUDAToolkit_NVCC_EXECUTABLE}" => "${hip_HIPCC_EXECUTABLE}",
            _ => "${CMAKE_HIP_COMPILER}",
        };
        sheet.replace(compiler.whole, &format!("{hipcc} -x hip"));
    }
}

/// Which argument of `set`, `list` or `string` names the variable.
fn variable(command: &Command) -> usize {
    usize::from(command.name != "set")
}

/// What follows `OPTIONS` in `cuda_add_executable` or `cuda_add_library` gets a command of its own.
fn port_find_cuda_options(sheet: &mut Sheet, command: &Command, keyword: Argument, are_all_gone: bool) {
    if !matches!(command.name.as_str(), "cuda_add_executable" | "cuda_add_library") {
        return;
    }
    if are_all_gone {
        return sheet.remove_range(sheet.place(keyword.whole));
    }
    let opening = format!(
        ")\ntarget_compile_options({} PRIVATE \"$<$<COMPILE_LANGUAGE:HIP>:\"",
        command.word(0)
    );
    let place = sheet.place(keyword.whole);
    let before = sheet.text[..place.start].trim_end_matches(' ');
    let start = if before.ends_with('\n') {
        place.start
    } else {
        before.len()
    };
    sheet.replace_range(start..place.end, &opening);
    sheet.insert(command.range.end - 1, " \">\"");
}

/// In a list, a word goes with the `;` before it, or with the one after it if it comes first.
fn remove_word(sheet: &mut Sheet, word: &str, follows_kept_word: bool) {
    let place = sheet.place(word);
    if follows_kept_word && sheet.text[..place.start].ends_with(';') {
        sheet.replace_range(place.start - 1..place.end, "");
    } else if !follows_kept_word && sheet.text[place.end..].starts_with(';') {
        sheet.replace_range(place.start..place.end + 1, "");
    } else {
        sheet.remove_range(place);
    }
}

fn is_balanced(text: &str) -> bool {
    text.matches("$<").count() == text.matches('>').count()
}

/// What goes between two flags that take one's place: a blank in a command line, and `;` in a list.
fn separator(command: &Command, argument: Argument) -> &'static str {
    let is_command_line = command
        .arguments
        .iter()
        .any(|other| other.text.starts_with("CMAKE_CUDA_FLAGS") || other.text == "COMPILE_FLAGS");
    let is_quoted = argument.whole.starts_with('"');
    let is_in_list =
        is_quoted && !argument.text.contains(' ') || argument.text.contains("$<") || argument.text.contains(';');
    if argument.text.contains("SHELL:") || is_command_line && is_quoted || !is_in_list {
        " "
    } else {
        ";"
    }
}
