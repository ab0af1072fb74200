//! Makefiles: the compiler, its flags, libraries and the toolkit's paths.
//!
//! The GPU is chosen at build time, with `make GPU_ARCH=gfx90a`.

pub mod dialect;
mod lines;
mod paths;
mod recipes;
pub mod switch;
mod variables;

use rustc_hash::FxHashSet;

use super::flags::{self, Audience, NewFlags};
use super::sheet::{self, Sheet, is_name_char, is_path_char, runs};
use super::{Mention, Mode, is_hip_switch, mentions, toolkit};
use crate::names::build::Linked;
use crate::source::Source;
use lines::{Kind, Line};
use recipes::Recipes;
pub use variables::Roles;
use variables::{Variables, compiler_name, references};

const ROCM_PATH: &str = "ROCM_PATH ?= $(or $(patsubst %/bin/hipcc,%,$(shell command -v hipcc)),/opt/rocm)";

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

/// What a Makefile keeps in its variables, given what others do.
pub fn roles(source: &Source, shared: &Roles) -> Roles {
    Variables::new(&lines::read(&sheet::plain_text(source)).0, shared).roles()
}

/// The names of the files that a Makefile includes, and whether it exports variables.
pub fn included_names(source: &Source) -> (Vec<String>, bool) {
    let text = sheet::plain_text(source);
    let lines = || text.lines().map(|line| line.split_whitespace());
    let paths = lines().filter_map(|mut words| {
        words
            .next()
            .filter(|it| it.trim_start_matches(['-', 's']) == "include")
            .map(|_| words)
    });
    let names = paths
        .flatten()
        .filter_map(|path| path.rsplit(['/', ')', '}']).next())
        .map(str::to_owned);
    (names.collect(), lines().any(|mut words| words.next() == Some("export")))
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
        let shared = sheet.tree.shared_variables();
        Porter {
            variables: Variables::new(&lines, &shared),
            lines: &lines,
            names_platform,
            needs_rocm_path: false,
            is_separate: false,
            conditions: Vec::new(),
            chooses_gpu: None,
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

/// A word as the shell passes it on, if it is a flag whose quotes protect nothing.
fn unquoted_flag(word: &str) -> &str {
    let is_plain = |it: &&str| it.starts_with('-') && it.chars().all(|c| is_name_char(c) || "-=,.+".contains(c));
    let inner = ['"', '\'']
        .into_iter()
        .find_map(|quote| word.strip_prefix(quote)?.strip_suffix(quote));
    inner.filter(is_plain).unwrap_or(word)
}

struct Porter<'a> {
    variables: Variables<'a>,
    lines: &'a [Line<'a>],
    names_platform: bool,
    needs_rocm_path: bool,
    /// Whether some file is compiled for separate linking of device code.
    is_separate: bool,
    /// For each one around the current line, whether this is its last `else`.
    conditions: Vec<bool>,
    /// Whether every build gets to a flag for an architecture, if there is any such flag.
    chooses_gpu: Option<bool>,
}

impl Porter<'_> {
    fn run(mut self, sheet: &mut Sheet) {
        for line in self.lines {
            match line
                .text
                .split_whitespace()
                .next()
                .filter(|_| line.kind == Kind::Condition)
            {
                Some("endif") => drop(self.conditions.pop()),
                Some("else") => self
                    .conditions
                    .last_mut()
                    .into_iter()
                    .for_each(|it| *it = line.text.trim() == "else"),
                Some(_) => self.conditions.push(false),
                None => {}
            }
            for (head, command) in line.commands_with_heads() {
                let link = recipes::device_link(command, &self.variables).filter(|_| line.kind == Kind::Recipe);
                let flags = command
                    .iter()
                    .copied()
                    .filter(|&word| link.is_none_or(|(flag, _)| flag != word));
                self.port_flags(sheet, line, head, &flags.collect::<Vec<_>>());
                command.iter().for_each(|word| self.port_paths(sheet, word));
                command
                    .iter()
                    .take(1)
                    .for_each(|program| toolkit::report_tool(sheet, program));
                self.port_library_names(sheet, line, command);
                self.define_platform(sheet, command);
            }
        }
        let recipes = Recipes::new(self.lines, &self.variables);
        if self.is_separate {
            recipes.link_separately(sheet);
        }
        if self.chooses_gpu == Some(false) {
            recipes.choose_gpu(sheet);
        }
        recipes.report_host_rule(sheet);
        recipes.report_openmp_link(sheet);
        let (host_flags, device_link) = (recipes.add_host_flags(sheet), recipes.port_device_links(sheet));
        let defines_path = self.lines.iter().any(|line| line.kind == Kind::Assignment("ROCM_PATH"));
        let path = ((self.needs_rocm_path || host_flags.is_some()) && !defines_path).then_some(ROCM_PATH);
        let definitions: Vec<_> = [path, host_flags, device_link].into_iter().flatten().collect();
        if let Some(first) = self.lines.first().filter(|_| !definitions.is_empty()) {
            sheet.add_before(sheet.place(first.text).start, &definitions.join("\n"));
        }
    }

    fn port_flags(&mut self, sheet: &mut Sheet, line: &Line, head: &[&str], command: &[&str]) {
        let (is_for_nvcc, is_for_another) = match line.kind {
            Kind::Assignment(name) => (
                self.variables.is_for_nvcc(name),
                self.variables.is_only_for_others(name),
            ),
            Kind::Recipe => (
                self.variables.runs_compiler(head),
                !self.variables.runs_compiler(head) && !head[0].contains('$'),
            ),
            Kind::Condition => return,
            Kind::Other => (false, false),
        };
        let audience = match line.kind {
            _ if !is_for_nvcc => Audience::Unknown,
            _ if self.variables.is_ported() => Audience::Hipcc,
            Kind::Assignment(name) if self.variables.may_reach_others(name) => Audience::Several,
            _ => Audience::Nvcc,
        };
        let bare: Vec<_> = command.iter().map(|word| unquoted_flag(word)).collect();
        let (mut has_architecture, mut linked) = (false, FxHashSet::default());
        for (range, new) in flags::translate(sheet, &bare, audience) {
            let place = sheet.place(command[range.start]).start..sheet.place(command[range.end - 1]).end;
            let words = match new {
                _ if is_for_another
                    && (!command[range.start].starts_with("-l") || command[range.start] == "-lineinfo") =>
                {
                    continue;
                }
                NewFlags::Architecture(_) if std::mem::replace(&mut has_architecture, true) => Vec::new(),
                NewFlags::Architecture(value) => {
                    self.chooses_gpu = self.chooses_gpu.max(Some(!self.conditions.contains(&false)));
                    vec![format!(
                        "$(addprefix --offload-arch=,$({}))",
                        self.architecture_variable(sheet, &value)
                    )]
                }
                NewFlags::Words(words) => words
                    .into_iter()
                    .filter(|word| !matches!(&**word, "-c" | "-g") || !command.contains(&&**word))
                    .filter(|word| !word.starts_with("-l") || linked.insert(word.clone()))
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

    fn port_paths(&mut self, sheet: &mut Sheet, word: &str) {
        let literals = runs(word, is_path_char)
            .filter_map(|run| toolkit::folder(run.trim_start_matches("-I").trim_start_matches("-L")));
        let variables = references(word)
            .filter(|(_, name)| self.variables.is_toolkit(name))
            .map(|(whole, _)| whole);
        for folder in literals.chain(variables).collect::<Vec<_>>() {
            let (start, end) = (sheet.place(folder).end, sheet.place(word).end);
            let rest = &sheet.text[start..end];
            let is_rocm_too = folder.starts_with('/') && rest.trim_end_matches([')', '}', '"', ',']).len() < 2
                || ["/bin", "/include", "/lib"].iter().any(|part| rest.starts_with(part))
                || toolkit::computed_library_folder(rest).is_some();
            if is_rocm_too && sheet.replace(folder, "$(ROCM_PATH)") {
                self.needs_rocm_path = true;
                toolkit::port_library_folder(sheet, rest);
                if let Some(name) = runs(rest, is_name_char).nth(1).filter(|&name| name == "nvcc") {
                    sheet.replace(name, "hipcc");
                }
            }
        }
        runs(word, is_path_char).for_each(|path| toolkit::port_library_file(sheet, path));
        if word.contains("/include/") && (word.contains("CUDA") || word.contains("/cuda")) {
            runs(word, is_path_char).for_each(|path| toolkit::report_header(sheet, path));
        }
        if let Some(name) = compiler_name(word).filter(|&name| name == "nvcc") {
            sheet.replace(name, "hipcc");
        }
    }

    /// A host compiler must be told the platform before it reads HIP's headers.
    fn define_platform(&self, sheet: &mut Sheet, command: &[&str]) {
        for word in self.variables.header_flags(command).filter(|_| !self.names_platform) {
            sheet.insert(sheet.place(word).end, " -D__HIP_PLATFORM_AMD__");
        }
    }

    /// Ports the names that get their `-l` elsewhere.
    fn port_library_names(&self, sheet: &mut Sheet, line: &Line, words: &[&str]) {
        let is_list = matches!(line.kind, Kind::Assignment(name) if self.variables.is_linked(name));
        for word in words.iter().filter(|_| is_list || line.text.contains("addprefix -l")) {
            if let Some(Linked::Ported { library, .. }) = toolkit::linked(sheet, word) {
                sheet.replace(word, library.unwrap_or("amdhip64"));
            }
        }
    }
}
