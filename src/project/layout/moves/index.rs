//! The project's files and folders, by name and by place, and the patterns that build files name them with.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use bstr::ByteSlice;
use rustc_hash::FxHashMap;

use crate::buildfiles::{self, Part};
use crate::config::Language;
use crate::project::discover::found::Found;
use crate::project::paths::name_of;

#[derive(Default)]
pub struct Index<'a> {
    /// Sorted, so that what a folder holds follows it.
    entries: Vec<&'a Path>,
    /// One for each entry.
    names: Vec<&'a [u8]>,
    children: FxHashMap<&'a Path, Vec<&'a Path>>,
    by_name: FxHashMap<&'a [u8], Vec<&'a Path>>,
    /// The compiled sources, by their names with and without the suffix.
    by_stem: FxHashMap<&'a [u8], Vec<&'a Path>>,
    /// The places in `entries` of what each matches. A pattern such as `*.h` comes up again and again, and each search reads every name.
    by_pattern: Mutex<FxHashMap<Pattern, Arc<[usize]>>>,
}

impl<'a> Index<'a> {
    pub fn new(project: &Path, found: &'a Found) -> Self {
        let mut index = Self::default();
        for file in found.files.iter().filter(|file| file.path.starts_with(project)) {
            for (entry, folder) in file.path.ancestors().zip(file.path.ancestors().skip(1)) {
                let is_known = index.children.contains_key(folder);
                index.children.entry(folder).or_default().push(entry);
                index.by_name.entry(name_of(entry)).or_default().push(entry);
                index.entries.push(entry);
                if is_known || folder == project {
                    break;
                }
            }
            if Language::of(&file.path).is_some_and(Language::is_compiled) {
                for name in [file.path.file_stem(), file.path.file_name()].into_iter().flatten() {
                    index
                        .by_stem
                        .entry(name.as_encoded_bytes())
                        .or_default()
                        .push(&file.path);
                }
            }
        }
        index.entries.sort_unstable();
        index.names = index.entries.iter().map(|entry| name_of(entry)).collect();
        index
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.children.contains_key(path)
    }

    pub fn children(&self, folder: &Path) -> &[&'a Path] {
        self.children.get(folder).map_or(&[], Vec::as_slice)
    }

    /// Whether a build tool can start in a folder.
    pub fn has_build(&self, folder: &Path) -> bool {
        self.children(folder).iter().any(|child| buildfiles::is_top(child))
    }

    pub fn named(&self, name: &[u8]) -> &[&'a Path] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// The entries under a folder whose names match, in order.
    pub fn matching(&self, pattern: &Pattern, folder: &Path) -> Vec<&'a Path> {
        let search = || {
            (0..self.names.len())
                .filter(|&at| pattern.matches(self.names[at]))
                .collect()
        };
        let known = || self.by_pattern.lock().unwrap_or_else(PoisonError::into_inner);
        let places = known().entry(pattern.clone()).or_insert_with(search).clone();
        let rest = &places[places.partition_point(|&at| self.entries[at] <= folder)..];
        rest.iter()
            .map(|&at| self.entries[at])
            .take_while(|entry| entry.starts_with(folder))
            .collect()
    }

    /// The entry at a path, or none.
    pub fn at(&self, path: &Path) -> &[&'a Path] {
        self.entries
            .binary_search(&path)
            .map_or(&[], |at| &self.entries[at..=at])
    }

    /// The sources whose object files may have this name before their suffix.
    pub fn with_stem(&self, stem: &[u8]) -> &[&'a Path] {
        self.by_stem.get(stem).map_or(&[], Vec::as_slice)
    }

    /// Whether a name is that of an entry, or of a source's object file.
    pub fn has_name(&self, name: &[u8]) -> bool {
        self.by_name.contains_key(name)
            || name
                .strip_suffix(b".o")
                .is_some_and(|stem| self.by_stem.contains_key(stem))
    }

    /// All that a folder holds, at any depth.
    pub fn under(&self, folder: &Path) -> &[&'a Path] {
        let rest = &self.entries[self.entries.partition_point(|&entry| entry <= folder)..];
        &rest[..rest.partition_point(|entry| entry.starts_with(folder))]
    }
}

/// A name in which some pieces may be anything.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pattern {
    /// What stands before, between and after those.
    literals: Vec<Vec<u8>>,
}

impl Pattern {
    pub fn is_wildcard(byte: &u8) -> bool {
        matches!(*byte, b'*' | b'%' | b'?' | Part::VARIABLE | Part::RECURSIVE)
    }

    pub fn new(text: &[u8]) -> Self {
        let mut text = text.replace([Part::ESCAPE], "");
        text.dedup_by(|later, first| Self::is_wildcard(later) && Self::is_wildcard(first));
        Self {
            literals: text.split(Self::is_wildcard).map(<[u8]>::to_vec).collect(),
        }
    }

    /// The name, if it is no pattern at all.
    pub fn literal(&self) -> Option<&[u8]> {
        if let [only] = &self.literals[..] {
            Some(only)
        } else {
            None
        }
    }

    /// The part of a name from the first wildcard to the last, if the name matches.
    pub fn cover<'n>(&self, name: &'n [u8]) -> Option<&'n [u8]> {
        let [first, between @ .., last] = &self.literals[..] else {
            return (self.literal() == Some(name)).then_some(&[]);
        };
        let covered = name.strip_prefix(&first[..])?.strip_suffix(&last[..])?;
        between.iter().try_fold(covered, |rest, literal| {
            Some(&rest[rest.find(literal)? + literal.len()..])
        })?;
        Some(covered)
    }

    pub fn matches(&self, name: &[u8]) -> bool {
        self.cover(name).is_some()
    }
}
