//! The names of the files that a run makes for its own use, or beside the user's.

use std::path::Path;

use super::journal;
use super::pending;

/// Whether a file is one that a run makes for its own use, and removes again.
pub fn is_transient(path: &Path) -> bool {
    is_temporary(path)
        || path
            .file_name()
            .is_some_and(|name| name == journal::FILE_NAME || name == pending::FILE_NAME)
}

pub fn is_temporary(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(TEMPORARY_PREFIX.as_bytes()))
}

pub const TEMPORARY_PREFIX: &str = ".hipify-ts-tmp-";
pub const BACKUP_SUFFIX: &str = "prehip";

pub fn is_backup(path: &Path) -> bool {
    path.extension().is_some_and(|suffix| suffix == BACKUP_SUFFIX)
}
