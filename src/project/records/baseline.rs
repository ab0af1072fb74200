//! The baseline: the findings that a project has accepted for now, so that `check` shows only new ones.
//!
//! An entry is a file, a rule and the code of a line, with no line number and no count. So it outlasts edits
//! elsewhere, and two branches' changes to the file merge. `docs/check.md` describes the format.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use bstr::ByteSlice;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::manifest::StoredBytes;
use crate::names::Name;
use crate::names::compat::Helper;
use crate::project::changes::{Located, Plan};
use crate::project::paths;
use crate::source::Source;

const HEADING: &str = "# hipify-ts baseline, version ";
const VERSION: u32 = 1;

/// A line of the file: the path from the baseline's folder, the rule, and the code.
#[derive(Serialize, Deserialize)]
struct Stored(StoredBytes, String, String);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    path: PathBuf,
    /// It may be one that only another version has.
    rule: String,
    code: String,
}

pub struct Baseline {
    path: PathBuf,
    entries: Vec<Entry>,
    /// The first line that is no entry, such as the mark of a conflict.
    damaged_line: Option<usize>,
}

impl Baseline {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let baseline = Self::parse(path, fs::read(path)?)?;
            match baseline.damaged_line {
                Some(line) => bail!("line {line} is no entry; mend it, or run `check --write-baseline` again"),
                None => Ok(baseline),
            }
        };
        read().with_context(|| format!("cannot use the baseline {}", path.display()))
    }

    /// The one that a new baseline takes the place of. It may be missing, empty or damaged, but no other kind of file.
    pub fn read_for_update(path: &Path) -> Result<Self> {
        let read = || match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Self::parse(path, Vec::new()),
            bytes => Self::parse(path, bytes?),
        };
        read().with_context(|| format!("cannot write the baseline {}", path.display()))
    }

    fn parse(path: &Path, bytes: Vec<u8>) -> Result<Self> {
        let source = Source::decode(bytes, None)?;
        let text = source.text()[source.start()..].to_str_lossy().replace("\r\n", "\n");
        let lines = || text.split(['\n', '\r']).map(str::trim);
        match lines().find_map(|line| line.strip_prefix(HEADING)) {
            Some(version) => ensure!(
                version.parse() == Ok(VERSION),
                "it has version {version}, and this hipify-ts reads version {VERSION}"
            ),
            None => ensure!(
                text.trim().is_empty(),
                "it is another kind of file, with no line `{HEADING}{VERSION}`"
            ),
        }
        let mut baseline = Self {
            path: paths::real(path),
            entries: Vec::new(),
            damaged_line: None,
        };
        for (index, line) in lines()
            .enumerate()
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
        {
            match serde_json::from_str(line) {
                Ok(Stored(path, rule, code)) => {
                    let path = path.under(paths::folder_of(&baseline.path));
                    baseline.entries.push(Entry { path, rule, code });
                }
                Err(_) => baseline.damaged_line = baseline.damaged_line.or(Some(index + 1)),
            }
        }
        Ok(baseline)
    }

    /// Takes one finding out of a plan for each entry. An entry whose file is gone serves any file, since that
    /// one may have been moved.
    pub fn hide_in(&self, plan: &mut Plan) {
        let mut unused: FxHashMap<_, usize> = FxHashMap::default();
        for Entry { path, rule, code } in &self.entries {
            let file = path.exists().then_some(path.as_path());
            *unused.entry((file, rule.as_str(), comparable(code))).or_default() += 1;
        }
        let files: FxHashSet<_> = self.entries.iter().map(|entry| entry.path.as_path()).collect();
        let is_known = |finding: &Located| {
            let (own, code) = (
                files.get(finding.path.as_path()).copied(),
                comparable(&code_of(finding)),
            );
            [own, None].into_iter().any(|file| {
                let left = unused
                    .get_mut(&(file, finding.rule.name(), code.clone()))
                    .filter(|left| **left > 0);
                left.map(|left| *left -= 1).is_some()
            })
        };
        let (known, new): (Vec<_>, _) = std::mem::take(&mut plan.findings).into_iter().partition(is_known);
        (plan.findings, plan.known_findings) = (new, known.len());
    }

    /// Its text with a run's findings. It keeps the entries of the files and rules that the run did not look at.
    pub fn updated(mut self, findings: &[Located], was_checked: impl Fn(&Path, &str) -> bool) -> Result<Vec<u8>> {
        self.entries
            .retain(|entry| entry.path.exists() && !was_checked(&entry.path, &entry.rule));
        self.entries.extend(findings.iter().map(|finding| Entry {
            path: finding.path.clone(),
            rule: finding.rule.name().to_owned(),
            code: code_of(finding),
        }));
        self.entries.sort();
        let mut text = format!("{HEADING}{VERSION}\n");
        // git takes changes to neighbouring lines for a conflict, so an empty line parts the files.
        for of_file in self.entries.chunk_by(|a, b| a.path == b.path) {
            text.push('\n');
            for Entry { path, rule, code } in of_file {
                let path = StoredBytes::new(path, paths::folder_of(&self.path));
                text += &(serde_json::to_string(&Stored(path, rule.clone(), code.clone()))? + "\n");
            }
        }
        Ok(text.into_bytes())
    }
}

/// A finding's line, without its indentation or a comment at its end.
fn code_of(finding: &Located) -> String {
    let [before, place, after] = &finding.snippet;
    let end = ["//", "/*", " #"].iter().filter_map(|mark| after.find(mark)).min();
    let line = [before, place, &after[..end.unwrap_or(after.len())]].concat();
    Vec::from_iter(line.split_whitespace()).join(" ")
}

/// Without layout, and with HIP's names. So neither a formatter nor a rename by `rewrite` makes a finding new.
fn comparable(code: &str) -> String {
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let pieces = code.split_inclusive(|c| !is_word(c)).flat_map(|piece| {
        let (word, rest) = piece.split_at(piece.trim_end_matches(|c| !is_word(c)).len());
        [ported(word), rest.trim()]
    });
    pieces.collect()
}

fn ported(word: &str) -> &str {
    let by_helper = || Helper::all().iter().find(|helper| helper.cuda == word)?.new_name;
    match word {
        "cub" => "hipcub",
        _ => by_helper().or_else(|| Name::find(word)?.hip).unwrap_or(word),
    }
}
