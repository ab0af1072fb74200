//! What the commands that run a compiler need besides their flags.

use super::lines::{Kind, Line};
use super::variables::{HOST_FLAG_SIGNS, Variables};
use crate::buildfiles::editor::Editor;
use crate::diagnostic::Concern;

pub struct Recipes<'a> {
    lines: &'a [Line<'a>],
    commands: Vec<&'a [&'a str]>,
    variables: &'a Variables<'a>,
}

impl<'a> Recipes<'a> {
    pub fn new(lines: &'a [Line<'a>], variables: &'a Variables<'a>) -> Self {
        let recipes = lines.iter().filter(|line| line.kind == Kind::Recipe);
        let commands = recipes.flat_map(|line| &line.commands).map(Vec::as_slice).collect();
        Self {
            lines,
            commands,
            variables,
        }
    }

    /// Each command that runs a host's compiler, from the word that does.
    fn for_host(&self) -> impl Iterator<Item = &'a [&'a str]> {
        let commands = self.commands.iter();
        let bare = commands.map(|it| &it[usize::from(it[0].ends_with("ccache"))..]);
        bare.filter(|it| it.first().is_some_and(|word| self.variables.is_host_compiler(word)))
    }

    /// Reports a host compiler's rule if some source needs the HIP compiler.
    pub fn report_host_rule(&self, editor: &mut Editor) {
        let is_for_c = |word: &str| ["cc", "clang", "$(CC)", "${CC}"].iter().any(|it| word.ends_with(it));
        let command = self.for_host().find(|it| it.contains(&"-c") && !is_for_c(it[0]));
        let source = || {
            editor
                .tree
                .hip_sources()
                .into_iter()
                .find(|path| !path.starts_with("../"))
        };
        if let Some((command, source)) = command.and_then(|it| Some((it, source()?))) {
            let message = format!("{source} has a header of ROCm's that only hipcc takes; don't compile it with this");
            editor.report(Concern::BuildSetting, command[0], message);
        }
    }

    /// A link by g++ of code that clang has compiled with OpenMP.
    pub fn openmp_link(&self) -> Option<&[&str]> {
        let has_openmp = |words: &[&str]| words.iter().any(|word| word.contains("-fopenmp"));
        let is_in_variable = |line: &Line| matches!(line.kind, Kind::Assignment(name) if line.text.contains("-fopenmp") && self.variables.is_for_nvcc(name));
        let is_needed = self.lines.iter().any(is_in_variable)
            || self
                .commands
                .iter()
                .any(|it| self.variables.runs_compiler(it) && has_openmp(it));
        let is_link =
            |command: &&[&str]| command.contains(&"-o") && !command.iter().any(|it| matches!(*it, "-c" | "-M" | "-MM"));
        self.for_host().find(is_link).filter(|_| is_needed)
    }

    pub fn report_openmp_link(&self, editor: &mut Editor) {
        if let Some(command) = self.openmp_link().filter(|_| !editor.text.contains("-lomp")) {
            let message = "clang's OpenMP code needs LLVM's runtime, and after GNU's its thread numbers are wrong; put `-lomp` first in this link";
            editor.report(Concern::BuildSetting, command[0], message.to_owned());
        }
    }

    /// Gives a host compiler what HIP's headers need: beside the flag that showed it the toolkit's, or else after its name.
    pub fn add_host_flags(&self, editor: &mut Editor) {
        let variables = self.variables;
        let has_flags = |line: &Line| HOST_FLAG_SIGNS.iter().any(|sign| line.text.contains(sign));
        if self.lines.iter().any(has_flags) {
            return;
        }
        for line in self.lines {
            let commands = line.calls().filter(|it| variables.may_reach_host(line, it.head));
            for (flag, folder) in commands.flat_map(|it| variables.header_flags(it.words)) {
                // ROCm may lie in /usr, which must keep its place in the order of search.
                if flag.starts_with("-isystem") {
                    editor.replace(&flag[.."-isystem".len()], "-I");
                }
                editor.insert(editor.place(folder).end, " $(ROCM_FLAGS)");
            }
        }
        let is_needed = variables.has_nvcc && !variables.has_header_flag && editor.tree.has_host_users();
        for command in self.for_host().filter(|_| is_needed) {
            editor.insert(editor.place(command[0]).end, " $(ROCM_FLAGS)");
        }
    }
}
