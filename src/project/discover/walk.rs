//! Lists what is under a folder. No symlink is followed.

use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};

use super::ignores::{Ignores, Standing};
use crate::project::changes::Problem;
use crate::project::records::own_files;

const VERSION_CONTROL: &[&str] = &[".git", ".hg", ".svn", ".jj"];

#[derive(Default)]
pub struct Walk {
    pub files: Vec<PathBuf>,
    pub symlinks: Vec<PathBuf>,
    /// The files that only an ignore file speaks against.
    pub hidden: Vec<PathBuf>,
    /// The folders that are under version control of their own.
    pub repositories: Vec<PathBuf>,
    /// What is there and is not listed: ignored and skipped entries, and special files.
    pub passed_over: Vec<PathBuf>,
    pub empty_folders: Vec<PathBuf>,
    pub errors: Vec<Problem>,
}

impl Walk {
    /// Without `ignores`, no ignore file is read.
    pub fn new(top: &Path, ignores: Option<Ignores>, skips: impl Fn(&Path) -> bool) -> Self {
        let mut walk = Self::default();
        let mut waiting = vec![(top.to_owned(), ignores, Standing::Taken)];
        while let Some((folder, ignores, standing)) = waiting.pop() {
            let entries = match fs::read_dir(&folder).and_then(Iterator::collect::<io::Result<Vec<DirEntry>>>) {
                Ok(entries) => entries,
                Err(_) if standing == Standing::Hidden => continue,
                Err(error) => {
                    walk.errors
                        .push(Problem::new(&folder, format!("cannot read it: {error}")));
                    continue;
                }
            };
            let names: Vec<_> = entries.iter().map(DirEntry::file_name).collect();
            let has = |wanted: &str| names.iter().any(|name| name == wanted);
            let ignores = ignores.map(|outer| {
                if folder == top {
                    outer
                } else {
                    outer.inside(&folder, has)
                }
            });
            if VERSION_CONTROL.iter().any(|name| has(name)) {
                walk.repositories.push(folder.clone());
            }
            walk.empty_folders.extend(entries.is_empty().then(|| folder.clone()));
            for (entry, name) in entries.iter().zip(&names) {
                let path = folder.join(name);
                let is_ours = own_files::is_transient(&path) || own_files::is_backup(&path);
                let Some(kind) = entry
                    .file_type()
                    .ok()
                    .filter(|_| !is_ours && !is_version_control(&path))
                else {
                    continue;
                };
                let own = match &ignores {
                    Some(ignores) if standing == Standing::Taken => ignores.standing(&path, kind.is_dir()),
                    _ => standing,
                };
                let is_special = !(kind.is_dir() || kind.is_file() || kind.is_symlink());
                let is_skipped = is_special || kind.is_dir() && skips(&path);
                if standing == Standing::Taken && (is_skipped || own != Standing::Taken) {
                    walk.passed_over.push(path.clone());
                }
                match own {
                    _ if is_skipped => {}
                    Standing::Untracked => {}
                    _ if kind.is_dir() => waiting.push((path, ignores.clone(), own)),
                    Standing::Hidden => walk.hidden.push(path),
                    Standing::Taken if kind.is_symlink() => walk.symlinks.push(path),
                    Standing::Taken => walk.files.push(path),
                }
            }
        }
        walk
    }
}

fn is_version_control(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| VERSION_CONTROL.iter().any(|known| name == *known))
}
