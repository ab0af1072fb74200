//! Finds a run's files: those that are given, and the rest of their project, which is only read.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::ignores::{self, Ignores};
use super::walk::Walk;
use crate::buildfiles::BuildFile;
use crate::names::Header;
use crate::project::changes::Problem;
use crate::project::kind::Kind;
use crate::project::paths;
use crate::project::records::manifest::{self, Manifest};
use crate::project::run::keeping::is_generated_folder;
use crate::project::run::state::Run;
use crate::stand_in::{self, Standing};

#[derive(Debug)]
pub struct File {
    pub path: PathBuf,
    pub kind: Kind,
    /// Whether it was given, by its name or its folder. No other file is written.
    pub is_given: bool,
}

#[derive(Default)]
pub struct Found {
    /// Sorted by path.
    pub files: Vec<File>,
    pub has_symlinks: bool,
    /// The generated folders of ports that keep CUDA.
    pub stand_ins: Vec<PathBuf>,
    /// The folders that are the tops of repositories.
    pub repositories: Vec<PathBuf>,
    /// These two are a [`Walk`]'s, under the folders given.
    pub passed_over: Vec<PathBuf>,
    pub empty_folders: Vec<PathBuf>,
    /// The sources and build files under the folders given that only an ignore file speaks against.
    pub hidden: Vec<PathBuf>,
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
    pub notes: Vec<Problem>,
}

impl Found {
    pub fn new(run: &Run, manifest: &Manifest) -> Self {
        let mut found = Self::default();
        for path in &run.paths {
            if run.request.stdin.is_none() && path.is_dir() {
                found.add_folder(run, path);
            } else {
                found.add_named(run, path);
            }
        }
        if let Some(top) = run.top.as_ref().filter(|top| !run.is_under_given(top)) {
            found.add_surroundings(run, top);
        }
        found.drop_generated(run, manifest);
        found.drop_output_directory(run);
        found.drop_stand_ins(run);
        // Of a file that was found twice, the one that was given by name comes first, and stays.
        let rank = |file: &File| (!file.is_given, !matches!(file.kind, Kind::Source(_)));
        found
            .files
            .sort_by(|a, b| (a.path.as_os_str(), rank(a)).cmp(&(b.path.as_os_str(), rank(b))));
        found
            .files
            .dedup_by(|later, first| later.path.as_os_str() == first.path.as_os_str());
        found.hidden.sort();
        found.hidden.dedup();
        let mut hidden = std::mem::take(&mut found.hidden);
        hidden.retain(|path| Kind::of(run, path).is_ported() && found.get(path).is_none());
        if let Some(first) = hidden.first() {
            let others = if hidden.len() > 1 {
                format!(" and {} more", hidden.len() - 1)
            } else {
                String::new()
            };
            let message = format!(
                ".gitignore hides it{others}, and git can't say what is tracked here; a file given by name is taken"
            );
            found.notes.push(Problem::new(first, message));
        }
        Self { hidden, ..found }
    }

    pub fn get(&self, path: &Path) -> Option<&File> {
        self.position(path).map(|index| &self.files[index])
    }

    fn position(&self, path: &Path) -> Option<usize> {
        self.files
            .binary_search_by(|file| file.path.as_os_str().cmp(path.as_os_str()))
            .ok()
    }

    pub fn given(&self) -> impl Iterator<Item = &File> {
        self.files.iter().filter(|file| file.is_given)
    }

    /// The sources, build files and folders under those given that an ignore file or `exclude` kept from the run.
    pub fn left_out(&self, run: &Run) -> Vec<PathBuf> {
        let is_source = |path: &Path| run.settings.language_of(path).is_some() || BuildFile::of(path).is_some();
        let excluded = self
            .given()
            .filter(|file| !file.kind.is_ported() && is_source(&file.path) && run.is_excluded(&file.path));
        let passed_over = self.passed_over.iter().filter(|path| path.is_dir() || is_source(path));
        let is_inside_another = |path: &&PathBuf| self.stand_ins.iter().any(|folder| path.starts_with(folder));
        let all = excluded
            .map(|file| &file.path)
            .chain(passed_over)
            .filter(|path| !is_inside_another(path));
        BTreeSet::from_iter(all.cloned()).into_iter().collect()
    }

    /// For a file whose name promised a source, and whose bytes are none.
    pub fn disregard(&mut self, path: &Path) {
        if let Some(index) = self.position(path) {
            self.files[index].kind = Kind::Other;
        }
    }

    fn add_named(&mut self, run: &Run, path: &Path) {
        match fs::metadata(path) {
            _ if run.request.stdin.is_some() => {}
            Ok(metadata) if metadata.is_file() => {}
            Ok(_) => return self.errors.push(Problem::new(path, "it is not a regular file")),
            Err(error) => return self.errors.push(Problem::new(path, format!("cannot read it: {error}"))),
        }
        let kind = Kind::of_named(run, path);
        let real = paths::real(path);
        let path = if real.starts_with(run.project()) && run.request.stdin.is_none() {
            real
        } else {
            path.to_owned()
        };
        self.files.push(File {
            path,
            kind,
            is_given: true,
        });
    }

    fn add_folder(&mut self, run: &Run, folder: &Path) {
        let walk = walk(run, folder, |_| false);
        for path in walk.symlinks {
            let kind = self.follow(run, &path);
            self.has_symlinks = true;
            self.files.push(File {
                path,
                kind,
                is_given: true,
            });
        }
        self.files.extend(walk.files.into_iter().map(|path| File {
            kind: Kind::of(run, &path),
            path,
            is_given: true,
        }));
        self.repositories.extend(walk.repositories);
        self.passed_over.extend(walk.passed_over);
        self.empty_folders.extend(walk.empty_folders);
        self.hidden.extend(walk.hidden);
        self.errors.extend(walk.errors);
    }

    fn add_surroundings(&mut self, run: &Run, top: &Path) {
        let walk = walk(run, top, |folder| run.is_under_given(folder));
        self.has_symlinks |= !walk.symlinks.is_empty();
        self.repositories.extend(walk.repositories);
        self.files.extend(walk.symlinks.into_iter().map(|path| File {
            path,
            kind: Kind::Symlink,
            is_given: false,
        }));
        self.files.extend(walk.files.into_iter().map(|path| File {
            kind: Kind::of(run, &path),
            path,
            is_given: false,
        }));
    }

    /// What a symlink in a walk counts as.
    fn follow(&mut self, run: &Run, link: &Path) -> Kind {
        let kind = Kind::of(run, link);
        let cause = match dunce::canonicalize(link) {
            // A generated tree needs its own translation of a source that lives elsewhere.
            Ok(target) if target.is_file() && !target.starts_with(&run.root) && run.output.is_some() => return kind,
            Ok(target) if run.is_under_given(&target) || run.output.is_some() => return Kind::Symlink,
            Ok(target) if kind.is_ported() || target.is_dir() && !run.is_excluded(link) => {
                "it leads out of the paths given; give it by name to port what it leads to".to_owned()
            }
            Ok(_) => return Kind::Symlink,
            Err(error) if error.kind() == ErrorKind::NotFound => "it leads nowhere".to_owned(),
            Err(error) => error.to_string(),
        };
        self.warnings
            .push(Problem::new(link, format!("this symlink is not followed: {cause}")));
        Kind::Symlink
    }

    /// What an earlier run generated is never input, unless something in its output directory is asked for.
    fn drop_generated(&mut self, run: &Run, own: &Manifest) {
        let is_manifest = |path: &Path| path.file_name().is_some_and(|name| name == manifest::FILE_NAME);
        let is_asked_for = |folder: &Path| {
            run.paths.iter().any(|given| given.starts_with(folder)) && manifest::marks_output_directory(folder)
        };
        let seen = self.files.iter().map(|file| &file.path).chain(&self.hidden);
        let folders = seen.filter(|path| is_manifest(path)).map(|path| paths::folder_of(path));
        let manifests: Vec<_> = folders
            .filter(|folder| !is_asked_for(folder))
            .filter_map(|folder| Manifest::read(folder, folder).ok())
            .collect();
        let is_input = |path: &Path| {
            !is_manifest(path)
                && run.journal.source_of(path).is_none()
                && !manifests.iter().chain([own]).any(|manifest| manifest.has_output(path))
        };
        self.files.retain(|file| is_input(&file.path));
        self.hidden.retain(|path| is_input(path));
    }

    /// No `hip_compat/` is input. A hook's aliases serve the commit, so nor is what git doesn't track.
    fn drop_stand_ins(&mut self, run: &Run) {
        let signs = self
            .files
            .iter()
            .map(|file| &file.path)
            .filter(|path| path.ends_with(stand_in::SIGN));
        let found = signs
            .filter_map(|sign| sign.ancestors().nth(2))
            .filter(|folder| is_generated_folder(folder));
        let own = run.keeping.iter().map(|keeping| keeping.folder.as_path());
        self.stand_ins = found.chain(own).map(Path::to_owned).collect();
        let tracked = (run.request.is_hook && run.keeping.is_some())
            .then(|| ignores::tracked(&run.root))
            .flatten();
        let is_input = |path: &Path| {
            !self
                .stand_ins
                .iter()
                .any(|folder| is_part_of_stand_in(run, folder, path))
                && tracked.as_ref().is_none_or(|all| all.contains(path))
        };
        self.files.retain(|file| is_input(&file.path));
        self.hidden.retain(|path| is_input(path));
    }

    /// Nothing in the output directory is input, so the user's own sources there go unported.
    fn drop_output_directory(&mut self, run: &Run) {
        let Some(output) = run.settings.output_directory.as_deref().map(paths::real) else {
            return;
        };
        if run.root.starts_with(&output) || run.paths.iter().any(|given| given.starts_with(&output)) {
            return;
        }
        let inside: Vec<_> = self
            .files
            .extract_if(.., |file| file.path.starts_with(&output))
            .collect();
        let own = inside
            .iter()
            .filter(|file| file.is_given && matches!(file.kind, Kind::Source(_)));
        if let Some(first) = own.clone().map(|file| &file.path).min() {
            let others = match own.count() - 1 {
                0 => String::new(),
                more => format!(", nor are {more} more there"),
            };
            let message = format!("it is in the output directory, so it is not ported{others}");
            self.warnings.push(Problem::new(first, message));
        }
        self.hidden.retain(|path| !path.starts_with(&output));
        self.warnings
            .retain(|warning| !warning.path.starts_with(&output) || !warning.path.is_symlink());
    }
}

/// The setting may name a folder that has sources too. A header of the user's in the place of a generated one is none.
fn is_part_of_stand_in(run: &Run, folder: &Path, path: &Path) -> bool {
    let is_header = path
        .strip_prefix(folder.join("include"))
        .ok()
        .and_then(Path::to_str)
        .and_then(Header::find)
        .is_some();
    let is_generated = || fs::read(path).is_ok_and(|bytes| stand_in::standing(&bytes) != Standing::Users);
    path.starts_with(folder) && (is_header || !Kind::of(run, path).is_ported() || is_generated())
}

/// What CMake writes there must not make `hip_compat/` stale.
fn is_build_folder(folder: &Path) -> bool {
    folder.join("CMakeCache.txt").exists() && !folder.join("CMakeLists.txt").exists()
}

fn walk(run: &Run, top: &Path, is_done: impl Fn(&Path) -> bool) -> Walk {
    // What is excluded is still copied to an output directory, and can still hold a name in place.
    let needs_excluded = run.output.is_some() || run.settings.rename == Some(true);
    let tree = run.torch.as_ref().filter(|_| run.output.is_none());
    let skips = |folder: &Path| {
        is_done(folder)
            || folder.ends_with("CMakeFiles")
            || run.keeping.is_some() && is_build_folder(folder)
            || tree.is_some_and(|tree| !tree.may_hold_sources(folder))
            || !needs_excluded && run.is_excluded(folder)
    };
    Walk::new(
        top,
        (!run.options.policy.has_fixed_files).then(|| Ignores::at(top, &run.root)),
        skips,
    )
}
