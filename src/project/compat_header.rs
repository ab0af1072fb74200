//! Decides where `hipify_compat.h` lives.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use path_clean::PathClean;

use super::graph::Unit;
use super::layout::Layout;
use super::{Run, paths};
use crate::names::compat::{FILE_NAME, Parts};

pub struct Headers<'a> {
    run: &'a Run<'a>,
    layout: &'a Layout<'a>,
    usual: Option<PathBuf>,
    parts: BTreeMap<PathBuf, Parts>,
}

impl<'a> Headers<'a> {
    pub fn new(run: &'a Run<'a>, layout: &'a Layout<'a>) -> Self {
        Self { run, layout, usual: None, parts: BTreeMap::new() }
    }

    /// Notes the parts that a file asks for, and returns the header that it includes for them.
    pub fn serve(&mut self, unit: &Unit, new_parts: &Parts) -> Option<PathBuf> {
        if new_parts.is_empty() && unit.facts.requested.is_empty() {
            return None;
        }
        let included =
            unit.facts.includes.iter().zip(&unit.links).find(|(include, _)| include.is_compat() && include.is_certain);
        let header = match included {
            Some((_, Some(link))) => self.layout.output_of(&link.path),
            // The header was deleted, so it is written again where the file looks for it.
            Some((include, None)) => {
                paths::folder_of(&self.layout.output_of(&unit.path)).join(paths::from_bytes(&include.path)).clean()
            }
            None if new_parts.is_empty() => return None,
            None => self.usual.get_or_insert_with(|| usual(self.run, self.layout)).clone(),
        };
        self.parts.entry(header.clone()).or_default().extend(new_parts.union(&unit.facts.requested));
        Some(header)
    }

    pub fn into_parts(self) -> BTreeMap<PathBuf, Parts> {
        self.parts
    }
}

/// The place that the settings name, or one that is found above the paths, or their common folder.
fn usual(run: &Run, layout: &Layout) -> PathBuf {
    if let Some(named) = &run.settings.compat_header {
        let named = paths::real(named);
        return layout
            .folder_after(if named.ends_with(FILE_NAME) { paths::folder_of(&named) } else { &named })
            .join(FILE_NAME);
    }
    if let Some(output) = &run.output {
        return output.join(FILE_NAME);
    }
    let common = paths::folder_holding(&run.paths).unwrap_or_else(|| run.root.clone());
    let top: Option<&Path> =
        run.settings.project_directory.as_ref().map(|_| run.root.as_path()).or(paths::git_root(&common));
    let above = common.ancestors().take_while(|folder| top.is_none_or(|top| folder.starts_with(top)));
    let existing = above.map(|folder| folder.join(FILE_NAME)).find(|path| path.is_file());
    existing.map_or_else(|| layout.folder_after(&common).join(FILE_NAME), |path| layout.output_of(&path))
}
