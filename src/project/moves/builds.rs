//! Renames the parts of a build file's paths with what they name, and holds the names that one spelling can't follow.

use std::path::Path;

use bstr::ByteSlice;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::index::{Index, Pattern, name_of};
use super::reading::{Named, Reader, has_free_text, is_bare};
use super::{Moves, shown};
use crate::buildfiles::{self, Mention, Part, Place, Verdict};
use crate::names::hip_edits;
use crate::project::discover::{File, Found};
use crate::project::kinds::Kind;
use crate::project::{Run, graph, isolated, paths};
use crate::source::Source;

/// One part of a path in a build file.
struct Spelling<'a> {
    file: &'a Path,
    word: String,
    part: Part,
    named: Named<'a>,
}

pub fn hold<'a>(moves: &mut Moves, run: &Run, found: &'a Found, index: &Index<'a>) {
    let read = |file: &'a File| {
        let Kind::Build(kind) = file.kind else { return None };
        let mentions = || {
            let source = Source::decode(graph::read(run, &file.path)?, run.settings.encoding)?;
            Ok((buildfiles::read_mentions(kind, &source, &|name| index.has_name(name))?, source))
        };
        let (mentions, source) = isolated(&Default::default(), mentions).ok()?;
        Some((file.path.as_path(), source, mentions))
    };
    let edited = found.files.par_iter().filter(|file| file.is_given || run.output.is_some());
    let builds: Vec<_> = edited.filter_map(read).collect();
    let bare = builds.iter().flat_map(|(_, _, mentions)| mentions).filter(|mention| is_bare(mention));
    let bare: FxHashSet<_> = bare.map(|mention| &mention.parts[0].text[..]).collect();

    let mut spellings: Vec<_> = builds
        .par_iter()
        .flat_map_iter(|(file, source, mentions)| spellings(run, index, file, source, mentions))
        .collect();
    for Spelling { file, word, part, named } in &mut spellings {
        let (word, file) = (&*word, *file);
        let reason = |what: &'static str| move || format!("`{word}` in {} {what}", shown(run, file));
        if named.is_tied {
            moves.keep_names(named.entries.iter().copied(), reason("may name it, and can't safely be changed"));
        }
        let is_joined = |entry: &&Path| free_text(part, named, entry).is_some_and(|text| bare.contains(text));
        moves.keep_names(named.entries.iter().copied().filter(is_joined), reason("puts its name together"));
        if part.text.contains(&b'%') || part.text.contains(&Part::STEM) {
            named.entries.retain(|entry| moves.renames(entry) || !is_built_apart(found, index, file, entry));
        }
    }
    // One spelling can't stand for both an old name and a new one.
    spellings.retain(|spelling| !edits(&spelling.part, &spelling.named).is_empty());
    let stayer = |moves: &Moves, named: &Named<'a>| named.entries.iter().copied().find(|entry| !moves.renames(entry));
    loop {
        let mixed: Vec<_> = spellings.extract_if(.., |spelling| stayer(moves, &spelling.named).is_some()).collect();
        if mixed.is_empty() {
            break;
        }
        for Spelling { file, word, named, .. } in mixed {
            let other = stayer(moves, &named).map(|stayer| shown(run, stayer)).unwrap_or_default();
            moves.keep_names(named.entries, || {
                format!("`{word}` in {} also names {other}, which stays", shown(run, file))
            });
        }
    }
}

fn spellings<'a>(
    run: &Run,
    index: &Index<'a>,
    file: &'a Path,
    source: &Source,
    mentions: &[Mention],
) -> Vec<Spelling<'a>> {
    let reader = Reader { index, project: run.project(), folder: paths::folder_of(file) };
    let mut spellings = Vec::new();
    for mention in mentions {
        for (part, named) in
            mention.parts.iter().zip(reader.read(mention)).filter(|(_, named)| !named.entries.is_empty())
        {
            let word = source.text()[mention.span.clone()].to_str_lossy().into_owned();
            let is_tied = named.is_tied || mention.is_fixed && !edits(part, &named).is_empty();
            spellings.push(Spelling { file, word, part: part.clone(), named: Named { is_tied, ..named } });
        }
    }
    spellings
}

fn edits(part: &Part, named: &Named) -> Vec<(std::ops::Range<usize>, &'static str)> {
    hip_edits(&part.text[..part.text.len() - named.added])
}

/// The piece of an entry's name that changes though a variable supplies it.
fn free_text<'e>(part: &Part, named: &Named, entry: &'e Path) -> Option<&'e [u8]> {
    let pattern = has_free_text(part).then(|| Pattern::new(&part.text[..part.text.len() - named.added]))?;
    let stem = entry.file_stem().filter(|_| named.added > 0).and_then(|stem| pattern.cover(stem.as_encoded_bytes()));
    stem.or_else(|| pattern.cover(name_of(entry))).filter(|text| !hip_edits(text).is_empty())
}

/// Whether a file has a build or a repository of its own below a Makefile, whose rules then don't compile it.
fn is_built_apart(found: &Found, index: &Index, makefile: &Path, entry: &Path) -> bool {
    let has_build = |folder: &Path| index.children(folder).iter().any(|child| buildfiles::is_top(child));
    let mut between = entry.ancestors().skip(1).take_while(|folder| !makefile.starts_with(folder));
    between.any(|folder| has_build(folder) || found.repositories.iter().any(|top| top == folder))
}

/// How a path in a build file is spelled after the renames.
pub fn judge(moves: &Moves, run: &Run, index: &Index, file: &Path, mention: &Mention) -> Verdict {
    let reader = Reader { index, project: run.project(), folder: paths::folder_of(file) };
    let mut verdict = Verdict::default();
    for (part, named) in mention.parts.iter().zip(reader.read(mention)) {
        if named.entries.iter().any(|entry| moves.renames(entry)) {
            let placed = |offset: usize| part.at.wrapping_add(offset);
            let edits = edits(part, &named).into_iter();
            verdict.edits.extend(edits.map(|(range, new)| (placed(range.start)..placed(range.end), new.to_owned())));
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
    } else if is_plain_source && mention.start != buildfiles::Start::Mirror && index.named(&part.text).is_empty() {
        Some("is no file of the project, so it keeps its suffix while the others lose theirs")
    } else {
        None
    }
}
