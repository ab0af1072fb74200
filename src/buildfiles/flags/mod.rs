//! Turns nvcc's flags into clang's, in any build file. `hipcc-compat` does the same by the same table, during a build.

mod spelling;
mod values;

use std::ops::Range;

use super::editor::Editor;
use super::toolkit;
use crate::diagnostic::Concern;
use crate::names::build::Linked;
use crate::names::flags::{Becomes, Flag, HIPS_WARNINGS, HOST_OPTIONS};
pub use spelling::Quoting;
use spelling::Spelled;

/// Stands where `-dlcm=cg` stood, so that the build goes on and the finding stays.
const UNCACHED_LOADS: &str = "-DHIPIFY_WAS_DLCM";
/// Stands for the flags that an MPI compiler such as `mpicxx` would add. The script asks it for them during the build.
const ASK_MPI: &str = "--ask-mpi=";

#[derive(Debug, PartialEq, Eq)]
pub enum NewFlags {
    /// No words at all drop the flag.
    Words(Vec<String>),
    /// A choice of GPU, with the old value. Each kind of build has its own way to make it.
    Architecture(String),
    /// One of nvcc's options that only the build can spell out, so it is left to `hipcc-compat`.
    Unclear,
    /// A step that only `hipcc-compat` has, where it is the compiler. This is the finding for other places.
    Step(String),
}

/// What is known of the compiler that some words go to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Audience {
    Unknown,
    /// It is hipcc already, so a flag that both have means what clang says.
    Hipcc,
    /// nvcc gets them, and a host compiler may too.
    Several,
    Nvcc,
}

/// The words to replace, by their indexes.
pub fn translate(
    editor: &mut Editor,
    words: &[&str],
    audience: Audience,
    quoting: Quoting,
) -> Vec<(Range<usize>, NewFlags)> {
    let mut changes = Vec::new();
    let mut index = 0;
    while let Some(&word) = words.get(index) {
        let spelled = Spelled::read(word, words.get(index + 1).copied(), quoting);
        // What follows one of clang's own prefixes is no option, whoever gets it.
        let spelled = spelled.filter(|it| it.is_meant(audience) || it.flag.name.starts_with("-X"));
        let old = &words[index..index + spelled.as_ref().map_or(1, |it| it.words)];
        let new = match spelled {
            Some(spelled) => port(editor, &spelled, old),
            None if spelling::is_unfinished(word, audience) => Some(NewFlags::Unclear),
            None => Some(NewFlags::Words(unknown_flag(word, audience))),
        };
        let new = new.map(|new| match new {
            NewFlags::Words(new) => NewFlags::Words(new.iter().filter_map(|it| adjust(editor, it, audience)).collect()),
            other => other,
        });
        let differs = |new: &NewFlags| !matches!(new, NewFlags::Words(new) if new == old);
        changes.extend(new.filter(differs).map(|new| (index..index + old.len(), new)));
        if let Some(library) = word.strip_prefix("-l") {
            toolkit::linked(editor, library);
        }
        // Alone, it is in a variable that goes to ptxas.
        let for_assembler = || {
            Flag::find("-Xptxas")?
                .row_for(word.trim_matches(['"', '\'']))?
                .template()
        };
        if word == UNCACHED_LOADS || word.contains("=c") && for_assembler().is_some_and(|it| it == UNCACHED_LOADS) {
            report_uncached_loads(editor, word);
        }
        index += old.len();
    }
    changes
}

/// None if it stays as it is.
fn port(editor: &mut Editor, spelled: &Spelled, old: &[&str]) -> Option<NewFlags> {
    let lacks = || {
        let message = format!(
            "hipcc has nothing like nvcc's `{}`. {}",
            spelled.name, spelled.flag.reason
        );
        message.trim_end_matches('.').to_owned()
    };
    let templates = spelled
        .items
        .iter()
        .filter_map(|(row, item)| Some((row.template()?, item)));
    let new: Vec<String> = templates
        .flat_map(|(template, item)| Vec::from_iter(template.split_whitespace().map(|it| it.replace("{}", item))))
        .filter(|word| !word.starts_with('~') && !is_taken_back(editor, word))
        .collect();
    if new.iter().any(|word| word == UNCACHED_LOADS) && old[0] != UNCACHED_LOADS {
        report_uncached_loads(editor, old[0]);
    }
    Some(match spelled.flag.becomes {
        Becomes::Reported => {
            editor.report(Concern::BuildFile, old[0], lacks());
            return None;
        }
        Becomes::Step => NewFlags::Step(lacks()),
        Becomes::File => NewFlags::Unclear,
        _ if new.iter().any(|word| word.starts_with(ASK_MPI)) => NewFlags::Unclear,
        _ if spelled.is_clangs() => NewFlags::Words(old.iter().map(|&word| word.to_owned()).collect()),
        _ if !spelled.is_clear => NewFlags::Unclear,
        Becomes::Architecture => NewFlags::Architecture(spelled.value.to_owned()),
        Becomes::Words(_) | Becomes::Short(_) => NewFlags::Words(new),
    })
}

/// Whether the file has a flag that takes a word back. It may come later in some command, and an edit can't say that.
fn is_taken_back(editor: &Editor, word: &str) -> bool {
    let takes_back =
        |row: &&Flag| matches!(row.becomes, Becomes::Words(it) if it.split_once('~').unzip().1 == Some(word));
    let is_in_file = |row: &Flag| {
        let (name, value) = (row.short.unwrap_or(row.name), row.pattern.unwrap_or_default());
        ["=", " "]
            .iter()
            .any(|gap| editor.text.contains(&format!("{name}{gap}{value}")))
    };
    Flag::particular().iter().filter(takes_back).any(is_in_file)
}

fn report_uncached_loads(editor: &mut Editor, place: &str) {
    let message = "with `-dlcm`, every load saw other blocks' writes, and hipcc has no such flag; \
                   make the loads that rely on that `volatile`, and then remove this";
    editor.report(Concern::BuildSetting, place, message.to_owned());
}

/// nvcc hands a flag that it doesn't know to the host's compiler alone. clang keeps `-m…` from the kernels by itself.
fn unknown_flag(word: &str, audience: Audience) -> Vec<String> {
    // A bare `-ffp-contract` may be a port's form of `--fmad`, which is meant for the kernels.
    let may_change_kernels = word.starts_with("-f") && !word.starts_with("-ffp-contract");
    let row = Flag::find(HOST_OPTIONS).filter(|_| audience == Audience::Nvcc && may_change_kernels);
    let template = row.and_then(|it| it.row_for(word)?.template());
    let words = template.as_deref().unwrap_or("{}").split_whitespace();
    words.map(|it| it.replace("{}", word)).collect()
}

/// What a word that both compilers take becomes in this project, if anything.
fn adjust(editor: &Editor, word: &str, audience: Audience) -> Option<String> {
    if let Some(Linked::Ported { library, .. }) = word.strip_prefix("-l").and_then(Linked::find) {
        return library.map(|name| format!("-l{name}"));
    }
    let standard = word.trim_start_matches('-').strip_prefix("std=");
    let needs_17 = || editor.tree.needs_cxx17();
    if standard.is_some_and(|old| audience > Audience::Hipcc && is_too_old(old, needs_17())) {
        return Some(format!(
            "{}{}",
            &word[..word.len() - 2],
            if needs_17() { 17 } else { 11 }
        ));
    }
    // A plain `-Werror` gives way to the flags that a host compiler gets for HIP's headers, and this would not.
    let warning = word.strip_prefix("-Werror=").filter(|it| HIPS_WARNINGS.contains(it));
    match warning.filter(|_| editor.tree.has_host_users() && editor.names_toolkit()) {
        Some(warning) => Some(format!("-W{warning}")),
        None => Some(word.to_owned()),
    }
}

/// ROCm's runtime header needs C++11, and its Thrust and CUB C++17.
fn is_too_old(standard: &str, needs_17: bool) -> bool {
    let year = standard.split_once("++").map_or("", |(_, year)| year);
    matches!(year, "98" | "03") || needs_17 && matches!(year, "0x" | "11" | "1y" | "14")
}
