//! Replaces one file at a time, wholly or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use super::identity;
use crate::project::paths;
use crate::project::records::manifest::Hash;
use crate::project::records::own_files::{TEMPORARY_PREFIX, is_temporary};

/// Holds a folder against other runs. Whatever temporary files it has then are a dead run's.
pub struct Lock(#[expect(dead_code, reason = "closing it unlocks")] Option<File>);

impl Lock {
    pub fn take(folder: &Path) -> io::Result<Self> {
        let handle = match File::open(folder) {
            Ok(handle) => Some(handle),
            Err(_) => fs::create_dir_all(folder).map(|()| File::open(folder).ok())?,
        };
        // Some systems can't open or lock a folder. Writes are atomic there all the same.
        let held = handle.filter(|handle| handle.lock().is_ok());
        let entries = held.iter().flat_map(|_| fs::read_dir(folder)).flatten().flatten();
        for leftover in entries.filter(|entry| is_temporary(entry.file_name().as_ref())) {
            fs::remove_file(leftover.path()).ok();
        }
        Ok(Self(held))
    }
}

/// A temporary file beside a path, with the identity of `like`, and what of that identity was lost.
fn filled(
    path: &Path,
    like: Option<&Path>,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<(NamedTempFile, Vec<String>)> {
    let create = |path: &Path| File::create_new(path);
    let mut temporary = tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .make_in(paths::folder_of(path), create)?;
    let lost = like.map(|like| identity::copy(like, temporary.as_file())).transpose()?;
    fill(temporary.as_file_mut())?;
    Ok((temporary, lost.unwrap_or_default()))
}

/// Renames a filled file over a path. It takes the identity of `like`; what was lost of that is returned.
pub fn replace(
    path: &Path,
    like: Option<&Path>,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<Vec<String>> {
    let attempt = || -> io::Result<_> {
        let (temporary, lost) = filled(path, like, fill)?;
        temporary.persist(path)?;
        Ok(lost)
    };
    attempt().context("cannot write it")
}

/// Writes one of the tool's own files, which keeps its identity if it is there.
pub fn overwrite(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, path.is_file().then_some(path), |file| file.write_all(bytes)).map(drop)
}

/// As `replace`, but it fails if something is at the path.
pub fn create(path: &Path, like: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    filled(path, Some(like), fill)?.0.persist_noclobber(path)?;
    Ok(())
}

pub fn link(path: &Path, target: &Path) -> io::Result<()> {
    #[cfg(unix)]
    let create = |at: &Path| std::os::unix::fs::symlink(target, at);
    #[cfg(windows)]
    let create = |at: &Path| std::os::windows::fs::symlink_file(target, at);
    let temporary = tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .make_in(paths::folder_of(path), create)?;
    temporary.persist(path).map_err(|error| error.error)
}

/// Writes one of the tool's own files into a folder, unless it is there already.
pub fn install(folder: &Path, name: impl AsRef<Path>, bytes: &[u8]) -> Result<()> {
    let path = folder.join(name);
    let attempt = || {
        let _lock = Lock::take(folder)?;
        if Hash::at(&path)? == Some(Hash::of(bytes)) {
            Ok(())
        } else {
            overwrite(&path, bytes)
        }
    };
    attempt().with_context(|| path.display().to_string())
}
