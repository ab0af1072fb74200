//! The baseline: the findings that a project has accepted for now, so that `check` shows only new ones.
//!
//! An entry is a file, a rule, a subject and the code of a line, with no line number and no count. So it outlasts edits
//! elsewhere, and two branches' changes to the file merge. `docs/check.md` describes the format.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use bstr::ByteSlice;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use super::manifest::StoredBytes;
use crate::names::Name;
use crate::names::compat::Helper;
use crate::project::changes::{Located, Plan};
use crate::project::paths;
use crate::source::Source;

const HEADING: &str = "# hipify-ts baseline, version ";
const VERSION: u32 = 1;

/// A line of the file: the path from the baseline's folder, the rule, the subject and the code.
#[derive(Deserialize)]
struct Stored(StoredBytes, String, String, String);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    path: PathBuf,
    /// It may be one that only another version has.
    rule: String,
    /// The first name in the finding's message, which outlasts a change to its wording.
    subject: String,
    code: String,
}

impl Entry {
    fn of(finding: &Located) -> Self {
        Self {
            path: finding.path.clone(),
            rule: finding.concern.name().to_owned(),
            subject: finding.message.split('`').nth(1).unwrap_or_default().to_owned(),
            code: code_of(finding),
        }
    }

    fn key(&self) -> Key {
        (
            self.rule.clone(),
            comparable(&self.subject),
            Some(comparable(&self.code)),
        )
    }
}

/// What two findings in one file must share to be the same: the rule, the subject, and perhaps the code.
type Key = (String, String, Option<String>);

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
                Ok(Stored(path, rule, subject, code)) => {
                    let path = path.under(paths::folder_of(&baseline.path));
                    baseline.entries.push(Entry {
                        path,
                        rule,
                        subject,
                        code,
                    });
                }
                Err(_) => baseline.damaged_line = baseline.damaged_line.or(Some(index + 1)),
            }
        }
        Ok(baseline)
    }

    /// Takes one finding out of a plan for each entry.
    pub fn hide_in(&self, plan: &mut Plan) {
        let found = Vec::from_iter(plan.findings.iter().map(Entry::of));
        let moves = self.moves(&found);
        let mut unused: FxHashMap<_, usize> = FxHashMap::default();
        for entry in &self.entries {
            let file = moves.get(&*entry.path).copied().unwrap_or(&entry.path);
            let (rule, subject, code) = entry.key();
            for code in [code, None] {
                *unused.entry((file, (rule.clone(), subject.clone(), code))).or_default() += 1;
            }
        }
        let mut take = |file, key| {
            let left = unused.get_mut(&(file, key)).filter(|left| **left > 0);
            left.map(|left| *left -= 1).is_some()
        };
        // Unchanged lines go first, so that of two findings alike the added one is shown. An entry that is then left
        // over serves a line that was edited, as `rewrite` and formatters do.
        let mut order = Vec::from_iter(found.iter().map(|entry| !take(&*entry.path, entry.key())).zip(0..));
        order.sort_unstable();
        let mut is_known = vec![false; found.len()];
        for (_, index) in order {
            let (rule, subject, _) = found[index].key();
            is_known[index] = take(&found[index].path, (rule, subject, None));
        }
        let mut is_known = is_known.into_iter();
        plan.findings.retain(|_| is_known.next() == Some(false));
        plan.known_findings = found.len() - plan.findings.len();
    }

    /// Where recorded files that are gone have moved to: a file with no entries that has one of the same findings
    /// on the same code, or that has the same name but for its suffix, as after `--rename`.
    fn moves<'a>(&'a self, found: &'a [Entry]) -> FxHashMap<&'a Path, &'a Path> {
        let recorded: FxHashSet<_> = self.entries.iter().map(|entry| &entry.path).collect();
        let gone = keys_by_file(self.entries.iter().filter(|entry| !entry.path.exists()));
        let fresh = keys_by_file(found.iter().filter(|entry| !recorded.contains(&entry.path)));
        let rank = |(old, new): (&'a Path, &'a Path)| {
            let likeness = (
                old.file_stem() == new.file_stem(),
                gone[old].intersection(&fresh[new]).count(),
            );
            (
                Reverse(likeness),
                strsim::levenshtein(&old.to_string_lossy(), &new.to_string_lossy()),
                old,
                new,
            )
        };
        let mut pairs = Vec::from_iter(alike(&gone, &fresh).into_iter().map(rank));
        pairs.sort_unstable();
        let (mut moves, mut taken) = (FxHashMap::default(), FxHashSet::default());
        for (.., old, new) in pairs {
            if !moves.contains_key(old) && taken.insert(new) {
                moves.insert(old, new);
            }
        }
        moves
    }

    /// Its text with a run's findings. It keeps the entries of the files and rules that the run did not look at.
    pub fn updated(mut self, findings: &[Located], was_checked: impl Fn(&Path, &str) -> bool) -> Result<Vec<u8>> {
        let found = Vec::from_iter(findings.iter().map(Entry::of));
        let owned = |(old, new): (&Path, &Path)| (old.to_owned(), new.to_owned());
        let moves = FxHashMap::from_iter(self.moves(&found).into_iter().map(owned));
        for entry in &mut self.entries {
            entry.path = moves.get(&entry.path).unwrap_or(&entry.path).clone();
        }
        self.entries.retain(|entry| !was_checked(&entry.path, &entry.rule));
        self.entries.extend(found);
        self.entries.sort();
        let mut text = format!("{HEADING}{VERSION}\n");
        // git takes changes to neighbouring lines for a conflict, so an empty line parts the files.
        for of_file in self.entries.chunk_by(|a, b| a.path == b.path) {
            text.push('\n');
            for entry in of_file {
                let path = StoredBytes::new(&entry.path, paths::folder_of(&self.path));
                text += &(serde_json::to_string(&(path, &entry.rule, &entry.subject, &entry.code))? + "\n");
            }
        }
        Ok(text.into_bytes())
    }
}

type KeysByFile<'a> = BTreeMap<&'a Path, FxHashSet<Key>>;

/// The pairs of an old and a new file that share a name or a finding. Of many that do, each is paired with those at about
/// its own place in the order of paths, since a folder's files keep their order when it moves.
fn alike<'a>(gone: &KeysByFile<'a>, fresh: &KeysByFile<'a>) -> FxHashSet<(&'a Path, &'a Path)> {
    const REACH: usize = 8;
    let mut groups: FxHashMap<_, [Vec<_>; 2]> = FxHashMap::default();
    for (side, files) in [gone, fresh].into_iter().enumerate() {
        for (&path, keys) in files {
            let shared = keys
                .iter()
                .map(|key| (None, Some(key)))
                .chain([(path.file_stem(), None)]);
            shared.for_each(|it| groups.entry(it).or_default()[side].push(path));
        }
    }
    let mut pairs = FxHashSet::default();
    for [olds, news] in groups.values() {
        for (place, &old) in olds.iter().enumerate() {
            let first = (place * news.len() / olds.len()).saturating_sub(REACH);
            let count = 2 * REACH + news.len() / olds.len();
            pairs.extend(news[first..].iter().take(count).map(|&new| (old, new)));
        }
    }
    pairs
}

fn keys_by_file<'a>(entries: impl Iterator<Item = &'a Entry>) -> KeysByFile<'a> {
    let mut files = KeysByFile::new();
    for entry in entries {
        files.entry(&*entry.path).or_default().insert(entry.key());
    }
    files
}

/// A finding's line, without its indentation or a comment at its end.
fn code_of(finding: &Located) -> String {
    let (line, start) = (finding.raw_line.concat(), finding.raw_line[0].len());
    let is_outside_strings = |&at: &usize| line[..at].matches('"').count().is_multiple_of(2);
    let marks = ["//", "/*", " #"]
        .into_iter()
        .flat_map(|mark| line[start..].match_indices(mark));
    let end = marks.map(|(at, _)| start + at).filter(is_outside_strings).min();
    Vec::from_iter(line[..end.unwrap_or(line.len())].split_whitespace()).join(" ")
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
