//! Variables, imported targets and keywords that have a HIP name, and what each needs set up first.

use rustc_hash::FxHashSet;

use super::blocks::{self, Step};
use super::commands::Command;
use super::known_packages;
use super::own_names::Names;
use crate::buildfiles::editor::{Editor, is_name_char, is_path_char, runs};
use crate::buildfiles::toolkit;
use crate::diagnostic::Concern;
use crate::names::build::Linked;
use crate::names::{CmakeName, Header, Port, presented_version};

pub fn port(editor: &mut Editor, commands: &[Command], own: &Names) {
    let libraries = commands.iter().filter(|command| command.name == "add_library");
    let own_targets = libraries.map(|command| command.word(0)).collect();
    let mut porter = Porter {
        own,
        has_set: commands.iter().filter_map(Command::variable).collect(),
        own_targets,
        set_up: vec![Vec::new()],
        linked: Vec::new(),
        needs: Vec::new(),
        tests_version: false,
    };
    for command in commands.iter().filter(|command| !command.is_removed.get()) {
        let step = blocks::step(command);
        if matches!(step, Some(Step::Turns | Step::Closes)) && porter.set_up.len() > 1 {
            porter.set_up.pop();
        }
        if matches!(command.name.as_str(), "find_package" | "find_dependency") {
            let package = if command.word(0).starts_with("CUDA") {
                "hip"
            } else {
                command.word(0)
            };
            porter.note(find(package, true));
        }
        porter.linked.clear();
        let mut previous = "";
        for argument in command.code() {
            porter.argument(editor, command, argument.text, previous);
            previous = argument.text;
        }
        for line in std::mem::take(&mut porter.needs) {
            if !porter.set_up.concat().contains(&line) && command.name != "elseif" {
                editor.add_before(command.range.start, &line);
                porter.note(line);
            }
        }
        porter
            .set_up
            .extend(matches!(step, Some(Step::Opens | Step::Turns)).then(Vec::new));
    }
}

fn find(package: &str, is_required: bool) -> String {
    format!(
        "find_package({package} {})",
        if is_required { "REQUIRED" } else { "QUIET" }
    )
}

struct Porter<'a> {
    own: &'a Names,
    /// The variables that this file sets, among them CMake's own.
    has_set: FxHashSet<&'a str>,
    own_targets: FxHashSet<&'a str>,
    /// The lines that hold here, for each block that is open.
    set_up: Vec<Vec<String>>,
    /// The targets that the current command has so far.
    linked: Vec<&'static str>,
    /// The lines that the current command needs before it.
    needs: Vec<String>,
    /// Whether a condition has asked for the toolkit's version.
    tests_version: bool,
}

impl Porter<'_> {
    fn note(&mut self, line: String) {
        self.set_up
            .last_mut()
            .into_iter()
            .for_each(|lines| lines.push(line.clone()));
    }

    fn need(&mut self, line: String) {
        if !self.needs.contains(&line) {
            self.needs.push(line);
        }
    }

    fn argument(&mut self, editor: &mut Editor, command: &Command, text: &str, previous: &str) {
        let links = command.name.ends_with("link_libraries") && !std::ptr::eq(text, command.word(0))
            || command.name == "link_libraries";
        let library = text.trim_start_matches("-l");
        if text == "CUDA" && matches!(previous, "LANGUAGE" | "LINKER_LANGUAGE") {
            editor.replace(text, "HIP");
        } else if text == "NVIDIA"
            && command
                .arguments
                .iter()
                .any(|argument| argument.text.contains("CMAKE_CUDA_COMPILER_ID"))
        {
            editor.replace(text, "Clang");
        } else if links && !self.own_targets.contains(library) && self.link(editor, command, text, library) {
            return;
        } else if is_listed_library(command, text) && !self.own_targets.contains(text) {
            if let Some(Linked::Ported { library, .. }) = toolkit::linked(editor, text) {
                editor.replace(text, library.unwrap_or("amdhip64"));
            }
        } else if let Some(Linked::Ported { library: Some(new), .. }) =
            Linked::find(text).filter(|_| command.name == "find_library" && !std::ptr::eq(text, command.word(0)))
        {
            editor.replace(text, new);
        } else if let Some(Port::Becomes(hip) | Port::Supplied(hip, _)) = Header::find(text).map(|it| it.port)
            && command.name == "find_path"
            && !editor.tree.has_name(text.as_bytes())
        {
            editor.replace(text, hip);
        }
        for folder in runs(text, is_path_char)
            .filter_map(|run| toolkit::folder(run.trim_start_matches("-I").trim_start_matches("-L")))
        {
            self.toolkit_folder(editor, folder);
        }
        runs(text, is_path_char).for_each(|path| toolkit::port_library_file(editor, path));
        if editor.tree.needs_cxx17() && previous.ends_with("CUDA_STANDARD") && matches!(text, "98" | "03" | "11" | "14")
        {
            editor.replace(text, "17");
        }
        for name in runs(text, is_name_char) {
            self.name(editor, command, name);
        }
    }

    /// Replaces a piece with the target for one of NVIDIA's libraries, and says whether it is one.
    fn link(&mut self, editor: &mut Editor, command: &Command, piece: &str, library: &str) -> bool {
        let found = toolkit::linked(editor, library);
        let Some(Linked::Ported {
            target,
            package,
            library,
        }) = found
        else {
            return found.is_some();
        };
        let is_whole = command
            .arguments
            .iter()
            .any(|argument| std::ptr::eq(argument.whole, piece));
        if is_whole && self.linked.contains(&target) {
            editor.remove_range(editor.place(piece));
        } else if is_probe(command) {
            // A probe is a project of its own, which has no targets of ROCm's.
            editor.replace(
                piece,
                &format!("${{hip_LIB_INSTALL_DIR}}/lib{}.so", library.unwrap_or("amdhip64")),
            );
        } else if editor.replace(piece, target) {
            self.linked.push(target);
            package
                .into_iter()
                .for_each(|package| self.need(find(package, command.name != "if" || package == "hip")));
        }
        true
    }

    fn toolkit_folder(&mut self, editor: &mut Editor, folder: &str) {
        if toolkit::port_folder(editor, folder, ["${HIP_PACKAGE_PREFIX_DIR}", "${hip_LIB_INSTALL_DIR}"]) {
            self.need(find("hip", true));
        }
    }

    fn name(&mut self, editor: &mut Editor, command: &Command, name: &str) {
        let (text, place) = (editor.text, editor.place(name));
        let (before, after) = (&text[..place.start], &text[place.end..]);
        let reference = (before.ends_with("${") && after.starts_with('}')).then(|| &text[place.start - 2..=place.end]);
        let library = name
            .strip_prefix("CUDA_")
            .and_then(|rest| rest.strip_suffix("LIBRARIES").or(rest.strip_suffix("LIBRARY")));
        let listed = CmakeName::find(name);
        let new = match name {
            _ if after.starts_with("::") && (name == "CUDA" || known_packages::library_of(name).is_some()) => {
                let member = &after[2..after.len() - after[2..].trim_start_matches(is_name_char).len()];
                let (target, library) = (
                    &text[place.start..editor.place(member).end],
                    known_packages::library_of(name).unwrap_or(member),
                );
                if !self.own_targets.contains(target) && !self.link(editor, command, target, library) {
                    editor.report(
                        Concern::BuildFile,
                        name,
                        format!("ROCm has no target like `CUDA::{library}`"),
                    );
                }
                return;
            }
            "CUDA" if is_in_language_test(before) => "HIP".to_owned(),
            "NVIDIA" if before.ends_with("CUDA,") || before.ends_with("CUDA_COMPILER_ID:") => "Clang".to_owned(),
            _ if let (Some(CmakeName::Folder), Some(reference)) = (listed, reference) => {
                return self.toolkit_folder(editor, reference);
            }
            _ if presented_version(name).is_some() => return self.version(editor, command, name),
            _ if self.own.is_own(name) && is_variable(command, name, reference) => return,
            _ if let Some(CmakeName::Renamed(hip)) = listed => hip.to_owned(),
            _ if let Some(CmakeName::Headers(hip)) = listed => {
                self.need(find("hip", true));
                if is_probe(command) {
                    define_platform(editor, command);
                }
                hip.to_owned()
            }
            _ if library.is_some() => {
                let library = library
                    .map(|library| library.trim_end_matches('_'))
                    .filter(|library| !library.is_empty());
                let known = library
                    .and_then(Linked::find)
                    .map(|_| ())
                    .or(library.is_none().then_some(()));
                match (reference.filter(|_| known.is_some()), library) {
                    (Some(reference), Some(library)) => {
                        self.link(editor, command, reference, library);
                    }
                    (Some(reference), None) => {
                        self.link(editor, command, reference, "cudart");
                    }
                    (None, _) => {}
                }
                return;
            }
            _ if listed == Some(CmakeName::OfLanguage) => name.replacen("CUDA", "HIP", 1),
            "cuda_std_03" | "cuda_std_11" | "cuda_std_14" if editor.tree.needs_cxx17() => "hip_std_17".to_owned(),
            _ if name.starts_with("cuda_std_") => name.replacen("cuda", "hip", 1),
            _ => name.replacen(
                "CUDA_NVCC_FLAGS",
                "HIP_CLANG_FLAGS",
                usize::from(name.starts_with("CUDA_NVCC_FLAGS")),
            ),
        };
        editor.replace(name, &new);
    }

    /// ROCm's version would fail every test of CUDA's, so tests see the newest toolkit, as the sources' guards do.
    fn version(&mut self, editor: &mut Editor, command: &Command, name: &str) {
        if matches!(command.name.as_str(), "if" | "elseif") && !std::mem::replace(&mut self.tests_version, true) {
            let message =
                format!("in an AMD build, `{name}` is 12.9 for this test and for the later ones in this file");
            editor.report(Concern::BuildSetting, name, message);
        }
        if let Some(value) = presented_version(name).filter(|_| !self.own.is_own(name) && !self.has_set.contains(name))
        {
            self.need(format!("set({name} {value})"));
        }
    }
}

/// Whether a name stands for a variable here, and not for the property that has the same name.
fn is_variable(command: &Command, name: &str, reference: Option<&str>) -> bool {
    let is_property = name.starts_with("CUDA_") && CmakeName::find(name) == Some(CmakeName::OfLanguage);
    reference.is_some() || !is_property || !command.name.contains("_propert")
}

fn is_probe(command: &Command) -> bool {
    matches!(command.name.as_str(), "try_compile" | "try_run")
}

fn define_platform(editor: &mut Editor, probe: &Command) {
    match probe.position("COMPILE_DEFINITIONS") {
        Some(keyword) => editor.insert(
            editor.place(probe.arguments[keyword].whole).end,
            " -D__HIP_PLATFORM_AMD__",
        ),
        None => editor.insert(probe.range.end - 1, " COMPILE_DEFINITIONS -D__HIP_PLATFORM_AMD__"),
    }
}

/// Whether a word is a library's name on its way into a variable for libraries.
fn is_listed_library(command: &Command, word: &str) -> bool {
    let variable = command.word(usize::from(command.name == "list"));
    let is_for_libraries = matches!(command.name.as_str(), "set" | "list") && variable.to_uppercase().contains("LIB");
    let is_name = toolkit::is_library_name(word) || matches!(word, "cuda" | "nccl" | "nvml" | "cudnn");
    is_for_libraries && is_name && !std::ptr::eq(word, variable)
}

/// `$<COMPILE_LANGUAGE:CXX,CUDA>` and its kin.
fn is_in_language_test(before: &str) -> bool {
    let head = before.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == ',');
    ["_LANGUAGE:", "_LANG_AND_ID:"].iter().any(|test| head.ends_with(test))
}
