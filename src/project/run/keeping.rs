//! The folders of a port that keeps CUDA: its root, and the generated one.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::state::{Keeping, Request};
use super::top;
use crate::buildfiles::{self, BuildFile, Switch};
use crate::project::paths;
use crate::source::Source;
use crate::stand_in::{self, DEFAULT_FOLDER, SIGN, Standing};

impl Keeping {
    pub fn new(request: &Request, root: &Path, given: Vec<PathBuf>) -> Result<Self> {
        let folder = paths::real(
            &root.join(
                request
                    .settings
                    .compat_directory
                    .as_deref()
                    .unwrap_or(Path::new(DEFAULT_FOLDER)),
            ),
        );
        let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-.+/".contains(byte);
        let way = paths::slashed(&paths::relative(&folder, root));
        ensure!(
            folder.starts_with(root) && folder != root && way.iter().all(is_plain),
            "{} can't be the generated folder: it must be in {}, and only letters, digits and `_-.+` may lead there",
            folder.display(),
            root.display()
        );
        // What a hook's commit adds may need an edit in another file.
        let given = if request.is_hook { vec![root.to_owned()] } else { given };
        Ok(Self { folder, given })
    }

    pub fn is_given(&self, path: &Path) -> bool {
        self.given.iter().any(|given| path.starts_with(given))
    }
}

pub fn is_generated_folder(folder: &Path) -> bool {
    fs::read(folder.join(SIGN)).is_ok_and(|bytes| stand_in::standing(&bytes) != Standing::Users)
}

/// The nearest folder at or above another that has a generated one, within its repository.
pub fn ported_above(start: &Path) -> Option<&Path> {
    let repository = paths::git_root(start);
    let mut above = start
        .ancestors()
        .take_while(|folder| repository.is_none_or(|top| folder.starts_with(top)));
    above.find(|folder| is_generated_folder(&folder.join(DEFAULT_FOLDER)))
}

/// The project's root, where no setting names it. `usual` is the root of any other run.
pub fn root(request: &Request, usual: &Path, given: &[PathBuf]) -> PathBuf {
    let common = paths::folder_holding(given).unwrap_or_else(|| usual.to_owned());
    if request.settings.project_directory.is_some() || request.has_settings_file || request.is_hook {
        return usual.to_owned();
    }
    let names_files = given.iter().any(|path| !path.is_dir());
    let working = || top::is_built(usual).then_some(usual);
    let repository = || paths::git_root(&common).filter(|_| names_files);
    ported_above(&common)
        .or_else(|| top::top_of_build(&common))
        .or_else(working)
        .or_else(repository)
        .unwrap_or(&common)
        .to_owned()
}

/// The lines by which a build file includes a generated file. That file may be gone, but is not the project's own.
pub fn switch_in(path: &Path, kind: BuildFile, source: &Source) -> Option<Switch> {
    let is_ours = |switch: &Switch| {
        let module = fs::read(paths::folder_of(path).join(&switch.module)).ok();
        module.is_none_or(|bytes| stand_in::standing(&bytes) != Standing::Users)
    };
    buildfiles::find_switches(kind, source).into_iter().find(is_ours)
}

/// A tree that keeps CUDA shows that by its generated folder, unless the settings ask for another kind of port.
pub fn notice_kept_tree(request: &mut Request) {
    let here = paths::folder_holding(&request.paths).unwrap_or(request.home.clone());
    let settings = &mut request.settings;
    let is_open = settings.keep_cuda.is_none() && !settings.asks_for_other_port();
    if is_open && request.stdin.is_none() && ported_above(&here).is_some() {
        settings.keep_cuda = Some(true);
    }
}
