//! Ports a build file from nvcc to HIP. Nothing here touches the file system.

use std::path::Path;

use anyhow::Result;

use crate::names::Pairs;
use crate::names::torch::{Files, Generation};
use crate::source::Source;
use crate::translate::{Draft, OptOuts};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuildFile {
    CMake,
    Make,
    Bazel,
}

impl BuildFile {
    pub fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?.to_ascii_lowercase();
        let (stem, suffix) = name.split_once('.').map_or((&*name, ""), |(stem, _)| (stem, name.rsplit('.').next().unwrap_or("")));
        match (stem, suffix) {
            ("cmakelists", "txt") | (_, "cmake") => Some(Self::CMake),
            (_, "md" | "txt" | "am" | "in" | "py" | "sh" | "orig" | "bak") => None,
            ("makefile" | "gnumakefile", _) | ("make", "inc" | "config" | "def") | (_, "mk" | "mak" | "make") => Some(Self::Make),
            ("build", "bazel") => Some(Self::Bazel),
            _ => (path.file_name()? == "BUILD").then_some(Self::Bazel),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Mode<'a> {
    Port,
    /// One of PyTorch's own lists of sources, in which CUDA's words become HIP's.
    Torch(&'a Pairs, Files),
    /// A third-party file in PyTorch's tree, in which only the hcc compiler's names change.
    HccNames(Generation),
}

/// What a build file needs to know of the tree around it.
pub trait Tree {
    fn renames(&self) -> bool;
    fn renames_folders(&self) -> bool;
    /// How a file or folder that exists is spelled after the run.
    fn new_path(&self, spelled: &str) -> Option<String>;
    /// Whether some folder of this name is renamed.
    fn has_moved_folder(&self, name: &str) -> bool;
    /// Whether there is a `.cu` file in or below the build file's folder.
    fn has_cuda_sources(&self) -> bool;
    /// Whether CMake wrote the file.
    fn is_generated(&self) -> bool;
}

pub fn port(_kind: BuildFile, _source: &Source, _mode: Mode, _tree: &dyn Tree) -> Result<(Draft, OptOuts)> {
    Ok(Default::default())
}
