//! Makefiles: the compiler, its flags, libraries and the toolkit's paths.
//!
//! The GPU is chosen at build time, with `make GPU_ARCH=gfx90a`.

pub mod dialect;
mod lines;
mod options;
mod paths;
mod recipes;
pub mod switch;
mod toolkit;
mod variables;

use bstr::ByteSlice;

use super::sheet::{self, Sheet, is_name_char, runs};
use super::{Mention, Mode, is_hip_switch, mentions};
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

pub fn has_module(text: &[u8]) -> bool {
    let includes = |line: &[u8]| line.contains_str(OWN_FOLDER) && line.trim_ascii_end().ends_with_str(MODULE);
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
        port_to_hip(sheet, &lines);
    }
    if sheet.text.contains("hcc") || sheet.text.contains("HCC") {
        let words = lines.iter().flat_map(Line::words);
        words.for_each(|word| sheet.update_hcc_names(word));
    }
    if sheet.tree.changes_paths() {
        mentions::follow(sheet, &paths::mentions(sheet, &lines));
    }
}

fn port_to_hip(sheet: &mut Sheet, lines: &[Line]) {
    let shared = sheet.tree.shared_variables();
    let variables = Variables::new(lines, &shared);
    let options = Options::new(lines, &variables);
    for line in lines {
        for command in line.calls() {
            options.port(sheet, line, command);
            toolkit::port(sheet, &variables, line, command.words);
        }
    }
    let recipes = Recipes::new(lines, &variables);
    recipes.report_host_rule(sheet);
    recipes.report_openmp_link(sheet);
    recipes.add_host_flags(sheet);
    let is_needed = PROVIDED.iter().any(|name| sheet.writes(name)) && !has_module(sheet.text.as_bytes());
    if let Some(first) = lines.first().filter(|_| is_needed) {
        let start = switch::before_comment(sheet, sheet.place(first.text).start);
        sheet.insert(
            start,
            &format!("include {OWN_FOLDER}{}\n\n", sheet.tree.way_to_module()),
        );
    }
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
