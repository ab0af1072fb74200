//! Makefiles: the compiler, its flags, libraries and the toolkit's paths.
//!
//! The GPU is chosen at build time, with `make GPU_ARCH=gfx90a`.

mod lines;
mod paths;
pub mod switch;
mod variables;

use super::flags::{self, NewFlags};
use super::sheet::{Sheet, is_name_char, is_path_char, runs};
use super::{Mention, Mode, is_hip_switch, mentions};
use crate::diagnostic::Concern;
use lines::{Kind, Line};
use variables::{Variables, compiler_name, references};

const ROCM_PATH: &str = "ROCM_PATH ?= $(or $(patsubst %/bin/hipcc,%,$(shell command -v hipcc)),/opt/rocm)";
const NVIDIA_TOOLS: &[&str] = &[
    "nvidia-smi",
    "nvprof",
    "cuobjdump",
    "nvdisasm",
    "ptxas",
    "nvlink",
    "compute-sanitizer",
    "cuda-memcheck",
    "ncu",
    "nsys",
];

pub fn supports_both(text: &str) -> bool {
    let (lines, _) = lines::read(text);
    let has = |compiler: &str| {
        lines
            .iter()
            .flat_map(Line::words)
            .any(|word| compiler_name(word) == Some(compiler))
    };
    let tests_switch = |line: &Line| line.kind == Kind::Condition && runs(line.text, is_name_char).any(is_hip_switch);
    has("hipcc") && has("nvcc") || lines.iter().any(tests_switch)
}

pub fn mentions(sheet: &mut Sheet) -> Vec<Mention> {
    let (lines, comments) = lines::read(sheet.text);
    sheet.read_comments(&comments);
    paths::mentions(sheet, &lines)
}

pub fn port(sheet: &mut Sheet, mode: Mode) {
    let (lines, comments) = lines::read(sheet.text);
    sheet.read_comments(&comments);
    if matches!(mode, Mode::Port) {
        let names_platform = lines.iter().any(|line| line.text.contains("__HIP_PLATFORM_AMD__"));
        Porter {
            variables: Variables::new(&lines),
            lines: &lines,
            names_platform,
            needs_rocm_path: false,
            is_separate: false,
        }
        .run(sheet);
    }
    if sheet.text.contains("hcc") || sheet.text.contains("HCC") {
        let words = lines.iter().flat_map(Line::words);
        words.for_each(|word| sheet.update_hcc_names(word));
    }
    if sheet.tree.changes_paths() {
        mentions::follow(sheet, &paths::mentions(sheet, &lines));
    }
}

fn report_tool(sheet: &mut Sheet, command: &[&str]) {
    let program = command.first().map(|first| first.trim_start_matches('@'));
    if let Some(tool) = program.filter(|tool| NVIDIA_TOOLS.contains(tool)) {
        let message = format!("`{tool}` is NVIDIA's, and is absent or of no use on AMD machines");
        sheet.report(Concern::BuildSetting, tool, message);
    }
}

struct Porter<'a> {
    variables: Variables<'a>,
    lines: &'a [Line<'a>],
    names_platform: bool,
    needs_rocm_path: bool,
    /// Whether some file is compiled for separate linking of device code.
    is_separate: bool,
}

impl Porter<'_> {
    fn run(mut self, sheet: &mut Sheet) {
        for line in self.lines {
            for command in &line.commands {
                self.port_flags(sheet, line, command);
                command.iter().for_each(|word| self.port_paths(sheet, line, word));
                report_tool(sheet, command);
            }
        }
        if self.is_separate {
            self.link_separately(sheet);
        }
        let defines_path = self.lines.iter().any(|line| line.kind == Kind::Assignment("ROCM_PATH"));
        if let Some(first) = self.lines.first().filter(|_| self.needs_rocm_path && !defines_path) {
            sheet.add_before(sheet.place(first.text).start, ROCM_PATH);
        }
    }

    fn port_flags(&mut self, sheet: &mut Sheet, line: &Line, command: &[&str]) {
        let (is_for_nvcc, is_for_another) = match line.kind {
            Kind::Assignment(name) => (
                self.variables.is_for_nvcc(name),
                self.variables.is_only_for_others(name),
            ),
            Kind::Recipe => (
                self.variables.runs_compiler(command),
                !self.variables.runs_compiler(command) && !command[0].contains('$'),
            ),
            Kind::Condition => return,
            Kind::Other => (false, false),
        };
        let mut has_architecture = false;
        for (range, new) in flags::translate(sheet, command, is_for_nvcc) {
            let place = sheet.place(command[range.start]).start..sheet.place(command[range.end - 1]).end;
            let words = match new {
                _ if is_for_another
                    && (!command[range.start].starts_with("-l") || command[range.start] == "-lineinfo") =>
                {
                    continue;
                }
                NewFlags::Architecture(_) if std::mem::replace(&mut has_architecture, true) => Vec::new(),
                NewFlags::Architecture(value) => {
                    vec![format!(
                        "$(addprefix --offload-arch=,$({}))",
                        self.architecture_variable(sheet, &value)
                    )]
                }
                NewFlags::Words(words) => words
                    .into_iter()
                    .filter(|word| word != "-c" || !command.contains(&"-c"))
                    .collect(),
            };
            self.is_separate |= words.iter().any(|word| word == "-fgpu-rdc");
            if words.is_empty() {
                sheet.remove_range(place);
            } else {
                sheet.revise(place, &words.join(" "));
            }
        }
    }

    /// `-arch=$(ARCH)` keeps its variable, which then defaults to `GPU_ARCH`, if nothing else reads it.
    fn architecture_variable<'v>(&self, sheet: &mut Sheet, value: &'v str) -> &'v str {
        let Some((whole, name)) = references(value).next().filter(|(whole, _)| *whole == value) else {
            return "GPU_ARCH";
        };
        let is_read_elsewhere = self
            .variables
            .readers(name)
            .iter()
            .any(|&word| word != whole && !word.starts_with("-arch="));
        let values = self.variables.values(name);
        if is_read_elsewhere
            || values.is_empty()
            || !values
                .iter()
                .all(|value| value.starts_with("sm_") || *value == "native")
        {
            return "GPU_ARCH";
        }
        for value in values {
            sheet.replace(value, if name == "GPU_ARCH" { "" } else { "$(GPU_ARCH)" });
        }
        name
    }

    fn port_paths(&mut self, sheet: &mut Sheet, line: &Line, word: &str) {
        let literals = runs(word, is_path_char)
            .filter_map(|run| flags::toolkit_folder(run.trim_start_matches("-I").trim_start_matches("-L")));
        let variables = references(word)
            .filter(|(_, name)| self.variables.is_toolkit(name))
            .map(|(whole, _)| whole);
        for folder in literals.chain(variables).collect::<Vec<_>>() {
            let (start, end) = (sheet.place(folder).end, sheet.place(word).end);
            let rest = &sheet.text[start..end];
            let is_rocm_too = folder.starts_with('/') && rest.len() < 2
                || ["/bin", "/include", "/lib"].iter().any(|part| rest.starts_with(part));
            if is_rocm_too && sheet.replace(folder, "$(ROCM_PATH)") {
                self.needs_rocm_path = true;
                flags::port_library_folder(sheet, rest);
                if let Some(name) = runs(rest, is_name_char).nth(1).filter(|&name| name == "nvcc") {
                    sheet.replace(name, "hipcc");
                }
                // A host compiler must be told the platform before it reads HIP's headers.
                if rest.trim_end_matches(['/', '"']) == "/include"
                    && (word.starts_with("-I") || sheet.text[..sheet.place(word).start].trim_end().ends_with("-I"))
                {
                    sheet.insert(end, " -D__HIP_PLATFORM_AMD__");
                } else if rest.trim_end_matches('/') == "/include"
                    && !self.names_platform
                    && let Kind::Assignment(name) = line.kind
                {
                    self.define_platform_at_uses(sheet, name);
                }
            }
        }
        if let Some(name) = compiler_name(word).filter(|&name| name == "nvcc") {
            sheet.replace(name, "hipcc");
        }
    }

    /// For `CUDA_INC = $(CUDA_HOME)/include`, the definition goes after each `-I$(CUDA_INC)`.
    fn define_platform_at_uses(&self, sheet: &mut Sheet, variable: &str) {
        for word in self
            .variables
            .readers(variable)
            .iter()
            .filter(|word| word.starts_with("-I"))
        {
            sheet.insert(sheet.place(word).end, " -D__HIP_PLATFORM_AMD__");
        }
    }

    /// nvcc finds relocatable device code in objects by itself. hipcc has to be told.
    fn link_separately(&self, sheet: &mut Sheet) {
        let commands = self
            .lines
            .iter()
            .filter(|line| line.kind == Kind::Recipe)
            .flat_map(|line| &line.commands);
        let links = |command: &&Vec<&str>| {
            !command.iter().any(|word| {
                matches!(*word, "-c" | "-dc" | "--device-c" | "-dlink" | "-M" | "-MM") || word.contains("rdc")
            })
        };
        for command in commands
            .filter(|command| self.variables.runs_compiler(command))
            .filter(links)
        {
            let compiler = command[usize::from(!self.variables.runs_compiler(&command[..1]))];
            sheet.insert(sheet.place(compiler).end, " -fgpu-rdc");
        }
    }
}
