//! Gives a new file the owner, group, mode, ACL and extended attributes of the one that it stands for.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// Returns what could not be kept.
#[cfg(unix)]
pub fn copy(old: &Path, new: &File) -> io::Result<Vec<String>> {
    use std::os::unix::fs::{MetadataExt, fchown};

    use xattr::FileExt;

    let (metadata, fresh) = (fs::metadata(old)?, new.metadata()?);
    let mut lost = Vec::new();
    // Only root may give a file away, but any member may give it to a group.
    if fresh.gid() != metadata.gid() && fchown(new, None, Some(metadata.gid())).is_err() {
        lost.push("group".to_owned());
    }
    if fresh.uid() != metadata.uid() && fchown(new, Some(metadata.uid()), None).is_err() {
        lost.push("owner".to_owned());
    }
    // ACLs are extended attributes too. A new file may have inherited one that the old one lacks.
    let names: Vec<_> = xattr::list_deref(old).into_iter().flatten().collect();
    for inherited in new
        .list_xattr()
        .into_iter()
        .flatten()
        .filter(|name| !names.contains(name))
    {
        new.remove_xattr(inherited).ok();
    }
    for name in names {
        let Ok(Some(value)) = xattr::get_deref(old, &name) else {
            continue;
        };
        if new.set_xattr(&name, &value).is_err() && new.get_xattr(&name).ok().flatten() != Some(value) {
            lost.push(format!("attribute {}", name.display()));
        }
    }
    new.set_permissions(metadata.permissions())?;
    Ok(lost)
}

#[cfg(not(unix))]
pub fn copy(old: &Path, new: &File) -> io::Result<Vec<String>> {
    new.set_permissions(fs::metadata(old)?.permissions())
        .map(|()| Vec::new())
}

/// Whether a file has other names, which go on holding the old text when it is replaced.
pub fn has_hard_links(path: &Path) -> bool {
    #[cfg(unix)]
    return fs::metadata(path).is_ok_and(|metadata| std::os::unix::fs::MetadataExt::nlink(&metadata) > 1);
    #[cfg(not(unix))]
    false
}

/// Makes the folders that are missing on the way to a renamed one, each like the old one at its depth.
pub fn make_folders(old: &Path, new: &Path) -> io::Result<()> {
    let missing: Vec<_> = old
        .ancestors()
        .zip(new.ancestors())
        .take_while(|(_, new)| !new.exists())
        .collect();
    for (old, new) in missing.into_iter().rev() {
        fs::create_dir_all(new)?;
        // Some systems can't open a folder.
        if let Ok(folder) = File::open(new) {
            copy(old, &folder)?;
        }
    }
    Ok(())
}

/// Lets whoever may read a file run it.
pub fn make_executable(file: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let mode = file.metadata()?.permissions().mode();
        file.set_permissions(fs::Permissions::from_mode(mode | (mode & 0o444) >> 2))?;
    }
    Ok(())
}

pub fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    return fs::metadata(path).is_ok_and(|metadata| std::os::unix::fs::MetadataExt::mode(&metadata) & 0o100 != 0);
    #[cfg(not(unix))]
    true
}
