//! What a report needs to know of the tree around a plan.

use std::path::{Path, PathBuf};

use super::{Plan, paths};
use crate::buildfiles::TOPS;

impl Plan {
    /// The deepest existing folder that holds all that was asked for.
    pub fn given_folder(&self) -> PathBuf {
        let folders = self
            .given
            .iter()
            .filter_map(|path| path.ancestors().find(|it| it.is_dir()));
        paths::common_folder(folders).unwrap_or_else(|| self.root.clone())
    }

    /// The highest build file among those that were read, or above them as far as `top`. CMake's comes before Make's.
    pub fn top_build_file(&self, top: &Path) -> Option<PathBuf> {
        let read = self
            .files
            .iter()
            .filter(|path| TOPS.iter().any(|name| path.ends_with(name)));
        let given = self.given_folder();
        let folders = given.ancestors().take_while(|it| it.starts_with(top));
        let above = folders.flat_map(|folder| TOPS.map(|name| folder.join(name)));
        read.cloned()
            .chain(above.filter(|it| it.exists()))
            .min_by_key(|it| (it.components().count(), !it.ends_with(TOPS[0])))
    }

    /// Whether `rewrite` has done its part, in this run or an earlier one.
    pub fn is_ported(&self) -> bool {
        let was_kept = self.generated.as_ref().is_some_and(|it| it.exists()) && self.edited_files() == 0;
        self.is_written || was_kept
    }
}
