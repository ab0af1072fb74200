//! What the builds of a project that keeps CUDA use of the toolkit, and what of that `hip_compat/` can't serve.

use std::collections::{BTreeMap, BTreeSet};

use super::editor::{Editor, is_name_char, runs};
use super::flags::{self, Audience, Quoting};
use crate::names::build::Linked;
use crate::names::{Header, Name, Port};

/// What a project's builds use of the toolkit.
#[derive(Debug, Default)]
pub struct Usage {
    pub has_cmake: bool,
    pub has_make: bool,
    pub has_meson: bool,
    /// A Makefile's recipe does.
    pub runs_cmake: bool,
    /// A Makefile has the host's compiler link what nvcc compiled with OpenMP.
    pub links_openmp: bool,
    /// A Makefile, or a CMake file, may enter a folder that it doesn't name.
    pub makes_every_folder: bool,
    pub adds_every_folder: bool,
    /// The toolkit's folders besides `lib` in which a build looks for a library's file.
    pub library_folders: BTreeSet<&'static str>,
    /// The toolkit's names in the programs by which a build tests for features.
    pub probed: BTreeSet<&'static str>,
    /// NVIDIA's libraries that a linker may be asked for by name.
    pub libraries: BTreeSet<&'static str>,
    /// The toolkit's headers that a build looks for, each with ROCm's.
    pub headers: BTreeMap<String, String>,
    /// The Make variables that hold the toolkit's folder.
    pub toolkit_variables: BTreeSet<String>,
}

/// Where a build file stands in its project.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    /// The way from its folder to the generated one.
    pub way: &'a str,
    /// The generated file that it includes already.
    pub old_module: Option<&'a str>,
    /// A person may start a build from it.
    pub is_entry: bool,
    /// Whether there is CUDA code in or below its folder.
    pub has_cuda: bool,
}

impl Usage {
    pub fn add(&mut self, other: Self) {
        self.has_cmake |= other.has_cmake;
        self.has_make |= other.has_make;
        self.has_meson |= other.has_meson;
        self.runs_cmake |= other.runs_cmake;
        self.links_openmp |= other.links_openmp;
        self.makes_every_folder |= other.makes_every_folder;
        self.adds_every_folder |= other.adds_every_folder;
        self.library_folders.extend(other.library_folders);
        self.probed.extend(other.probed);
        self.libraries.extend(other.libraries);
        self.headers.extend(other.headers);
        self.toolkit_variables.extend(other.toolkit_variables);
    }

    /// Notes the headers and names that a test of the toolkit asks for.
    pub(super) fn add_probe(&mut self, code: &str) {
        let names = runs(code, is_name_char)
            .filter_map(Name::find)
            .filter(|name| !name.is_kept());
        self.probed
            .extend(names.map(|name| name.cuda).filter(|name| name.starts_with("cu")));
        for name in runs(code, |it| is_name_char(it) || it == '.').filter(|name| name.ends_with(".h")) {
            if let Some(Port::Becomes(hip)) = Header::find(name).map(|header| header.port) {
                self.headers.insert(name.to_owned(), hip.to_owned());
            }
        }
    }

    /// A library's name may get its `-l` from a variable, so any word counts.
    pub(super) fn add_libraries(&mut self, code: &str) {
        for word in runs(code, is_name_char) {
            let names = [
                Some(word).filter(|&it| it != "cuda"),
                word.strip_prefix('l'),
                word.strip_prefix("lib"),
            ];
            let named = Linked::all().iter().filter(|(name, _)| names.contains(&Some(name)));
            self.libraries.extend(named.map(|(name, _)| name));
        }
    }
}

/// Reports the flags and libraries in some words that the generated nvcc can't serve.
pub(super) fn report_missing(editor: &mut Editor, words: &[&str], is_for_nvcc: bool) {
    let audience = if is_for_nvcc { Audience::Nvcc } else { Audience::Unknown };
    flags::translate(editor, words, audience, Quoting::BuildFile);
}
