//! Walks the paths given, and says what each file is.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};

use super::manifest::{self, Manifest};
use super::{Problem, Run, atomic, paths};
use crate::buildfiles::BuildFile;
use crate::config::Language;
use crate::names::compat;

const VERSION_CONTROL: &[&str] = &[".git", ".hg", ".svn", ".jj"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Source(Language),
    /// A source that is not to be translated. Its includes still hold their files' names in place.
    Excluded(Language),
    Build(BuildFile),
    Symlink,
    /// Copied or moved, and never read as code unless a source includes it.
    Other,
}

#[derive(Debug)]
pub struct File {
    pub path: PathBuf,
    pub kind: Kind,
}

#[derive(Default)]
pub struct Found {
    /// Sorted by path.
    pub files: Vec<File>,
    pub has_symlinks: bool,
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

impl Found {
    pub fn new(run: &Run, manifest: &Manifest) -> Self {
        let mut found = Self::default();
        for path in &run.paths {
            if run.request.stdin.is_none() && path.is_dir() {
                found.walk(run, path);
            } else {
                found.add_named(run, path);
            }
        }
        found.drop_generated(run, manifest);
        // A file that was also given by name comes first, and stays.
        found.files.sort_by(|a, b| {
            (a.path.as_os_str(), !matches!(a.kind, Kind::Source(_)))
                .cmp(&(b.path.as_os_str(), !matches!(b.kind, Kind::Source(_))))
        });
        found.files.dedup_by(|later, first| later.path.as_os_str() == first.path.as_os_str());
        found
    }

    /// What an earlier run generated is never input, unless its folder is asked for.
    fn drop_generated(&mut self, run: &Run, own: &Manifest) {
        let is_manifest = |path: &Path| path.file_name().is_some_and(|name| name == manifest::FILE_NAME);
        let folders = self
            .files
            .iter()
            .filter(|file| is_manifest(&file.path))
            .map(|file| paths::folder_of(&file.path).to_owned());
        let (outputs, mixed): (Vec<_>, Vec<_>) = folders.partition(|folder| manifest::marks_output_directory(folder));
        let manifests: Vec<_> = mixed.iter().filter_map(|folder| Manifest::read(folder, folder).ok()).collect();
        let is_generated = |path: &Path| {
            run.journal.source_of(path).is_some()
                || manifests.iter().chain([own]).any(|manifest| manifest.has_output(path))
                || outputs
                    .iter()
                    .any(|folder| path.starts_with(folder) && !run.paths.iter().any(|given| given.starts_with(folder)))
        };
        self.files.retain(|file| !is_manifest(&file.path) && !is_generated(&file.path));
    }

    pub fn get(&self, path: &Path) -> Option<&File> {
        self.files
            .binary_search_by(|file| file.path.as_os_str().cmp(path.as_os_str()))
            .ok()
            .map(|index| &self.files[index])
    }

    fn add_named(&mut self, run: &Run, path: &Path) {
        match fs::metadata(path) {
            _ if run.request.stdin.is_some() => {}
            Ok(metadata) if metadata.is_file() => {}
            Ok(_) => return self.errors.push(Problem::new(path, "it is not a regular file")),
            Err(error) => return self.errors.push(Problem::new(path, format!("cannot read it: {error}"))),
        }
        let is_excluded = run.settings.force_exclude == Some(true) && run.is_excluded(path);
        let kind = match classify(run, path, is_excluded) {
            Kind::Other if !is_excluded && !is_ours(path) && run.torch.is_none() && is_named_source(path) => {
                Kind::Source(Language::Fragment)
            }
            kind => kind,
        };
        let real = paths::real(path);
        let path = if real.starts_with(&run.root) && run.request.stdin.is_none() { real } else { path.to_owned() };
        self.files.push(File { path, kind });
    }

    fn walk(&mut self, run: &Run, top: &Path) {
        // What is excluded is still copied to an output directory, and can still hold a name in place.
        let needs_excluded = run.output.is_some() || run.settings.rename == Some(true);
        let (root, excludes) = (run.root.clone(), run.excludes.clone());
        let output = run.settings.output_directory.as_deref().map(paths::real);
        let tree = run.torch.clone().filter(|_| run.output.is_none());
        let is_wanted = move |entry: &DirEntry| {
            let folder = entry.path();
            let is_skipped = || {
                output.as_deref() == Some(folder)
                    || tree.as_ref().is_some_and(|tree| !tree.may_hold_sources(folder))
                    || !needs_excluded && excludes.matches(&root, folder)
                    || entry.file_name() == "CMakeFiles"
            };
            let is_version_control = VERSION_CONTROL.iter().any(|name| entry.file_name() == *name);
            !(is_version_control || entry.file_type().is_some_and(|kind| kind.is_dir()) && is_skipped())
        };
        let mut builder = WalkBuilder::new(top);
        builder.standard_filters(run.torch.is_none()).hidden(false).require_git(false).ignore(false).git_global(false);
        for entry in builder.filter_entry(is_wanted).build() {
            match entry {
                Ok(entry) => self.add_walked(run, entry),
                Err(ignore::Error::WithPath { path, err }) => {
                    self.errors.push(Problem::new(&path, format!("cannot read it: {err}")))
                }
                Err(error) => self.errors.push(Problem::new(top, format!("cannot read all of it: {error}"))),
            }
        }
    }

    fn add_walked(&mut self, run: &Run, entry: DirEntry) {
        let (is_link, is_file) = (entry.path_is_symlink(), entry.file_type().is_some_and(|kind| kind.is_file()));
        let path = entry.into_path();
        let kind = classify(run, &path, run.is_excluded(&path));
        if is_link {
            self.has_symlinks = true;
            let target = dunce::canonicalize(&path);
            if let Err(error) = &target {
                let cause =
                    if error.kind() == ErrorKind::NotFound { "it leads nowhere".to_owned() } else { error.to_string() };
                self.warnings.push(Problem::new(&path, format!("this symlink is not followed: {cause}")));
            }
            // A generated tree needs its own translation of a source that lives elsewhere.
            let is_foreign = target.is_ok_and(|target| target.is_file() && !target.starts_with(&run.root));
            self.files.push(File { path, kind: if is_foreign && run.output.is_some() { kind } else { Kind::Symlink } });
        } else if is_file && !atomic::is_transient(&path) && !super::backup::is_backup(&path) {
            self.files.push(File { path, kind });
        }
    }
}

fn is_ours(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name == compat::FILE_NAME)
}

/// A file given by name is taken as code whatever its suffix, unless that is plainly something else's.
fn is_named_source(path: &Path) -> bool {
    const OTHERS: &[&str] =
        &["md", "txt", "rst", "py", "sh", "json", "toml", "yaml", "yml", "cmake", "mk", "bzl", "bazel", "o", "a", "so"];
    path.extension().is_some_and(|suffix| !OTHERS.iter().any(|other| suffix.eq_ignore_ascii_case(other)))
}

fn classify(run: &Run, path: &Path, is_excluded: bool) -> Kind {
    if let Some(tree) = &run.torch {
        return if is_excluded { Kind::Other } else { tree.classify(path) };
    }
    let ports_builds = run.settings.build_files.unwrap_or(true) && !run.options.is_extension && !is_excluded;
    match run.settings.language_of(path) {
        _ if is_ours(path) => Kind::Other,
        Some(_) if run.options.is_extension && path.extension().is_some_and(|suffix| suffix == "hip") => Kind::Other,
        Some(language) if is_excluded => Kind::Excluded(language),
        Some(language) => Kind::Source(language),
        None => BuildFile::of(path).filter(|_| ports_builds).map_or(Kind::Other, Kind::Build),
    }
}
