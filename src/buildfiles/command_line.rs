//! nvcc's flags as a list of words, such as a PyTorch extension has.

use anyhow::Result;

use super::editor::Editor;
use super::flags::{self, Audience, NewFlags, Quoting};
use crate::diagnostic::{Concern, Finding};
use crate::names::flags::lenient_flags;
use crate::source::Source;

/// hipcc's flags. The choice of GPU goes, since the caller has its own way to make it.
pub fn port_flags(old: &[String]) -> Result<(Vec<String>, Vec<Finding>)> {
    let text = old.iter().map(|word| format!("{word} \n")).collect::<String>();
    let source = Source::decode(text.clone().into_bytes(), None)?;
    let mut editor = Editor::alone(&source, &text);
    let mut rest = &text[..];
    let words = old.iter().map(|word| {
        let own = &rest[..word.len()];
        rest = &rest[word.len() + 2..];
        own
    });
    let (words, mut new) = (Vec::from_iter(words), old.to_vec());
    let changes = flags::translate(&mut editor, &words, Audience::Nvcc, Quoting::None);
    for (range, flags) in changes.into_iter().rev() {
        let first = words[range.start];
        match flags {
            NewFlags::Words(words) => drop(new.splice(range, words)),
            NewFlags::Architecture(_) => drop(new.drain(range)),
            NewFlags::Step(message) => editor.report(Concern::BuildFile, first, message),
            NewFlags::Unclear => {
                let message = format!("what nvcc's `{first}` gets is not in this list; spell it out");
                editor.report(Concern::BuildFile, first, message);
            }
        }
    }
    Ok((new, editor.finish().0.findings))
}

/// What `hipcc-compat` and the CMake module do to a whole command: no warning is an error, kernels are optimised, and
/// clang takes more of what nvcc takes.
pub fn as_whole_command(mut words: Vec<String>) -> Vec<String> {
    words.retain(|word| word != "-Werror" && word != "-pedantic-errors");
    for word in words.iter_mut().filter(|word| word.starts_with("-Werror=")) {
        *word = word.replacen("error=", "", 1);
    }
    let last_level = words.iter().rposition(|word| word.starts_with("-O"));
    let for_kernels = |pair: &[String]| pair[0] == "-Xarch_device" && pair[1].starts_with("-O");
    let wanted = words
        .windows(2)
        .rfind(|pair| for_kernels(pair))
        .map_or("-O3", |pair| &pair[1]);
    if last_level.is_some_and(|at| words[at] != wanted) {
        words.extend(["-Xarch_device".to_owned(), wanted.to_owned()]);
    }
    words.extend(lenient_flags().map(str::to_owned));
    words
}
