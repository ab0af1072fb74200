//! Says what a file is: a source, a build file, or something that is never edited.

use std::path::Path;

use bstr::ByteSlice;

use crate::buildfiles::{self, BuildFile};
use crate::config::Language;
use crate::names::{compat, says_no_source};
use crate::project::kind::Kind;
use crate::project::run::reading;
use crate::project::run::state::Run;

impl Kind {
    /// Of a file that a walk finds.
    pub fn of(run: &Run, path: &Path) -> Self {
        Self::by_name(run, path, run.is_excluded(path))
    }

    /// A file given by name is a source under an unknown suffix too, if it reads as one.
    pub fn of_named(run: &Run, path: &Path) -> Self {
        let is_excluded = run.is_forced_out(path);
        let may_be_code =
            !is_excluded && !run.options.policy.has_fixed_files && !is_compat_header(path) && may_be_source(path);
        match Self::by_name(run, path, is_excluded) {
            Self::Other if run.is_in_copied_library(path) => Self::Other,
            Self::Other if may_be_code && (run.request.stdin.is_some() || reads_as_code(run, path)) => {
                Self::Source(Language::Fragment)
            }
            kind => kind,
        }
    }

    fn by_name(run: &Run, path: &Path, is_excluded: bool) -> Self {
        if let Some(tree) = &run.torch {
            return if is_excluded { Self::Other } else { tree.classify(path) };
        }
        let ports_builds = run.settings.build_files.unwrap_or(true) && run.options.policy.ports_builds && !is_excluded;
        let is_hip = path.extension().is_some_and(|suffix| suffix == "hip");
        match run.settings.language_of(path) {
            _ if is_compat_header(path) || run.is_in_copied_library(path) => Self::Other,
            Some(_) if run.options.policy.copies_only_changes && is_hip => Self::Other,
            Some(language) if is_excluded => Self::Excluded(language),
            Some(language) => Self::Source(language),
            None => BuildFile::of(path)
                .filter(|&kind| ports_builds && (kind != BuildFile::Make || is_for_gnu_make(run, path)))
                .map_or(Self::Other, Self::Build),
        }
    }

    /// Its language, if it is read even when nothing includes it.
    pub fn language_read(self, run: &Run) -> Option<Language> {
        match self {
            Self::Source(language) => Some(language),
            Self::Excluded(language) if run.settings.rename == Some(true) => Some(language),
            _ => None,
        }
    }

    /// Whether a run that is given the file ports it.
    pub fn is_ported(self) -> bool {
        matches!(self, Self::Source(_) | Self::Build(_))
    }
}

pub fn is_compat_header(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name == compat::FILE_NAME)
}

/// One that can't be read is taken for GNU Make's, and so gets its error.
fn is_for_gnu_make(run: &Run, path: &Path) -> bool {
    !reading::read_source(run, path).is_ok_and(|source| buildfiles::is_for_another_tool(path, &source))
}

fn may_be_source(path: &Path) -> bool {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_ascii_lowercase();
    path.extension().is_some() && BuildFile::of(path).is_none() && !says_no_source(&name)
}

/// Whether it has a directive or a statement, and few lines that are neither code nor comment, as a log's are.
fn reads_as_code(run: &Run, path: &Path) -> bool {
    let Ok(source) = reading::read_source(run, path) else {
        return false;
    };
    let text = &source.text()[source.start()..];
    let lines: Vec<_> = text
        .split(|byte| b"\r\n".contains(byte))
        .map(<[u8]>::trim_ascii)
        .filter(|line| !line.is_empty())
        .collect();
    let starts = |line: &[u8], signs: &[&str]| signs.iter().any(|sign| line.starts_with_str(sign));
    let ends =
        |line: &[u8], signs: &[u8]| !line[0].is_ascii_digit() && line.last().is_some_and(|last| signs.contains(last));
    let is_sure = |line: &&[u8]| starts(line, &["#include", "#define", "#pragma"]) || ends(line, b";}");
    let is_likely =
        |line: &&&[u8]| starts(line, &["#", "/*", "*"]) || line.contains_str("//") || ends(line, b";{}(),\\>/");
    !text.starts_with(b"#!")
        && lines.iter().any(is_sure)
        && 4 * lines.iter().filter(is_likely).count() >= 3 * lines.len()
}
