//! Which of the variables that look like CMake's own for CUDA are the project's, because some file of the build sets them.

use std::collections::BTreeSet;
use std::path::Path;

use super::commands::{self, Command};
use super::known_packages;
use crate::buildfiles::editor::{self, is_name_char, runs};
use crate::names::presented_version;
use crate::source::Source;

/// A project sets these for FindCUDA to read. Without FindCUDA they are variables like any other.
const SETTINGS: &[&str] = &[
    "CUDA_HOST_COMPILER",
    "CUDA_NVCC_FLAGS",
    "CUDA_PROPAGATE_HOST_FLAGS",
    "CUDA_SEPARABLE_COMPILATION",
];

const CMAKES_OWN: &[&str] = &["FindCUDA", "FindCUDA.cmake", "FindCUDAToolkit.cmake"];

#[derive(Clone, Default)]
pub struct Names {
    set: BTreeSet<String>,
    /// Those that a replaced package's own search would have set, such as `NCCL_FOUND`.
    pub(super) of_packages: BTreeSet<String>,
    uses_find_cuda: bool,
}

impl Names {
    /// What one file tells the others. A copy of one of CMake's own modules is not run after the port.
    pub fn read(path: &Path, source: &Source) -> Self {
        let text = editor::plain_text(source);
        let is_copy = path
            .iter()
            .rev()
            .take(2)
            .any(|it| CMAKES_OWN.iter().any(|name| it == *name));
        let has_names = ["CUDA", "HIP_", "_FOUND", "NCCL", "DNN", "cudnn"]
            .iter()
            .any(|it| text.contains(it));
        let Some((mut commands, _)) = (has_names && !is_copy).then(|| commands::read(&text).ok()).flatten() else {
            return Self::default();
        };
        // The port itself writes these, in each file that needs them.
        commands.retain(|it| it.name != "set" || presented_version(it.word(0)) != Some(it.word(1)));
        Self::of(&commands)
    }

    pub(super) fn of(commands: &[Command]) -> Self {
        let words = commands
            .iter()
            .flat_map(Command::code)
            .flat_map(|it| runs(it.text, is_name_char));
        let is_sign = |it: &Command| {
            let finds =
                it.name == "find_package" && it.word(0) == "CUDA" || it.name == "include" && it.word(0) == "FindCUDA";
            // The second is what a port leaves of it.
            finds || it.name.starts_with("cuda_add_") || it.variable() == Some("HIP_PROPAGATE_HOST_FLAGS")
        };
        let set = commands
            .iter()
            .filter_map(Command::variable)
            .filter(|it| it.starts_with("CUDA"));
        Self {
            set: set.map(str::to_owned).collect(),
            of_packages: words
                .filter(|it| known_packages::is_result(it))
                .map(str::to_owned)
                .collect(),
            uses_find_cuda: commands.iter().any(is_sign),
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.set.extend(other.set.iter().cloned());
        self.of_packages.extend(other.of_packages.iter().cloned());
        self.uses_find_cuda |= other.uses_find_cuda;
    }

    pub(super) fn is_own(&self, name: &str) -> bool {
        match SETTINGS.iter().any(|start| name.starts_with(start)) {
            true => !self.uses_find_cuda,
            false => self.set.contains(name),
        }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &str> {
        self.set.iter().map(String::as_str)
    }
}
