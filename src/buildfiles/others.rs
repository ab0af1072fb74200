//! The builds that are read and never edited: Meson, autotools, `setup.py`, other Makes' files, scripts and pkg-config files.

use std::path::Path;

use super::editor::{self, Editor, is_name_char, is_path_char, runs};
use super::{BuildFile, toolkit};
use crate::diagnostic::Concern;
use crate::engine::{Draft, OptOuts};
use crate::names::Header;
use crate::names::build::Linked;
use crate::source::Source;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Other {
    Meson,
    Autotools,
    Python,
    Package,
    Script,
    /// A Makefile for another program than GNU Make.
    Make,
}

impl Other {
    pub fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        let has_suffix = |suffixes: &[&str]| suffixes.iter().any(|suffix| name.ends_with(suffix));
        match name {
            "meson.build" => Some(Self::Meson),
            "configure.ac" | "configure.in" | "Makefile.am" | "Makefile.in" => Some(Self::Autotools),
            "setup.py" | "setup.py.in" | "SConstruct" | "SConscript" | "wscript" => Some(Self::Python),
            _ if has_suffix(&[".m4", ".mk.in", ".inc.in"]) => Some(Self::Autotools),
            _ if has_suffix(&[".pc.in"]) => Some(Self::Package),
            _ if has_suffix(&[".sh", ".bash", ".sh.in"]) => Some(Self::Script),
            _ if BuildFile::of(path) == Some(BuildFile::Make) || has_suffix(&["Makefile.PL", "Makefile.toml"]) => {
                Some(Self::Make)
            }
            _ => None,
        }
    }
}

/// Reports the first thing of CUDA's on each line.
pub fn report_others(kind: Other, source: &Source) -> (Draft, OptOuts) {
    let text = editor::plain_text(source);
    let mut editor = Editor::alone(source, &text);
    let lines = code_lines(&mut editor);
    let is_for_both = lines
        .iter()
        .flat_map(|line| runs(line, is_name_char))
        .any(|word| word == "hipcc");
    for line in lines.into_iter().filter(|line| !is_for_both && !is_message(line)) {
        let Some((word, advice)) = runs(line, is_path_char).find_map(|word| advice(kind, line, word)) else {
            continue;
        };
        // A script or a binding may be no part of the build.
        let concern = match kind {
            Other::Meson | Other::Autotools => Concern::BuildFile,
            _ => Concern::BuildSetting,
        };
        editor.report(concern, word, format!("this kind of file is not ported, and {advice}"));
    }
    editor.finish()
}

fn is_message(line: &str) -> bool {
    let starts = [
        "echo ",
        "printf ",
        "print(",
        "message(",
        "report(",
        "raise ",
        "AC_MSG_",
        "AC_ARG_VAR",
        "AS_HELP_STRING",
    ];
    starts.iter().any(|start| line.trim_start().starts_with(start))
}

/// A folder for a tool's results often has the tool's name.
fn is_file_argument(line: &str, word: &str) -> bool {
    let before = &line[..word.as_ptr().addr() - line.as_ptr().addr()];
    let program = before
        .rsplit([';', '&', '|', '(', '`'])
        .next()
        .and_then(|command| command.split_whitespace().next());
    matches!(program, Some("cd" | "cp" | "ls" | "mkdir" | "mv" | "rm"))
}

fn advice<'a>(kind: Other, line: &str, word: &'a str) -> Option<(&'a str, String)> {
    let name = word.rsplit('/').next()?;
    let path = word.trim_start_matches("-I").trim_start_matches("-L");
    let is_language = kind == Other::Meson && line.contains("'cuda'") && word == "cuda";
    let library = word
        .strip_prefix("-l")
        .or(Some(word).filter(|word| toolkit::is_library_name(word)));
    let advice = match library.and_then(Linked::find) {
        _ if name == "nvcc" || is_language => "its CUDA compiler must become hipcc".to_owned(),
        Some(Linked::Ported { library: Some(new), .. }) => format!("its `{word}` must become ROCm's `{new}`"),
        Some(_) => format!("ROCm has no `{word}`"),
        None if toolkit::TOOLS.contains(&name) && !is_file_argument(line, word) => format!("`{name}` is NVIDIA's"),
        None if toolkit::folder(path).is_some() || toolkit::VARIABLES.contains(&word.split('/').next()?) => {
            "the toolkit's folder must become ROCm's".to_owned()
        }
        None if name.ends_with(".h") && Header::find(name).is_some() && kind != Other::Script => {
            format!("ROCm has no `{name}`")
        }
        None => return None,
    };
    Some((word, advice))
}

/// Each line without its comment.
pub(super) fn code_lines<'a>(editor: &mut Editor<'a>) -> Vec<&'a str> {
    let (code, comments): (Vec<_>, Vec<_>) = editor
        .text
        .lines()
        .map(|line| line.split_at(comment_start(line)))
        .unzip();
    let comments: Vec<_> = comments
        .into_iter()
        .filter(|it| !it.is_empty())
        .map(|it| editor.place(it).into())
        .collect();
    editor.read_comments(&comments);
    code
}

pub(super) fn comment_start(line: &str) -> usize {
    let is_comment = |&at: &usize| at == 0 || line[..at].ends_with([' ', '\t']);
    let starts = line
        .match_indices('#')
        .chain(line.match_indices("dnl "))
        .map(|(at, _)| at);
    starts.filter(is_comment).min().unwrap_or(line.len())
}
