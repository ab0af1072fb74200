//! The lines that give a Makefile its `USE_HIP` switch.

use super::lines::{self, Kind, Line};
use super::report_tool;
use super::variables::Variables;
use crate::buildfiles::sheet::{Sheet, is_name_char};
use crate::buildfiles::switch::{Position, Usage, report_missing};
use crate::diagnostic::Concern;

pub const MODULE: &str = "/hip.mk";
pub const OWN_FOLDER: &str = "$(dir $(lastword $(MAKEFILE_LIST)))";

pub fn add(sheet: &mut Sheet, position: Position, usage: &mut Usage) {
    let (lines, comments) = lines::read(sheet.text);
    sheet.read_comments(&comments);
    let variables = Variables::new(&lines);
    for line in &lines {
        usage.add_libraries(line.text);
        for command in &line.commands {
            report_tool(sheet, command);
            report_missing(
                sheet,
                command,
                line.kind == Kind::Recipe && variables.runs_compiler(command),
            );
        }
    }
    let toolkits = variables.toolkits().filter(|name| name.chars().all(is_name_char));
    usage.toolkit_variables.extend(toolkits.map(str::to_owned));

    let include = format!("include {OWN_FOLDER}{}{MODULE}", position.way);
    let is_ours = |line: &&Line| line.text.contains(OWN_FOLDER) && line.text.trim_end().ends_with(MODULE);
    let names_nvcc = || lines.iter().any(|line| line.text.to_ascii_lowercase().contains("nvcc"));
    match (lines.iter().find(is_ours), lines.first()) {
        (Some(old), _) => drop(sheet.replace(old.text.trim(), &include)),
        (None, Some(first)) if position.is_entry && (position.has_cuda || names_nvcc()) => {
            let start = before_comment(sheet, sheet.place(first.text).start);
            sheet.insert(
                start,
                &format!("ifneq ($(filter 1 ON,$(USE_HIP)),)\n{include}\nendif\n\n"),
            );
        }
        _ => return,
    }
    usage.has_make = true;
    let installs_headers = |word: &&str| {
        let is_destination = ["PREFIX", "prefix", "DESTDIR", "/usr/local"]
            .iter()
            .any(|it| word.contains(it));
        is_destination && word.contains("/include") && !word.contains("-I") && !word.contains("cuda")
    };
    let mut recipes = lines
        .iter()
        .filter(|line| line.kind == Kind::Recipe)
        .flat_map(Line::words);
    if let Some(word) = recipes.find(installs_headers) {
        let message =
            "if these installed headers use CUDA, their users need hip_compat for AMD: install it beside them";
        sheet.report(Concern::BuildSetting, word, message.to_owned());
    }
}

/// The start of the comment that stands right above the first line, unless that opens the file.
fn before_comment(sheet: &Sheet, first: usize) -> usize {
    let above = sheet.text[..first].split_inclusive('\n').rev();
    let length: usize = above.take_while(|line| line.starts_with('#')).map(str::len).sum();
    if sheet.text[..first - length].trim().is_empty() {
        first
    } else {
        first - length
    }
}
