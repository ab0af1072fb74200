//! Finds the file that an include names: as a compiler would, and then by likely places.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use bstr::ByteSlice;
use path_clean::PathClean;
use rustc_hash::{FxHashMap, FxHashSet};

use super::database;
use crate::names::{ForeignLibrary, Header};
use crate::project::discover::found::Found;
use crate::project::kind::Kind;
use crate::project::paths;
use crate::project::run::state::Run;

/// Folders that a build commonly passes with `-I`.
const USUAL_FOLDERS: &[&str] = &["include", "includes", "inc", "src", "common", "Common"];

/// An include's path, without its quotes or angle brackets.
#[derive(Clone, Copy)]
pub struct Spelling<'a> {
    path: &'a [u8],
    is_angled: bool,
}

impl<'a> Spelling<'a> {
    pub fn new(path: &'a [u8], is_angled: bool) -> Self {
        Self { path, is_angled }
    }
}

#[derive(Clone, Debug)]
pub struct Resolved {
    /// The file, past any symlinks.
    pub path: PathBuf,
    /// The folder that the include's path starts from.
    pub base: PathBuf,
}

/// A folder, with the names in it. Most includes are the system's, and this turns them down cheaply.
struct Folder {
    path: PathBuf,
    names: FxHashSet<OsString>,
}

type Cache<T> = Mutex<FxHashMap<OsString, Arc<T>>>;

pub struct Resolver<'a> {
    run: &'a Run<'a>,
    found: &'a Found,
    given: Vec<Arc<Folder>>,
    /// Each compiled file's folders, from `compile_commands.json`.
    compiled_with: FxHashMap<PathBuf, Vec<Arc<Folder>>>,
    /// All of those, for the headers, which that file doesn't list.
    of_any_command: Vec<Arc<Folder>>,
    by_name: FxHashMap<&'a OsStr, Vec<&'a Path>>,
    folders: Cache<Folder>,
    likely: Cache<Vec<Arc<Folder>>>,
}

fn cached<T>(cache: &Cache<T>, key: &Path, make: impl FnOnce() -> T) -> Arc<T> {
    let lock = || cache.lock().unwrap_or_else(PoisonError::into_inner);
    let known = lock().get(key.as_os_str()).cloned();
    known.unwrap_or_else(|| {
        let made = Arc::new(make());
        lock().insert(key.into(), made.clone());
        made
    })
}

impl<'a> Resolver<'a> {
    pub fn new(run: &'a Run<'a>, found: &'a Found) -> Result<Self> {
        let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for file in found.files.iter().filter(|file| file.kind != Kind::Symlink) {
            by_name
                .entry(file.path.file_name().unwrap_or_default())
                .or_default()
                .push(file.path.as_path());
        }
        let (given, compiled_with, of_any_command, folders, likely) = Default::default();
        let mut resolver = Self {
            run,
            found,
            given,
            compiled_with,
            of_any_command,
            by_name,
            folders,
            likely,
        };
        resolver.given = resolver.search_path(&run.settings.include_dirs);
        let mut seen = FxHashSet::default();
        for (file, folders) in database::read(run)?
            .iter()
            .map(|it| (it.file.clone(), it.include_folders()))
        {
            let folders = resolver.search_path(&folders);
            resolver.of_any_command.extend(
                folders
                    .iter()
                    .filter(|folder| seen.insert(folder.path.clone()))
                    .cloned(),
            );
            resolver.compiled_with.entry(file).or_insert(folders);
        }
        Ok(resolver)
    }

    fn folder(&self, path: &Path) -> Arc<Folder> {
        cached(&self.folders, path, || {
            let names = fs::read_dir(path)
                .into_iter()
                .flatten()
                .flatten()
                .map(|entry| entry.file_name())
                .collect();
            Folder {
                path: path.to_owned(),
                names,
            }
        })
    }

    /// The toolkit's folder is left out, and for an extension torch's, since they are not the project's.
    fn search_path(&self, folders: &[PathBuf]) -> Vec<Arc<Folder>> {
        let is_toolkit = |folder: &Folder| {
            let has = |names: [&str; 3]| names.iter().all(|name| folder.names.contains(OsStr::new(name)));
            has(["cuda_runtime.h", "driver_types.h", "crt"])
                || self
                    .found
                    .stand_ins
                    .iter()
                    .any(|generated| folder.path.starts_with(generated))
                || self.run.options.policy.maps_outside_headers && has(["ATen", "c10", "torch"])
        };
        folders
            .iter()
            .map(|path| self.folder(&paths::real(path)))
            .filter(|folder| !is_toolkit(folder))
            .collect()
    }

    /// A folder, the project's folders above it, and their usual subfolders.
    fn likely(&self, start: &Path) -> Arc<Vec<Arc<Folder>>> {
        cached(&self.likely, start, || {
            let above = start
                .ancestors()
                .take_while(|above| *above == start || above.starts_with(self.run.project()))
                .map(|above| self.folder(above));
            let with_usual = |folder: Arc<Folder>| {
                let usual = USUAL_FOLDERS
                    .iter()
                    .filter(|name| folder.names.contains(OsStr::new(name)));
                let usual: Vec<_> = usual.map(|name| self.folder(&folder.path.join(name))).collect();
                std::iter::once(folder).chain(usual)
            };
            above.flat_map(with_usual).collect()
        })
    }

    /// None for the toolkit's own files too, wherever they are.
    pub fn resolve(&self, includer: &Path, include: Spelling) -> Option<Resolved> {
        let path = include.path.to_str_lossy();
        let is_toolkits = |found: &Resolved| {
            let is_outside = include.path.starts_with(b"/") && !found.path.starts_with(self.run.project());
            (is_outside || self.run.is_in_copied_library(&found.path))
                && (Header::find(&path).is_some()
                    || Header::usual_path(&path) != path
                    || ForeignLibrary::of_header(&path).is_some())
        };
        self.search(includer, include).filter(|found| !is_toolkits(found))
    }

    fn search(&self, includer: &Path, include: Spelling) -> Option<Resolved> {
        let spelled = paths::from_bytes(&include.path.replace("\\", "/"));
        let first = spelled.components().next()?.as_os_str();
        let is_plain = first != "." && first != ".." && !spelled.is_absolute();
        let look_in = |folder: &Arc<Folder>| {
            let path =
                (!is_plain || folder.names.contains(first)).then(|| self.existing(&folder.path.join(&spelled)))??;
            // A wrapper may have the name of the header that it wraps.
            (path != includer || !include.is_angled).then(|| Resolved {
                path,
                base: folder.path.clone(),
            })
        };
        let likely = self.likely(paths::folder_of(includer));
        let own_folder = likely.first().filter(|_| !include.is_angled);
        let commands = self.compiled_with.get(includer).unwrap_or(&self.of_any_command);
        if let Some(resolved) = own_folder
            .into_iter()
            .chain(&self.given)
            .chain(commands)
            .find_map(look_in)
        {
            return Some(resolved);
        }

        let text = include.path.to_str().unwrap_or_default();
        let is_toolkit = Header::find(text).is_some() || Header::libraries_of_hip(text).is_some();
        let may_be_ours = !include.is_angled
            || !is_toolkit
                && (text.contains('/')
                    || text.to_lowercase().contains("cuda")
                    || !text.ends_with(".h") && text.contains('.'));
        let guess = likely
            .iter()
            .filter(|folder| may_be_ours || folder.path.ends_with("include"))
            .find_map(look_in);
        let is_searched =
            may_be_ours && is_plain && !(is_toolkit && (text.starts_with("cu") || text.starts_with("hip")));
        guess
            .or_else(|| is_searched.then(|| self.nearest(includer, &spelled))?)
            .filter(|resolved| resolved.path != includer)
    }

    /// The one file with such a path that shares the most folders with the includer.
    fn nearest(&self, includer: &Path, spelled: &Path) -> Option<Resolved> {
        let shared = |path: &Path| {
            path.components()
                .zip(includer.components())
                .take_while(|(a, b)| a == b)
                .count()
        };
        let candidates: Vec<_> = self
            .by_name
            .get(spelled.file_name()?)?
            .iter()
            .filter(|path| path.ends_with(spelled))
            .map(|&path| (shared(path), path))
            .collect();
        let &(most, path) = candidates.iter().max()?;
        let base = path.ancestors().nth(spelled.components().count())?.to_owned();
        (candidates.iter().filter(|(count, _)| *count == most).count() == 1).then(|| Resolved {
            path: path.to_owned(),
            base,
        })
    }

    fn existing(&self, path: &Path) -> Option<PathBuf> {
        // `..` may lead anywhere after a symlink. The walk follows none, so a folder in it has none.
        let is_direct = self.found.get(path).is_some() || !self.found.has_symlinks && path.exists();
        if let Some(file) = is_direct
            .then(|| self.found.get(&path.clean()))
            .flatten()
            .filter(|file| file.kind != Kind::Symlink)
        {
            return Some(file.path.clone());
        }
        let real = dunce::canonicalize(path).ok().filter(|real| real.is_file())?;
        Some(if real.starts_with(self.run.project()) {
            real
        } else {
            paths::in_real_folder(path)
        })
    }
}
