//! Ports a build file from nvcc to HIP. Nothing here touches the file system.

mod bazel;
mod cmake;
mod command_line;
mod editor;
mod flags;
mod foreign;
mod make;
mod mentions;
mod others;
mod setup_py;
mod switch;
mod toolkit;
mod usage;
mod uses;

use std::path::Path;

use anyhow::Result;

pub use cmake::Names;
pub use cmake::module::needs_module;
pub use command_line::{as_whole_command, port_flags};
pub use foreign::{is_foreign, report_foreign};
pub use make::dialect::is_for_another_tool;
pub use make::{Roles, included_names, roles};
pub use mentions::{Access, Mention, Part, Place, Start, Verdict};
pub use others::{Other, report_others};
pub use setup_py::report_setup;
pub use switch::{Switch, add_switch, advise, find_switches, has_word, report_own_switch};
pub use usage::{Position, Usage};

use crate::diagnostic::Concern;
use crate::engine::{Draft, OptOuts};
use crate::names::Pairs;
use crate::names::torch::{Files, Generation};
use crate::semantic::BuildFlags;
use crate::source::Source;
use editor::Editor;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BuildFile {
    CMake,
    Make,
    Bazel,
}

impl BuildFile {
    pub fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
        let (stem, suffix) = name
            .split_once('.')
            .map_or((&*name, ""), |(stem, _)| (stem, name.rsplit('.').next().unwrap_or("")));
        match (stem, suffix) {
            ("hipifyts" | "hipcompat", "cmake") | ("hipcompat", "mk") => None,
            _ if name.ends_with(".cmake.in") => Some(Self::CMake),
            ("cmakelists", "txt") | (_, "cmake") => Some(Self::CMake),
            (_, "md" | "txt" | "am" | "in" | "py" | "sh" | "orig" | "bak" | "bkp" | "backup") => None,
            ("makefile", _) if make::dialect::OTHER_LANGUAGES.contains(&suffix) => None,
            ("makefile" | "gnumakefile", _) | ("make", "inc" | "config" | "def") | (_, "mk" | "mak" | "make") => {
                Some(Self::Make)
            }
            ("build", "bazel") => Some(Self::Bazel),
            _ => (path.file_name()? == "BUILD").then_some(Self::Bazel),
        }
    }

    /// The generated file that a one-way port includes.
    pub fn module(self) -> &'static str {
        if self == Self::Make {
            make::MODULE
        } else {
            cmake::module::MODULE
        }
    }

    pub fn has_module(self, text: &[u8]) -> bool {
        match self {
            Self::CMake => cmake::module::has_module(text),
            Self::Make => make::has_module(text),
            Self::Bazel => false,
        }
    }

    /// Parses the edited text again.
    fn verify(self, editor: &Editor) -> Result<()> {
        match self {
            Self::CMake => editor.verify(cmake::count_faults),
            Self::Make => editor.verify(make::count_faults),
            Self::Bazel => Ok(()),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Mode<'a> {
    Port,
    /// Part of a build that supports HIP already. Only paths and the hcc compiler's names change.
    Keep,
    /// One of PyTorch's own lists of sources, in which CUDA's words become HIP's.
    Torch(&'a Pairs, Files),
    /// A third-party file in PyTorch's tree, in which only the hcc compiler's names change.
    HccNames(Generation),
}

/// What a build file needs to know of the tree around it.
pub trait Tree {
    /// Whether the run gives files their HIP names.
    fn renames(&self) -> bool {
        false
    }
    /// Whether any path may need another spelling after the run.
    fn changes_paths(&self) -> bool {
        false
    }
    /// Whether some file or folder of the project has this name, or the object file of a source does.
    fn has_name(&self, name: &[u8]) -> bool;
    fn judge(&self, _: &Mention) -> Verdict {
        Verdict::default()
    }
    /// Whether the build that the file is part of has CUDA code.
    fn has_cuda(&self) -> bool {
        false
    }
    /// Whether that code uses Thrust, CUB or libcu++.
    fn needs_cxx17(&self) -> bool {
        false
    }
    /// Whether some of that build's host sources include the toolkit's headers.
    fn has_host_users(&self) -> bool {
        false
    }
    /// That build's host sources that only the HIP compiler takes, from the file's folder.
    fn hip_sources(&self) -> Vec<String> {
        Vec::new()
    }
    /// The way from the file's folder to the module.
    fn way_to_module(&self) -> String {
        String::new()
    }
    fn reading(&self) -> Reading {
        Reading::InPlace
    }
    /// What the CMake files of that build do with CUDA's names.
    fn names(&self) -> Names {
        Names::default()
    }
    /// Whether a CMake file above this one includes the module, or will.
    fn has_module_above(&self) -> bool {
        false
    }
    /// What the Makefiles that share variables with this one keep in them.
    fn shared_variables(&self) -> Roles {
        Roles::default()
    }
}

/// From where a build reads a file.
pub enum Reading {
    InPlace,
    /// Through a symlink in another folder.
    ByLink,
    /// It lies below the top and nothing includes it, so it may be a template.
    AsCopy,
}

/// A tree of which only the names are known, and in which nothing moves.
struct Unchanged<'a>(&'a dyn Fn(&[u8]) -> bool);

impl Tree for Unchanged<'_> {
    fn has_name(&self, name: &[u8]) -> bool {
        self.0(name)
    }
}

/// The names of the files that a build tool starts from.
pub const TOPS: [&str; 4] = ["CMakeLists.txt", "Makefile", "makefile", "GNUmakefile"];

pub fn is_top(path: &Path) -> bool {
    TOPS.iter().any(|name| path.ends_with(name))
}

/// Whether a file is the top of a build that can choose between CUDA and HIP.
/// The lines of `switch` don't count.
pub fn supports_both(kind: BuildFile, source: &Source, switch: Option<&Switch>) -> bool {
    let text = text_without(source, switch);
    let lower = text.to_ascii_lowercase();
    (lower.contains("hip") || lower.contains("rocm"))
        && match kind {
            BuildFile::CMake => cmake::supports_both(&text),
            BuildFile::Make => make::supports_both(&text),
            BuildFile::Bazel => true,
        }
}

fn text_without(source: &Source, switch: Option<&Switch>) -> String {
    let mut text = editor::plain_text(source);
    if let Some(lines) = switch.and_then(|it| it.lines.clone()) {
        let blanks = text[lines.clone()].replace(|c: char| !c.is_ascii_whitespace(), " ");
        text.replace_range(lines, &blanks);
    }
    text
}

/// Notes the flags of a build file that sources depend on, in either vendor's spelling.
pub fn note_flags(source: &Source, flags: &mut BuildFlags) {
    for word in editor::runs(&editor::plain_text(source), editor::is_path_char) {
        flags.has_thread_streams |= word == "per-thread" || word.ends_with("_API_PER_THREAD_DEFAULT_STREAM");
        flags.is_linked_separately |= word.ends_with("CUDA_SEPARABLE_COMPILATION")
            || matches!(
                word,
                "-dc" | "--device-c" | "-rdc" | "--relocatable-device-code" | "-fgpu-rdc"
            );
    }
}

/// Whether CMake wrote it, as it does a Makefile in a build folder.
pub fn is_generated(source: &Source) -> bool {
    source.text().starts_with(b"# CMAKE generated file")
}

/// The words of a build file that may be paths.
pub fn read_mentions(kind: BuildFile, source: &Source, has_name: &dyn Fn(&[u8]) -> bool) -> Result<Vec<Mention>> {
    let (text, tree) = (editor::plain_text(source), Unchanged(has_name));
    let mut editor = Editor::new(source, &text, &tree);
    match kind {
        BuildFile::CMake => cmake::mentions(&mut editor),
        BuildFile::Make => Ok(make::mentions(&mut editor)),
        BuildFile::Bazel => Ok(bazel::mentions(&mut editor)),
    }
}

pub struct Ported {
    pub draft: Draft,
    pub opt_outs: OptOuts,
    /// Whether some of nvcc's flags are left for `hipcc-compat` to translate.
    pub has_nvcc_flags: bool,
}

/// `switch` is the one that `--keep-cuda` gave the file. It goes, since it builds only CUDA sources.
pub fn port(kind: BuildFile, source: &Source, switch: Option<&Switch>, mode: Mode, tree: &dyn Tree) -> Result<Ported> {
    let removed = switch.filter(|it| matches!(mode, Mode::Port) && it.lines.is_some());
    let text = text_without(source, removed);
    editor::check_encoding(source, &text)?;
    let mut editor = Editor::new(source, &text, tree);
    if let Some(lines) = removed.and_then(|it| it.lines.clone()) {
        let blank_line = ["\n", "\r\n"]
            .iter()
            .find(|it| kind == BuildFile::Make && text[lines.end..].starts_with(**it));
        editor.replace_range(lines.start..lines.end + blank_line.map_or(0, |it| it.len()), "");
    } else if let Some(place) = switch.and_then(|it| text.matches(&*it.module).next()) {
        let message = "this switch builds CUDA sources, and the build has other tests of it, so it is not ported; \
                       remove the switch and those tests, and port it again";
        editor.report(Concern::BuildFile, place, message.to_owned());
    }
    let mut has_nvcc_flags = false;
    match kind {
        BuildFile::CMake => has_nvcc_flags = cmake::port(&mut editor, mode)?,
        BuildFile::Make => make::port(&mut editor, mode),
        BuildFile::Bazel => bazel::port(&mut editor, mode),
    }
    kind.verify(&editor)?;
    let (draft, opt_outs) = editor.finish();
    Ok(Ported {
        draft,
        opt_outs,
        has_nvcc_flags,
    })
}

/// Whether a name is a project's switch for AMD builds, such as `USE_ROCM` or `GGML_HIP`.
fn is_hip_switch(name: &str) -> bool {
    let is_ours =
        name.starts_with("CMAKE_") || name.ends_with("_FOUND") || name.ends_with("_PATH") || name.starts_with("__");
    !is_ours
        && name.contains('_')
        && name.split('_').any(|word| matches!(word, "HIP" | "ROCM"))
        && !name.starts_with("HIP_")
        || name == "HIP_ENABLED"
}

#[test]
fn an_edit_that_breaks_a_files_syntax_is_refused() {
    let cases = [
        (BuildFile::CMake, "set(a \"-DB=\\\"c\\\"\")\n", "c\\\""),
        (BuildFile::CMake, "set(a $<1:b>)\n", "b>"),
        (BuildFile::Make, "A = $(strip b)\n", "b)"),
        (BuildFile::Make, "ifdef A\nendif\n", "endif"),
    ];
    for (kind, text, piece) in cases {
        let source = Source::decode(text.into(), None).unwrap();
        let mut editor = Editor::alone(&source, text);
        editor.insert(0, "\n");
        assert!(kind.verify(&editor).is_ok());
        editor.replace(text.matches(piece).next().unwrap(), "");
        assert!(kind.verify(&editor).is_err(), "{text}");
    }
}
