//! Turns nvcc's flags and libraries into clang's and ROCm's, in any build file.

use std::ops::Range;

use super::sheet::Sheet;
use crate::diagnostic::Concern;
use crate::names::build::{Becomes, Flag, Linked, Value};

#[derive(Debug, PartialEq, Eq)]
pub enum NewFlags {
    /// No words at all drop the flag.
    Words(Vec<String>),
    /// A choice of GPU, with the old value. Each kind of build has its own way to make it.
    Architecture(String),
}

/// The words to replace, by their indexes. `is_for_nvcc` says that they surely go to that compiler.
pub fn translate(sheet: &mut Sheet, words: &[&str], is_for_nvcc: bool) -> Vec<(Range<usize>, NewFlags)> {
    let mut changes = Vec::new();
    let mut index = 0;
    while let Some(&word) = words.get(index) {
        let (count, new) = one(sheet, word, words.get(index + 1).copied(), is_for_nvcc).unwrap_or((1, None));
        changes.extend(new.map(|new| (index..index + count, new)));
        index += count;
    }
    changes
}

/// How many words a flag takes up, and what becomes of them.
fn one(sheet: &mut Sheet, word: &str, next: Option<&str>, is_for_nvcc: bool) -> Option<(usize, Option<NewFlags>)> {
    if !word.starts_with('-') {
        return None;
    }
    let (flag, value, count) = match (Flag::find(word), word.split_once('=')) {
        (Some(flag), _) if flag.value == Value::None => (flag, "", 1),
        (Some(flag), _) => (flag, next?, 2),
        (None, Some((name, value))) => (Flag::find(name).filter(|flag| flag.value == Value::Any)?, value, 1),
        (None, None) => match next.and_then(|next| Flag::find(&format!("{word}={next}"))) {
            Some(flag) => (flag, "", 2),
            None => return Some((1, library(sheet, word))),
        },
    };
    let value = value.trim_matches(['"', '\'', '\\']);
    let names_nvidia = value.starts_with("sm_") || value.starts_with("compute_");
    if flag.is_shared && !is_for_nvcc && !names_nvidia {
        return None;
    }
    let words = |text: &str| Some(NewFlags::Words(text.split_whitespace().map(str::to_owned).collect()));
    let new = match flag.becomes {
        Becomes::Words(template) => words(&template.replace("{}", value)),
        Becomes::Architecture => Some(NewFlags::Architecture(value.to_owned())),
        // nvcc splits these at commas, and `-Wl,` has commas of its own.
        Becomes::HostOptions if value.starts_with("-Wl") || value.contains('$') && !value.starts_with('-') => {
            words(&value.replace("\\,", ","))
        }
        Becomes::HostOptions => words(&value.replace(",-", " -").replace(",\"-", " -").replace('"', "")),
        Becomes::LinkerOptions if word == "-Xlinker" && !value.contains(',') => None,
        Becomes::LinkerOptions => words(&format!("-Wl,{}", value.replace(' ', ","))),
        Becomes::Reported => {
            sheet.report(
                Concern::BuildFile,
                word,
                format!("hipcc has no step like nvcc's `{word}`"),
            );
            None
        }
    };
    Some((count, new))
}

fn library(sheet: &mut Sheet, word: &str) -> Option<NewFlags> {
    match linked(sheet, word.strip_prefix("-l")?)? {
        Linked::Ported { library, .. } => Some(NewFlags::Words(
            library.iter().map(|name| format!("-l{name}")).collect(),
        )),
        Linked::Missing => None,
    }
}

/// Looks up one of NVIDIA's libraries, and reports it if ROCm has none like it.
pub fn linked(sheet: &mut Sheet, name: &str) -> Option<Linked> {
    let found = Linked::find(name)?;
    if matches!(found, Linked::Missing) {
        sheet.report(
            Concern::BuildFile,
            name,
            format!("ROCm has no library with the interface of `{name}`"),
        );
    }
    Some(found)
}

/// The toolkit's folder at the start of a path, such as `/usr/local/cuda-12.2`.
pub fn toolkit_folder(path: &str) -> Option<&str> {
    let rest = ["/usr/local/cuda", "/opt/cuda", "/usr/lib/cuda"]
        .iter()
        .find_map(|folder| path.strip_prefix(folder))?;
    let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-' || c == '.');
    let rest = rest.strip_prefix("/targets/x86_64-linux").unwrap_or(rest);
    (!rest.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')).then(|| &path[..path.len() - rest.len()])
}

/// ROCm keeps its libraries in `lib`, and needs no stubs. `rest` follows the toolkit's folder.
pub fn port_library_folder(sheet: &mut Sheet, rest: &str) {
    if let Some(old) = ["/lib64/stubs", "/lib64", "/lib/stubs", "/lib/x64"]
        .iter()
        .find(|old| rest.starts_with(**old))
    {
        sheet.replace(&rest[..old.len()], "/lib");
    }
}
