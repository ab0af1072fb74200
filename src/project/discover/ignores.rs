//! What ignore files hide from a walk. They never hide a file that git tracks, nor count above its repository.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::rc::Rc;

use bstr::ByteSlice;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::project::paths;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Taken,
    /// An ignore file names it, and git says that it is not part of the project.
    Untracked,
    /// An ignore file names it, and git can't be asked, or tracks nothing where the walk began.
    Hidden,
}

struct Repository {
    root: PathBuf,
    /// None if git can't say. It is asked only once something is ignored.
    tracked: OnceCell<Option<BTreeSet<PathBuf>>>,
}

/// The rules in force in one folder.
#[derive(Clone, Default)]
pub struct Ignores {
    /// The nearest comes last.
    rules: Vec<Rc<Gitignore>>,
    repository: Option<Rc<Repository>>,
    /// The folder that the walk began in, or the repository that it has entered since.
    start: Option<Rc<Path>>,
    is_in_ignored_folder: bool,
}

impl Ignores {
    /// For a folder that a walk starts from. Outside git, the ignore files count up to the project's folder.
    pub fn at(folder: &Path, project: &Path) -> Self {
        let top = paths::git_root(folder).unwrap_or(if folder.starts_with(project) { project } else { folder });
        let mut ignores = Self::default();
        let way: Vec<_> = folder.ancestors().take_while(|above| above.starts_with(top)).collect();
        for step in way.into_iter().rev() {
            // A folder that is asked for is wanted, whatever hides it.
            if ignores.matches(step, true) {
                ignores.rules.clear();
            }
            ignores = ignores.inside(step, |name| step.join(name).exists());
        }
        Self {
            start: Some(folder.into()),
            ..ignores
        }
    }

    /// For a folder in this one. `has` says whether it holds an entry of some name.
    pub fn inside(&self, folder: &Path, has: impl Fn(&str) -> bool) -> Self {
        let mut inner = Self {
            is_in_ignored_folder: self.matches(folder, true),
            ..self.clone()
        };
        if has(".git") {
            let repository = Repository {
                root: folder.to_owned(),
                tracked: OnceCell::new(),
            };
            inner = Self {
                repository: Some(repository.into()),
                start: Some(folder.into()),
                ..Self::default()
            };
            // A linked worktree or a submodule keeps that list elsewhere.
            let elsewhere = folder
                .join(".git")
                .is_file()
                .then(|| git(folder, &["rev-parse", "--git-path", "info/exclude"]))
                .flatten();
            inner.read(
                folder,
                &paths::from_bytes(elsewhere.as_deref().map_or(b".git/info/exclude", <[u8]>::trim_ascii)),
            );
        }
        if has(".gitignore") {
            inner.read(folder, Path::new(".gitignore"));
        }
        inner
    }

    /// As for git, a line that is no valid pattern matches nothing.
    fn read(&mut self, folder: &Path, name: &Path) {
        let mut builder = GitignoreBuilder::new(folder);
        builder.add(folder.join(name));
        self.rules
            .extend(builder.build().ok().filter(|rules| !rules.is_empty()).map(Rc::new));
    }

    fn matches(&self, path: &Path, is_folder: bool) -> bool {
        let mut verdicts = self.rules.iter().rev().map(|rules| rules.matched(path, is_folder));
        self.is_in_ignored_folder
            || verdicts
                .find(|verdict| !verdict.is_none())
                .is_some_and(|found| found.is_ignore())
    }

    pub fn standing(&self, path: &Path, is_folder: bool) -> Standing {
        if !self.matches(path, is_folder) {
            return Standing::Taken;
        }
        let Some(tracked) = self.repository.as_ref().and_then(|repository| repository.tracked()) else {
            return Standing::Hidden;
        };
        let has_tracked = |path: &Path| {
            tracked
                .range(path.to_owned()..)
                .next()
                .is_some_and(|next| next.starts_with(path))
        };
        match has_tracked(path) {
            true => Standing::Taken,
            false if self.start.as_deref().is_some_and(has_tracked) => Standing::Untracked,
            false => Standing::Hidden,
        }
    }
}

impl Repository {
    fn tracked(&self) -> Option<&BTreeSet<PathBuf>> {
        self.tracked.get_or_init(|| tracked(&self.root)).as_ref()
    }
}

/// The files that git tracks in a folder, if it can say.
pub fn tracked(folder: &Path) -> Option<BTreeSet<PathBuf>> {
    let listed = git(folder, &["ls-files", "-z", "--recurse-submodules"])?;
    let names = listed.split(|&byte| byte == 0).filter(|name| !name.is_empty());
    Some(names.map(|name| folder.join(paths::from_bytes(name))).collect())
}

/// The files outside a sparse checkout, and the submodules whose folders are empty.
pub fn not_checked_out(folder: &Path) -> Vec<PathBuf> {
    let listed = paths::git_root(folder).and_then(|_| git(folder, &["ls-files", "-z", "-t", "--stage"]));
    let absent = |entry: &[u8]| {
        let (status, name) = entry.split_once_str("\t")?;
        let path = folder.join(paths::from_bytes(name));
        let is_empty = || std::fs::read_dir(&path).is_ok_and(|mut entries| entries.next().is_none());
        let is_submodule = status.get(2..).is_some_and(|rest| rest.starts_with(b"160000"));
        (status.starts_with(b"S") && !path.exists() || is_submodule && is_empty()).then_some(path)
    };
    listed
        .unwrap_or_default()
        .split(|&byte| byte == 0)
        .filter_map(absent)
        .collect()
}

/// The commit that a folder's repository is at.
pub fn commit(folder: &Path) -> Option<String> {
    let name = git(folder, &["rev-parse", "--short=12", "HEAD"])?;
    Some(name.trim().to_str_lossy().into_owned())
}

/// What git prints, if it succeeds.
fn git(folder: &Path, arguments: &[&str]) -> Option<Vec<u8>> {
    let mut git = Command::new("git");
    // A repository's settings can name a program for git to run, and a hook's variables name its own repository.
    git.args(["-c", "core.fsmonitor=false"])
        .args(arguments)
        .current_dir(folder)
        .stdin(Stdio::null());
    for variable in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
        git.env_remove(variable);
    }
    git.output()
        .ok()
        .filter(|output| output.status.success())
        .map(|output| output.stdout)
}
