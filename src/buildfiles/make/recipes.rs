//! What the commands that run a compiler need besides their flags.

use super::lines::{self, Kind, Line};
use super::variables::Variables;
use crate::buildfiles::sheet::Sheet;
use crate::diagnostic::Concern;

const ARCHITECTURES: &str = "$(addprefix --offload-arch=,$(GPU_ARCH))";
const HOST_FLAGS: &str = "ROCM_FLAGS = -D__HIP_PLATFORM_AMD__ -I$(ROCM_PATH)/include -L$(ROCM_PATH)/lib";
/// The symbols are weak, since a later link with `-fgpu-rdc` makes them again.
const GPU_CODE: &str = "\
# hipcc's device link makes an archive. This leaves its last member, the GPU code, as nvcc's -dlink does.
only_gpu_code = ar p $1 $$(ar t $1 | tail -n 1) >$1.tmp && objcopy --weaken $1.tmp $1 && rm $1.tmp";

pub struct Recipes<'a> {
    lines: &'a [Line<'a>],
    commands: Vec<&'a [&'a str]>,
    variables: &'a Variables<'a>,
}

/// The `-dlink` and the output of a command that links GPU code alone.
pub fn device_link<'w>(command: &[&'w str], variables: &Variables) -> Option<(&'w str, &'w str)> {
    let flag = command
        .iter()
        .find(|word| matches!(**word, "-dlink" | "--device-link"))?;
    let output = command
        .iter()
        .skip_while(|word| !matches!(**word, "-o" | "--output-file"))
        .nth(1)?;
    let makes_more = command
        .iter()
        .any(|word| matches!(*word, "-shared" | "--shared" | "-lib" | "--lib"));
    (variables.runs_compiler(command) && !makes_more).then_some((flag, output))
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

    /// Each command that runs the GPU's compiler, after the word that does. A device link gets its flags by itself.
    fn for_gpu(&self) -> impl Iterator<Item = (&'a str, &'a [&'a str])> {
        let compiler = |&command: &&'a [&'a str]| {
            let count = (1..=command.len().min(2)).find(|&count| self.variables.runs_compiler(&command[..count]))?;
            device_link(command, self.variables)
                .is_none()
                .then_some((command[count - 1], command))
        };
        self.commands.iter().filter_map(compiler)
    }

    /// Each command that runs a host's compiler, from the word that does.
    fn for_host(&self) -> impl Iterator<Item = &'a [&'a str]> {
        let commands = self.commands.iter();
        let bare = commands.map(|it| &it[usize::from(it[0].ends_with("ccache"))..]);
        bare.filter(|it| it.first().is_some_and(|word| self.variables.is_host_compiler(word)))
    }

    /// Gives each command its choice of GPU, where the old one may not have been reached.
    pub fn choose_gpu(&self, sheet: &mut Sheet) {
        for (compiler, _) in self.for_gpu() {
            sheet.insert(sheet.place(compiler).end, &format!(" {ARCHITECTURES}"));
        }
    }

    /// nvcc finds relocatable device code in objects by itself. hipcc has to be told.
    pub fn link_separately(&self, sheet: &mut Sheet) {
        let is_no_link = |word: &&str| {
            matches!(*word, "-c" | "-dc" | "--device-c" | "-dlink" | "-M" | "-MM") || word.contains("rdc")
        };
        for (compiler, _) in self.for_gpu().filter(|(_, command)| !command.iter().any(is_no_link)) {
            sheet.insert(sheet.place(compiler).end, " -fgpu-rdc");
        }
    }

    /// Reports a host compiler's rule if some source needs the HIP compiler.
    pub fn report_host_rule(&self, sheet: &mut Sheet) {
        let is_for_c = |word: &str| ["cc", "clang", "$(CC)", "${CC}"].iter().any(|it| word.ends_with(it));
        let command = self.for_host().find(|it| it.contains(&"-c") && !is_for_c(it[0]));
        let source = || {
            sheet
                .tree
                .hip_sources()
                .into_iter()
                .find(|path| !path.starts_with("../"))
        };
        if let Some((command, source)) = command.and_then(|it| Some((it, source()?))) {
            let message = format!("{source} has a header of ROCm's that only hipcc takes; don't compile it with this");
            sheet.report(Concern::BuildSetting, command[0], message);
        }
    }

    /// Reports a link by g++ of code that clang has compiled with OpenMP.
    pub fn report_openmp_link(&self, sheet: &mut Sheet) {
        let has_openmp = |words: &[&str]| words.iter().any(|word| word.contains("-fopenmp"));
        let is_in_variable = |line: &Line| matches!(line.kind, Kind::Assignment(name) if line.text.contains("-fopenmp") && self.variables.is_for_nvcc(name));
        let is_needed = self.lines.iter().any(is_in_variable) || self.for_gpu().any(|(_, command)| has_openmp(command));
        let is_link =
            |command: &&[&str]| command.contains(&"-o") && !command.iter().any(|it| matches!(*it, "-c" | "-M" | "-MM"));
        if let Some(command) = self
            .for_host()
            .find(is_link)
            .filter(|_| is_needed && !sheet.text.contains("-lomp"))
        {
            let message = "clang's OpenMP code needs LLVM's runtime, and after GNU's its thread numbers are wrong; put `-lomp` first in this link";
            sheet.report(Concern::BuildSetting, command[0], message.to_owned());
        }
    }

    /// Shows a host compiler the way to ROCm, if no flag showed it the toolkit. Gives the definition that this needs.
    pub fn add_host_flags(&self, sheet: &mut Sheet) -> Option<&'static str> {
        let is_needed = self.variables.has_nvcc && !self.variables.has_header_flag && sheet.tree.has_host_users();
        let compilers: Vec<_> = self
            .for_host()
            .filter(|_| is_needed)
            .map(|command| command[0])
            .collect();
        for compiler in &compilers {
            sheet.insert(sheet.place(compiler).end, " $(ROCM_FLAGS)");
        }
        (!compilers.is_empty()).then_some(HOST_FLAGS)
    }

    /// Makes `-dlink` give an object for any linker, as nvcc's does. Gives the definition that this needs.
    pub fn port_device_links(&self, sheet: &mut Sheet) -> Option<&'static str> {
        let mut definition = None;
        for line in self.lines.iter().filter(|line| line.kind == Kind::Recipe) {
            for (flag, output) in line.commands.iter().filter_map(|it| device_link(it, self.variables)) {
                let rest = &sheet.text[sheet.place(flag).start..sheet.place(line.text).end];
                let end = sheet.place(lines::last_word(rest).unwrap_or(flag)).end;
                if sheet.replace(flag, &format!("{ARCHITECTURES} -fgpu-rdc --hip-link --emit-static-lib")) {
                    sheet.insert(end, &format!(" && $(call only_gpu_code,{output})"));
                    definition = Some(GPU_CODE);
                }
            }
        }
        definition
    }
}
