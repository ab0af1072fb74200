//! The folders of a port that keeps CUDA: its root, and the generated one.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::state::{Keeping, Request};
use super::top;
use crate::project::paths;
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
fn ported_above(start: &Path) -> Option<&Path> {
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

/// Refuses to end the NVIDIA build of a tree that was made for both, unless that is asked for.
pub fn check_one_way(request: &Request, given: &[PathBuf]) -> Result<()> {
    let is_unasked = request.settings.keep_cuda.is_none() && !request.only_findings && request.stdin.is_none();
    let common = paths::folder_holding(given).filter(|_| is_unasked);
    if let Some(root) = common.as_deref().and_then(ported_above) {
        bail!(
            "{} builds for both vendors, and a one-way port would end that; pass --keep-cuda or set `keep-cuda = true` \
             in hipify.toml, or pass --no-keep-cuda to port it one way",
            root.display()
        );
    }
    Ok(())
}
