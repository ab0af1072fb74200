//! How a build file uses its variables, which says what the words are that it gives them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::mentions::{Access, Place};

#[derive(Default)]
pub struct Uses<'a> {
    pub as_folder: FxHashSet<&'a str>,
    /// In a comparison, or as a piece of a longer name.
    pub as_name: FxHashSet<&'a str>,
    /// Whether other files see the variables, and may do anything with them.
    pub is_shared: bool,
    /// What commands do with what each variable names.
    accesses: FxHashSet<(&'a str, Access)>,
    /// The variables whose values each one holds.
    sources: FxHashMap<&'a str, Vec<&'a str>>,
}

impl<'a> Uses<'a> {
    /// Notes that one variable's value becomes part of another's.
    pub fn flows(&mut self, source: &'a str, holder: &'a str) {
        self.sources.entry(holder).or_default().push(source);
        for access in [Access::Reads, Access::MayWrite] {
            if self.accesses.contains(&(holder, access)) {
                self.add(source, access);
            }
        }
    }

    pub fn add(&mut self, variable: &'a str, access: Access) {
        let mut waiting = vec![variable];
        while let Some(name) = waiting.pop() {
            if self.accesses.insert((name, access)) {
                waiting.extend(self.sources.get(name).into_iter().flatten());
            }
        }
    }

    pub fn place(&self, variable: &str) -> Place {
        let says_folder = ["DIR", "PATH", "FOLDER", "INCLUDE"]
            .iter()
            .any(|word| variable.to_ascii_uppercase().contains(word));
        match (
            says_folder || self.as_folder.contains(variable),
            self.as_name.contains(variable),
        ) {
            (true, false) => Place::Folder,
            (true, true) => Place::FolderAndName,
            (false, _) => Place::Argument,
        }
    }

    /// A variable with no use in sight is the build tool's, or another file's.
    pub fn access(&self, variable: &str) -> Access {
        let has = |access| self.accesses.contains(&(variable, access));
        let is_search_path = matches!(variable, "VPATH" | "CMAKE_MODULE_PATH" | "CMAKE_PREFIX_PATH");
        let is_only_read = has(Access::Reads) && !has(Access::MayWrite) && !self.is_shared;
        if is_search_path || is_only_read {
            Access::Reads
        } else {
            Access::MayWrite
        }
    }
}
