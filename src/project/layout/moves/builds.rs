//! Renames the parts of a build file's paths with what they name, and holds the names that one spelling can't follow.

use std::path::Path;

use bstr::ByteSlice;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::index::{Index, Pattern};
use super::reading::{Named, Reader, is_bare, spans_folders};
use super::{Moves, shown};
use crate::buildfiles::{self, Mention, Part, Place, Start, Verdict};
use crate::names::{hip_edits, hip_name};
use crate::project::discover::found::{File, Found};
use crate::project::kind::Kind;
use crate::project::paths::{self, name_of};
use crate::project::run::reading::read_source;
use crate::project::run::state::{Run, isolated};
use crate::source::Source;

/// A build file that the run edits.
struct Build<'a> {
    file: &'a Path,
    source: Source,
    mentions: Vec<Mention>,
}

/// One part of a path in a build file.
struct Spelling<'a, 'b> {
    build: &'b Build<'a>,
    mention: &'b Mention,
    part: &'b Part,
    named: Named<'a>,
}

/// What all the build files together do with words that are no paths.
struct Words<'b> {
    bare: FxHashSet<&'b [u8]>,
    /// Whether one goes into a folder that a variable names, so that any of them may be a folder.
    may_be_folders: bool,
}

pub fn hold<'a>(moves: &mut Moves, run: &Run, found: &'a Found, index: &Index<'a>) {
    let read = |file: &'a File| {
        let Kind::Build(kind) = file.kind else { return None };
        let mentions = || {
            let source = read_source(run, &file.path)?;
            Ok((
                buildfiles::read_mentions(kind, &source, &|name| index.has_name(name))?,
                source,
            ))
        };
        let (mentions, source) = isolated(&Default::default(), mentions).ok()?;
        Some(Build {
            file: &file.path,
            source,
            mentions,
        })
    };
    let edited = found
        .files
        .par_iter()
        .filter(|file| file.is_given || run.output.is_some());
    let builds: Vec<_> = edited.filter_map(read).collect();
    let all = || builds.iter().flat_map(|build| &build.mentions);
    let words = Words {
        bare: all()
            .filter(|mention| is_bare(mention))
            .map(|mention| &mention.parts[0].text[..])
            .collect(),
        may_be_folders: all()
            .any(|mention| mention.place == Place::Entered && mention.parts.last().is_some_and(spans_folders)),
    };
    let mut spellings: Vec<_> = builds
        .par_iter()
        .flat_map_iter(|build| build.spellings(run, index, &words))
        .collect();
    for spelling in &spellings {
        let entries = spelling.named.entries.iter().copied();
        if spelling.named.is_tied {
            moves.keep_names(entries.clone(), || {
                spelling.says(run, "may name it, and can't safely be changed")
            });
        }
        moves.keep_names(entries.filter(|entry| spelling.is_joined(entry, &words)), || {
            spelling.says(run, "puts its name together")
        });
    }
    // One spelling can't stand for both an old name and a new one.
    spellings.retain(|spelling| !edits(spelling.part, &spelling.named).is_empty());
    loop {
        let stayer = |spelling: &Spelling<'a, '_>| {
            let stays = |entry: &&Path| !moves.renames(entry) && !spelling.is_built_apart(found, index, entry);
            spelling.named.entries.iter().copied().find(stays)
        };
        let mut mixed = Vec::new();
        for spelling in std::mem::take(&mut spellings) {
            match stayer(&spelling) {
                Some(other) => mixed.push((spelling, other)),
                None => spellings.push(spelling),
            }
        }
        if mixed.is_empty() {
            break;
        }
        for (spelling, other) in mixed {
            let reason = || spelling.says(run, &format!("also names {}, which stays", shown(run, other)));
            moves.keep_names(spelling.named.entries.iter().copied(), reason);
        }
    }
}

impl<'a> Build<'a> {
    fn spellings<'b>(&'b self, run: &Run, index: &Index<'a>, words: &Words) -> Vec<Spelling<'a, 'b>> {
        let reader = Reader {
            index,
            project: run.project(),
            folder: paths::folder_of(self.file),
        };
        let last_parts = self.mentions.iter().filter_map(|mention| mention.parts.last());
        let rules = last_parts
            .filter(|part| part.text.len() > 1 && part.text.contains(&b'%'))
            .map(|part| &part.text);
        let rules: Vec<_> = rules
            .collect::<FxHashSet<_>>()
            .into_iter()
            .map(|text| Pattern::new(text))
            .collect();
        let mut spellings = Vec::new();
        for mention in &self.mentions {
            for (part, mut named) in mention.parts.iter().zip(reader.read(mention)) {
                named.is_tied |= mention.is_fixed && !edits(part, &named).is_empty();
                if named.entries.is_empty() && mention.start != Start::Installed {
                    // A pattern rule may make it from a source, as `lib%.a` does.
                    let stems = rules
                        .iter()
                        .filter_map(|rule| rule.cover(&part.text))
                        .filter(|stem| !hip_edits(stem).is_empty());
                    named = Named {
                        entries: stems.flat_map(|stem| index.with_stem(stem)).copied().collect(),
                        added: 0,
                        is_tied: true,
                    };
                    if words.may_be_folders && mention.place == Place::Argument && is_bare(mention) {
                        named.entries.extend(index.named(&part.text));
                    }
                }
                spellings.extend((!named.entries.is_empty()).then_some(Spelling {
                    build: self,
                    mention,
                    part,
                    named,
                }));
            }
        }
        spellings
    }
}

impl Spelling<'_, '_> {
    fn says(&self, run: &Run, what: &str) -> String {
        format!(
            "`{}` in {} {what}",
            self.build.source.text()[self.mention.span.clone()].as_bstr(),
            shown(run, self.build.file)
        )
    }

    /// Whether an entry's name changes where a wildcard or a variable stands, and something depends on the old text.
    fn is_joined(&self, entry: &Path, words: &Words) -> bool {
        let text = &self.part.text[..self.part.text.len() - self.named.added];
        let stem = entry
            .file_stem()
            .filter(|_| self.named.added > 0)
            .map(|stem| stem.as_encoded_bytes());
        let pattern = Pattern::new(text);
        let Some(name) = stem
            .into_iter()
            .chain([name_of(entry)])
            .find(|name| pattern.matches(name))
        else {
            return false;
        };
        let has_free_text =
            self.mention.joins_stems || text.contains(&Part::VARIABLE) && text.find_byteset(b"%*").is_none();
        let is_word = |covered: &[u8]| !hip_edits(covered).is_empty() && words.bare.contains(covered);
        // `*.c*` matches no `.hip` file.
        has_free_text && pattern.cover(name).is_some_and(is_word)
            || !Pattern::new(&hip_name(text)).matches(&hip_name(name))
    }

    /// Whether a file has a build or a repository of its own below a Makefile, whose pattern rules don't compile it.
    fn is_built_apart(&self, found: &Found, index: &Index, entry: &Path) -> bool {
        let is_top = |folder: &&Path| index.has_build(folder) || found.repositories.iter().any(|top| top == folder);
        let mut between = entry
            .ancestors()
            .skip(1)
            .take_while(|folder| !self.build.file.starts_with(folder));
        let is_named = |folder: &Path| {
            let stem = entry.file_stem().unwrap_or_default().as_encoded_bytes();
            let words = [[stem, b"."].concat(), [name_of(folder), b"/*"].concat()];
            words.iter().any(|word| self.build.source.text().contains_str(word))
        };
        self.part.text.contains(&b'%') && between.find(is_top).is_some_and(|top| !is_named(top))
    }
}

fn edits(part: &Part, named: &Named) -> Vec<(std::ops::Range<usize>, &'static str)> {
    hip_edits(&part.text[..part.text.len() - named.added])
}

/// How a path in a build file is spelled after the renames.
pub fn judge(moves: &Moves, run: &Run, index: &Index, file: &Path, mention: &Mention) -> Verdict {
    let reader = Reader {
        index,
        project: run.project(),
        folder: paths::folder_of(file),
    };
    let mut verdict = Verdict::default();
    for (part, named) in mention.parts.iter().zip(reader.read(mention)) {
        if named.entries.iter().any(|entry| moves.renames(entry)) {
            let placed = |offset: usize| part.at.wrapping_add(offset);
            let edits = edits(part, &named).into_iter();
            verdict
                .edits
                .extend(edits.map(|(range, new)| (placed(range.start)..placed(range.end), new.to_owned())));
        } else if named.entries.is_empty() && !(is_bare(mention) && mention.place == Place::Name) {
            verdict.doubt = verdict.doubt.or(doubt(moves, index, mention, part));
        }
    }
    verdict
}

/// For a part that is not known to name anything.
fn doubt(moves: &Moves, index: &Index, mention: &Mention, part: &Part) -> Option<&'static str> {
    let is_plain_source = part.text.ends_with(b".cu") && !part.text.iter().any(Pattern::is_wildcard);
    if index.named(&part.text).iter().any(|entry| moves.renames(entry)) {
        Some("has the name of something that is renamed, but is not known to be a path to it")
    } else if is_plain_source
        && !matches!(mention.start, Start::Built | Start::Installed)
        && index.named(&part.text).is_empty()
    {
        Some("is no file of the project, so it keeps its suffix while the others lose theirs")
    } else {
        None
    }
}
