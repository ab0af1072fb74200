//! Makefiles: the compiler, its flags, libraries and the toolkit's paths.
//!
//! The GPU is chosen at build time, with `make GPU_ARCH=gfx90a`.

pub mod dialect;
mod gpu_variable;
mod lines;
mod options;
mod paths;
mod recipes;
pub mod switch;
mod toolkit;
mod variables;

use bstr::ByteSlice;

use super::editor::{self, Editor, is_name_char, runs};
use super::{Mention, Mode, Reading, is_hip_switch, mentions};
use crate::source::Source;
use lines::{Kind, Line};
use options::Options;
use recipes::Recipes;
use switch::OWN_FOLDER;
pub use variables::Roles;
use variables::{Variables, compiler_name};

/// The file that a one-way port includes.
pub const MODULE: &str = "HipCompat.mk";
/// What it defines.
const PROVIDED: &[&str] = &["$(HIPCC)", "$(ROCM_"];
const OWN_PATH: &str = "$(lastword $(MAKEFILE_LIST))";

pub fn has_module(text: &[u8]) -> bool {
    let includes = |line: &[u8]| line.contains_str(OWN_PATH) && line.trim_ascii_end().ends_with_str(MODULE);
    text.lines().any(includes)
}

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
    Variables::new(&lines::read(&editor::plain_text(source)).0, shared).roles()
}

/// The names of the files that a Makefile includes, and whether it exports variables.
pub fn included_names(source: &Source) -> (Vec<String>, bool) {
    let text = editor::plain_text(source);
    let exports = text
        .lines()
        .any(|line| line.split_whitespace().next() == Some("export"));
    (includes(&text).map(str::to_owned).collect(), exports)
}

fn includes(text: &str) -> impl Iterator<Item = &str> {
    let paths = text.lines().map(str::split_whitespace).filter_map(|mut words| {
        let is_include = words.next()?.trim_start_matches(['-', 's']) == "include";
        is_include.then_some(words)
    });
    paths.flatten().filter_map(|path| path.rsplit(['/', ')', '}']).next())
}

pub fn mentions(editor: &mut Editor) -> Vec<Mention> {
    let (lines, comments) = lines::read(editor.text);
    editor.read_comments(&comments);
    paths::mentions(editor, &lines)
}

pub fn port(editor: &mut Editor, mode: Mode) {
    let (lines, comments) = lines::read(editor.text);
    editor.read_comments(&comments);
    if matches!(mode, Mode::Port) {
        port_to_hip(editor, &lines);
    }
    if editor.text.contains("hcc") || editor.text.contains("HCC") {
        let words = lines.iter().flat_map(Line::words);
        words.for_each(|word| editor.update_hcc_names(word));
    }
    if editor.tree.changes_paths() {
        mentions::follow(editor, &paths::mentions(editor, &lines));
    }
}

fn port_to_hip(editor: &mut Editor, lines: &[Line]) {
    let shared = editor.tree.shared_variables();
    let variables = Variables::new(lines, &shared);
    let options = Options::new(lines, &variables);
    for line in lines {
        toolkit::port_readers(editor, &variables, line);
        for command in line.calls() {
            options.port(editor, line, command);
            toolkit::port(editor, &variables, line, command.words);
        }
    }
    let recipes = Recipes::new(lines, &variables);
    recipes.report_host_rule(editor);
    recipes.report_openmp_link(editor);
    recipes.add_host_flags(editor);
    let keeper = gpu_variable::place(editor, lines);
    // A file that names the compiler may be copied into place before the build.
    let runs_compiler =
        |line: &Line| line.kind == Kind::Recipe && line.calls().any(|it| variables.runs_compiler(it.head));
    let awaits_compiler = !variables.knows_compiler()
        && includes(editor.text).any(|name| !name.is_empty() && !editor.tree.has_name(name.as_bytes()))
        && lines.iter().any(runs_compiler);
    let is_needed = awaits_compiler || keeper.is_some() || PROVIDED.iter().any(|name| editor.writes(name));
    if let Some(first) = lines
        .first()
        .filter(|_| is_needed && !has_module(editor.text.as_bytes()))
    {
        let (start, way) = (editor.place(first.text).start, editor.tree.way_to_module());
        let include = match editor.tree.reading() {
            Reading::InPlace => format!("include {OWN_FOLDER}{way}"),
            Reading::ByLink => format!("include $(dir $(shell realpath --relative-to=. {OWN_PATH})){way}"),
            Reading::AsCopy => format!("ifndef ROCM_FLAGS\ninclude {OWN_FOLDER}{way}\nendif"),
        };
        editor.insert(switch::before_comment(editor, start), &format!("{include}\n\n"));
    }
    gpu_variable::keep(editor, keeper);
}

/// How many lines leave a bracket or a quote open, and how many conditions lack an end.
pub fn count_faults(text: &str) -> usize {
    let (lines, _) = lines::read(text);
    let is_open = |line: &&Line| {
        let count = |signs: &[char]| line.text.matches(signs).count();
        count(&['(', '{']) != count(&[')', '}']) || shlex::split(line.text).is_none()
    };
    let starting = |word: &str| {
        let conditions = lines.iter().filter(|line| line.kind == Kind::Condition);
        conditions
            .filter(|line| line.text.trim_start().starts_with(word))
            .count()
    };
    lines.iter().filter(is_open).count() + starting("if").abs_diff(starting("endif"))
}
