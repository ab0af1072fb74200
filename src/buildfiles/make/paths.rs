//! What each word of a Makefile is to its command: a folder or a name, only read or perhaps written.

use super::lines::{Kind, Line};
use super::variables::{Variables, references};
use crate::buildfiles::editor::Editor;
use crate::buildfiles::mentions::{Access, FOLDER_FLAGS, Mention, Place, Reader, Start, Word};
use crate::buildfiles::uses::Uses;

const BEFORE_ENTERED_FOLDER: &[&str] = &["cd", "pushd", "-C", "--directory", "-S"];
/// Ways to make a source's name from a word that is no path, or such a word from the name.
const JOINS_STEMS: &[&str] = &[
    "addsuffix",
    ":%=%.",
    ":=.",
    "patsubst %,",
    "\n%:",
    "\n% :",
    "\n.cu:",
    ": %: ",
    ": % : ",
    ":.cu=)",
    ":%.cu=%)",
    "%.cu,%,",
    "$(basename",
];

pub fn mentions(editor: &Editor, lines: &[Line]) -> Vec<Mention> {
    let shared = Default::default();
    let variables = Variables::new(lines, &shared);
    let words: Vec<_> = lines
        .iter()
        .flat_map(|line| words(line, &variables).into_iter().map(move |word| (line, word)))
        .collect();
    let uses = uses(&words);
    let settled = words.iter().map(|&(line, word)| match line.kind {
        Kind::Assignment(name) if word.place == Place::Argument => Word {
            place: uses.place(name),
            access: uses.access(name),
            ..word
        },
        _ => word,
    });
    let assignments = lines.iter().filter_map(|line| {
        let Kind::Assignment(name) = line.kind else { return None };
        let is_single =
            |value: &&str| !value.is_empty() && (!value.contains(char::is_whitespace) || value.starts_with("$("));
        Some((
            name,
            line.text
                .split_once('=')
                .map(|(_, value)| value.trim())
                .filter(is_single),
        ))
    });
    let joins_stems = JOINS_STEMS
        .iter()
        .any(|sign| editor.text.contains(sign) || editor.text.starts_with(sign.trim_start()));
    Reader::new(assignments, &[], joins_stems).mentions(editor, settled)
}

fn words<'a>(line: &Line<'a>, variables: &Variables) -> Vec<Word<'a>> {
    let (mut words, mut start, mut is_prerequisite) = (Vec::new(), Start::Here, false);
    let directive = line.words().next().unwrap_or_default().trim_start_matches('-');
    for command in &line.commands {
        let program = command[0].trim_start_matches(['@', '-', '+', '(']);
        let compiles = variables.runs_compiler(command) || command.contains(&"-o") && is_compiler(program);
        for (index, &text) in command.iter().enumerate() {
            let before = match index {
                0 => "",
                1 if line.kind == Kind::Recipe => program,
                _ => command[index - 1],
            };
            let is_read = match line.kind {
                _ if FOLDER_FLAGS.contains(&before) || text.starts_with("-I") || text.starts_with("-L") => true,
                Kind::Recipe => compiles && !matches!(before, "-o" | ">" | ">>" | "-MF"),
                Kind::Other => is_prerequisite || matches!(directive, "include" | "sinclude" | "vpath"),
                Kind::Condition | Kind::Assignment(_) => true,
            };
            let place = match line.kind {
                Kind::Condition => Place::Name,
                _ if BEFORE_ENTERED_FOLDER.contains(&before) => Place::Entered,
                _ if FOLDER_FLAGS.contains(&before) || directive == "vpath" => Place::Folder,
                _ => Place::Argument,
            };
            let access = if is_read { Access::Reads } else { Access::MayWrite };
            words.push(Word {
                text,
                start,
                place,
                access,
                is_recursive: matches!(before, "-name" | "-iname"),
            });
            is_prerequisite |= text.ends_with(':');
        }
        if matches!(program, "cd" | "pushd") {
            start = Start::Unknown;
        }
    }
    words
}

fn is_compiler(program: &str) -> bool {
    let name = program.trim_end_matches([')', '}']).to_ascii_lowercase();
    ["cc", "++", "cxx", "clang", "ld", "compiler"]
        .iter()
        .any(|end| name.ends_with(end))
}

fn uses<'a>(words: &[(&Line<'a>, Word<'a>)]) -> Uses<'a> {
    let mut uses = Uses::default();
    for &(line, word) in words {
        let directive = line.text.split_whitespace().next().unwrap_or_default();
        uses.is_shared |= matches!(
            directive,
            "include" | "-include" | "sinclude" | "export" | ".EXPORT_ALL_VARIABLES:"
        );
        for (whole, name) in references(word.text) {
            let at = whole.as_ptr().addr() - word.text.as_ptr().addr();
            let (before, after) = (&word.text[..at], &word.text[at + whole.len()..]);
            let starts_name = before.is_empty() || before.ends_with(['/', '"']) || matches!(before, "-I" | "-L");
            let ends_name = after.is_empty() || after.starts_with(['/', '"', ':']) || whole.ends_with(':');
            if line.kind == Kind::Condition || !starts_name || !ends_name {
                uses.as_name.insert(name);
            } else if matches!(word.place, Place::Folder | Place::Entered)
                || after.starts_with('/')
                || before.starts_with('-')
            {
                uses.as_folder.insert(name);
            }
            // What is made from a list of sources lies beside them.
            if whole.ends_with(':') || line.text.contains("subst ") {
                uses.add(name, Access::MayWrite);
            }
            match line.kind {
                Kind::Assignment(holder) if !before.starts_with('-') && word.place == Place::Argument => {
                    uses.flows(name, holder)
                }
                _ if word.start != Start::Here => uses.add(name, Access::MayWrite),
                _ => uses.add(name, word.access),
            }
        }
    }
    uses
}
