//! How a build file uses its variables, which says what the words are that it gives them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::mentions::{Access, Place};

#[derive(Default)]
pub struct Uses<'a> {
    pub as_folder: FxHashSet<&'a str>,
    /// In a comparison, or as a piece of a longer name.
    pub as_name: FxHashSet<&'a str>,
    written: FxHashSet<&'a str>,
    /// The variables whose values each one holds.
    sources: FxHashMap<&'a str, Vec<&'a str>>,
}

impl<'a> Uses<'a> {
    /// Notes that one variable's value becomes part of another's.
    pub fn flows(&mut self, source: &'a str, holder: &'a str) {
        self.sources.entry(holder).or_default().push(source);
        if self.written.contains(holder) {
            self.may_write(source);
        }
    }

    /// Notes that a command may write or remove what a variable names.
    pub fn may_write(&mut self, variable: &'a str) {
        let mut waiting = vec![variable];
        while let Some(name) = waiting.pop() {
            if self.written.insert(name) {
                waiting.extend(self.sources.get(name).into_iter().flatten());
            }
        }
    }

    pub fn place(&self, variable: &str) -> Place {
        let says_folder =
            ["DIR", "PATH", "FOLDER", "INCLUDE"].iter().any(|word| variable.to_ascii_uppercase().contains(word));
        match (says_folder || self.as_folder.contains(variable), self.as_name.contains(variable)) {
            (true, false) => Place::Folder,
            (true, true) => Place::FolderAndName,
            (false, _) => Place::Argument,
        }
    }

    pub fn access(&self, variable: &str) -> Access {
        if self.written.contains(variable) { Access::MayWrite } else { Access::Reads }
    }
}
