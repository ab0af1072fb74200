//! Arithmetic on paths.

use std::path::{Component, Path, PathBuf};

use bstr::{ByteSlice, ByteVec};
use path_clean::PathClean;

/// A path's bytes with `/` between its parts, as includes, diffs and manifests spell them.
pub fn slashed(path: &Path) -> Vec<u8> {
    let bytes = Vec::from_path_lossy(path).into_owned();
    if cfg!(windows) { bytes.replace("\\", "/") } else { bytes }
}

pub fn from_bytes(bytes: &[u8]) -> PathBuf {
    bytes.to_path_lossy().into_owned()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

pub fn name_of(path: &Path) -> &[u8] {
    path.file_name().unwrap_or_default().as_encoded_bytes()
}

/// The way from a folder to a path.
pub fn relative(path: &Path, folder: &Path) -> PathBuf {
    pathdiff::diff_paths(path, folder).unwrap_or_else(|| path.to_owned())
}

/// Resolves the symlinks in as much of a path as exists.
pub fn real(path: &Path) -> PathBuf {
    let resolved = path
        .ancestors()
        .find_map(|start| Some(dunce::canonicalize(start).ok()?.join(path.strip_prefix(start).ok()?)));
    resolved.unwrap_or_else(|| path.to_owned()).clean()
}

/// Resolves the symlinks in a file's folder, and keeps its own name.
pub fn in_real_folder(path: &Path) -> PathBuf {
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => real(folder).join(name),
        _ => real(path),
    }
}

/// The deepest folder that holds all of these folders.
pub fn common_folder<'a>(mut folders: impl Iterator<Item = &'a Path>) -> Option<PathBuf> {
    let first = folders.next()?;
    Some(
        folders
            .fold(first, |common, folder| {
                common
                    .ancestors()
                    .find(|above| folder.starts_with(above))
                    .unwrap_or(common)
            })
            .to_owned(),
    )
}

/// The deepest folder that holds all of these files and folders.
pub fn folder_holding(paths: &[PathBuf]) -> Option<PathBuf> {
    common_folder(
        paths
            .iter()
            .map(|path| if path.is_dir() { path } else { folder_of(path) }),
    )
}

pub fn git_root(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|above| above.join(".git").exists())
}

pub fn goes_up(path: &Path) -> bool {
    path.components().any(|part| part == Component::ParentDir)
}
