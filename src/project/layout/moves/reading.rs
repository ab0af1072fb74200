//! Which files and folders each part of a path in a build file stands for.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use path_clean::PathClean;

use super::index::{Index, Pattern};
use crate::buildfiles::{Mention, Part, Place, Start};
use crate::config::Language;
use crate::names::hip_edits;
use crate::project::paths::{self, name_of};

/// What a compiler makes of a source, and names after it.
const PRODUCTS: &[&str] = &["o", "obj", "d", "lo", "ptx", "cubin", "fatbin"];

/// One part of a path.
#[derive(Clone, Default)]
pub struct Named<'a> {
    pub entries: Vec<&'a Path>,
    /// How much of the part's end is not the entries' own, as `.o` is not a source's.
    pub added: usize,
    /// The part is one with other things that are spelled alike, so the entries must keep their names.
    pub is_tied: bool,
}

/// The entries that a run of parts leads through, from its first part on. `..` has none.
type Chain<'a> = Vec<Option<&'a Path>>;

pub struct Reader<'a, 'i> {
    pub index: &'i Index<'a>,
    pub project: &'i Path,
    /// The build file's.
    pub folder: &'i Path,
}

impl<'a> Reader<'a, '_> {
    /// One for each part. A part that is not known to name anything has no entries.
    pub fn read(&self, mention: &Mention) -> Vec<Named<'a>> {
        let mut named = vec![Named::default(); mention.parts.len()];
        let matters = |part: &Part| {
            let has_suffix = part.text.contains_str(".cu") || part.text == b"cu";
            has_suffix
                || !hip_edits(&part.text).is_empty()
                || part.text.iter().any(Pattern::is_wildcard) && !spans_folders(part)
        };
        if mention.start == Start::Installed || !mention.parts.iter().any(matters) {
            return named;
        }
        if mention.start == Start::Built {
            // A folder's build and a file's copy take its name, in ways that can't be followed.
            let tied = |part: &Part| Named {
                entries: self.called(&part.text),
                added: 0,
                is_tied: true,
            };
            return mention.parts.iter().map(tied).collect();
        }
        let mut at = 0;
        for run in mention.parts.split(spans_folders) {
            let base = if at == 0 { self.base(mention) } else { None };
            let is_last = at + run.len() == named.len();
            let is_product = is_last && self.read_product(run, base.as_deref(), &mut named[at..]);
            if is_bare(mention) {
                self.read_bare(mention, base.as_deref(), &mut named[0]);
            } else if !run.is_empty() && !is_product {
                fill(&self.chains(run, base.as_deref()), &mut named[at..]);
                // Behind a variable, such a folder may be the project's or not, and either guess can break the build.
                if base.is_none() && run.len() == 1 && named[at].entries.is_empty() {
                    fill(&self.anywhere(run), &mut named[at..]);
                    named[at].is_tied = true;
                }
            }
            at += run.len() + 1;
        }
        named
    }

    /// The folder that a path starts from, if that is known.
    pub fn base(&self, mention: &Mention) -> Option<PathBuf> {
        let way = paths::from_bytes(&mention.lead);
        let first = way.join(paths::from_bytes(&mention.parts[0].text));
        let tops = self
            .folder
            .ancestors()
            .take_while(|above| above.starts_with(self.project));
        let mut tops = tops.filter(|above| above.join("CMakeLists.txt").is_file());
        match mention.start {
            Start::Here => Some(self.folder.join(way).clean()),
            Start::Above if first.starts_with("..") => tops.last().map(|top| top.join(way).clean()),
            Start::Above => tops
                .find(|top| top.join(&first).exists())
                .map(|top| top.join(way).clean()),
            Start::Unknown | Start::Built | Start::Installed => None,
        }
    }

    fn read_bare(&self, mention: &Mention, base: Option<&Path>, named: &mut Named<'a>) {
        // A suffix without its dot, as in `EXT = cu` or `[.]cu$`.
        if mention.parts[0].text == b"cu" {
            *named = Named {
                entries: self.called(b"*.cu"),
                added: 0,
                is_tied: true,
            };
        }
        if matches!(mention.place, Place::Argument | Place::Name) || named.is_tied {
            return;
        }
        let beside = base
            .map(|base| self.descend(base, &mention.parts))
            .filter(|chains| !chains.is_empty());
        named.is_tied = beside.is_none() || mention.place == Place::FolderAndName;
        let chains = beside.unwrap_or_else(|| self.anywhere(&mention.parts));
        named.entries = chains.into_iter().filter_map(|chain| chain[0]).collect();
    }

    /// The surest reading: all of the path from its start, or a file somewhere, or the folders that it starts with.
    fn chains(&self, parts: &[Part], base: Option<&Path>) -> Vec<Chain<'a>> {
        let from_base = |length: usize| {
            base.map(|base| self.descend(base, &parts[..length]))
                .unwrap_or_default()
        };
        // A folder called `cuda` alone could be anyone's.
        let is_distinctive = |chain: &Chain| {
            let entries: Vec<_> = chain.iter().flatten().collect();
            entries.len() > 1
                || entries
                    .iter()
                    .any(|entry| !name_of(entry).eq_ignore_ascii_case(b"cuda"))
        };
        let anywhere = |length: usize| {
            self.anywhere(&parts[..length])
                .into_iter()
                .filter(is_distinctive)
                .collect()
        };
        let readings = (1..=parts.len())
            .rev()
            .flat_map(|length| [(length, true), (length, false)]);
        let mut found = readings.map(|(length, is_anchored)| {
            if is_anchored {
                from_base(length)
            } else {
                anywhere(length)
            }
        });
        found
            .find(|chains: &Vec<Chain>| chains.iter().flatten().any(Option::is_some))
            .unwrap_or_default()
    }

    /// An object file has its source's name, in its source's folder or in one that mirrors it.
    fn read_product(&self, parts: &[Part], base: Option<&Path>, named: &mut [Named<'a>]) -> bool {
        let Some((last, folders)) = parts.split_last() else {
            return false;
        };
        let Some((stem, suffix)) = last.text.rsplit_once_str(".") else {
            return false;
        };
        if !PRODUCTS.iter().any(|product| product.as_bytes() == suffix) {
            return false;
        }
        let pattern = Pattern::new(stem);
        let is_source = |entry: &&Path| {
            let stem = entry.file_stem().unwrap_or_default().as_encoded_bytes();
            Language::of(entry).is_some_and(Language::is_compiled)
                && (pattern.matches(stem) || pattern.matches(name_of(entry)))
        };
        let mut sources = self.nearest(|scope| {
            let candidates = pattern
                .literal()
                .map_or_else(|| self.index.under(scope), |stem| self.index.with_stem(stem));
            candidates
                .iter()
                .copied()
                .filter(|entry| entry.starts_with(scope))
                .filter(is_source)
                .collect()
        });
        let is_in_named_folder = |source: &&Path| {
            folders
                .last()
                .is_some_and(|part| name_of(paths::folder_of(source)) == part.text)
        };
        if sources.iter().any(is_in_named_folder) {
            sources.retain(is_in_named_folder);
        }
        if sources.is_empty() {
            return false;
        }
        let own_folders = base.map(|base| self.descend(base, folders)).unwrap_or_default();
        fill(&own_folders, named);
        for (up, (part, named)) in folders
            .iter()
            .zip(named.iter_mut())
            .rev()
            .enumerate()
            .filter(|_| own_folders.is_empty())
        {
            let mirrored = sources.iter().filter_map(|source| source.ancestors().nth(up + 1));
            *named = Named {
                entries: mirrored.filter(|folder| name_of(folder) == part.text).collect(),
                added: 0,
                is_tied: true,
            };
        }
        named[folders.len()] = Named {
            entries: sources,
            added: suffix.len() + 1,
            is_tied: false,
        };
        true
    }

    /// The nearest entries that match a name.
    fn called(&self, name: &[u8]) -> Vec<&'a Path> {
        self.anywhere(&[Part {
            at: 0,
            text: name.to_vec(),
        }])
        .into_iter()
        .flatten()
        .flatten()
        .collect()
    }

    /// What the first folder has, going up from the build file's, that has anything.
    fn nearest<T>(&self, search: impl Fn(&Path) -> Vec<T>) -> Vec<T> {
        let scopes = self
            .folder
            .ancestors()
            .take_while(|above| above.starts_with(self.project));
        scopes.map(search).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// For a path that starts behind a variable, a search path or a `cd`.
    fn anywhere(&self, parts: &[Part]) -> Vec<Chain<'a>> {
        let dots = parts.iter().take_while(|part| is_dots(part)).count();
        let Some((first, rest)) = parts[dots..].split_first() else {
            return Vec::new();
        };
        let pattern = Pattern::new(&first.text);
        self.nearest(|scope| {
            let candidates = pattern.literal().map_or_else(
                || self.index.matching(&pattern, scope),
                |name| self.index.named(name).into(),
            );
            let starts = candidates.iter().filter(|entry| entry.starts_with(scope));
            let from = |&start: &&'a Path| {
                let head: Chain = std::iter::repeat_n(None, dots).chain([Some(start)]).collect();
                self.descend(start, rest)
                    .into_iter()
                    .map(move |tail| [&head[..], &tail].concat())
            };
            starts.flat_map(from).collect()
        })
    }

    fn descend(&self, base: &Path, parts: &[Part]) -> Vec<Chain<'a>> {
        let mut ways = vec![(base.to_owned(), Chain::new())];
        for (position, part) in parts.iter().enumerate() {
            let (pattern, goes_deep) = (
                Pattern::new(&part.text),
                position + 1 == parts.len() && part.text.iter().any(crosses_slashes),
            );
            let step = |(folder, chain): (PathBuf, Chain<'a>)| {
                let with = |entry: Option<&'a Path>| chain.iter().copied().chain([entry]).collect();
                // What leaves the project may come back into it.
                if is_dots(part) || !folder.starts_with(self.project) {
                    return vec![(folder.join(paths::from_bytes(&part.text)).clean(), with(None))];
                }
                let folder = if self.index.is_folder(&folder) {
                    folder
                } else {
                    paths::real(&folder)
                };
                let entries = match pattern.literal() {
                    Some(name) => self.index.at(&folder.join(paths::from_bytes(name))),
                    None if goes_deep => self.index.under(&folder),
                    None => self.index.children(&folder),
                };
                let is_match = |entry: &&&Path| pattern.matches(name_of(entry));
                entries
                    .iter()
                    .filter(is_match)
                    .map(|&entry| (entry.to_owned(), with(Some(entry))))
                    .collect()
            };
            ways = ways.into_iter().flat_map(step).collect();
        }
        ways.into_iter().map(|(_, chain)| chain).collect()
    }
}

fn fill<'a>(chains: &[Chain<'a>], named: &mut [Named<'a>]) {
    for chain in chains {
        chain
            .iter()
            .zip(named.iter_mut())
            .for_each(|(entry, named)| named.entries.extend(entry));
    }
}

/// Whether nothing in its spelling says that it is a path.
pub fn is_bare(mention: &Mention) -> bool {
    let is_sign = |byte: &u8| *byte == b'.' || Pattern::is_wildcard(byte);
    !mention.has_slash && matches!(&mention.parts[..], [only] if !only.text.iter().any(is_sign))
}

pub fn is_dots(part: &Part) -> bool {
    part.text == b"." || part.text == b".."
}

fn crosses_slashes(byte: &u8) -> bool {
    matches!(*byte, b'%' | Part::RECURSIVE)
}

pub fn spans_folders(part: &Part) -> bool {
    part.text == b"**" || part.text.iter().all(|&byte| byte == Part::VARIABLE)
}
