//! Bazel's `BUILD` files: their source lists follow renames, and their CUDA rules are reported.

use super::sheet::Sheet;
use super::{Mode, renames};
use crate::diagnostic::Rule;
use crate::edit::Span;

pub fn port(sheet: &mut Sheet, mode: Mode) {
    let lines: Vec<_> = sheet.text.lines().map(|line| line.split_at(line.find('#').unwrap_or(line.len()))).collect();
    let comments: Vec<Span> = lines.iter().map(|(_, comment)| sheet.place(comment).into()).collect();
    sheet.read_comments(&comments);
    for (code, _) in lines {
        code.split('"').skip(1).step_by(2).for_each(|string| renames::follow(sheet, string, false));
        let rule = code.split('(').next().unwrap_or(code);
        if matches!(mode, Mode::Port) && matches!(rule, "cuda_library" | "cuda_binary" | "cuda_test" | "cuda_objects") {
            sheet.report(
                Rule::BuildFile,
                rule,
                format!("`{rule}` calls nvcc; `hipify-ts emit bazel` prints rules that build its sources for AMD"),
            );
        }
    }
}
