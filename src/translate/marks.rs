//! What a source of a port that keeps CUDA gains at its top. NVIDIA's builds never read `hip_compat/`, so the
//! source itself says what its marks mean for them.

use super::preamble::{insert, top};
use super::{Analysis, Summary};
use crate::engine::Draft;
use crate::names::compat::Part;

/// The header of `hip_compat/` that a file includes if it may have the toolkit's tags from no header at all.
pub const TAGS_HEADER: &str = "hipify_aliases.h";

pub fn add_to(draft: &mut Draft, analysis: &Analysis, summary: &Summary) {
    let (file, syntax) = (&analysis.file, &analysis.file.syntax);
    let Some(wants) = draft.wants.as_deref().filter(|_| !analysis.opt_outs.skips_file) else {
        return;
    };
    let is_new = |part: &&Part| !summary.requested.iter().any(|old| old.brings(**part));
    let mut lines: Vec<_> = wants
        .requests
        .iter()
        .filter(is_new)
        .map(|part| format!("#define {}", part.request()))
        .collect();

    let has_toolkit = summary
        .includes
        .iter()
        .any(|it| it.header.is_some() || it.text() == TAGS_HEADER);
    if wants.has_tags && !has_toolkit && !file.language.is_gpu() && !file.language.is_compiled() {
        lines.extend([
            format!("#if __has_include(<{TAGS_HEADER}>)"),
            format!("#include <{TAGS_HEADER}>"),
            "#endif".to_owned(),
        ]);
    }

    let new_marks = wants
        .marks
        .iter()
        .filter(|(mark, _)| !summary.marks.contains_key(*mark));
    let mut definitions: Vec<_> = new_marks.map(|(mark, rest)| format!("#define {mark}{rest}")).collect();
    let block = summary.marks.values().min();
    if block.is_none() && !definitions.is_empty() {
        lines.push("#ifndef __HIP_PLATFORM_AMD__".to_owned());
        lines.append(&mut definitions);
        lines.push("#endif".to_owned());
    }
    let in_block = block.map(|&first| (syntax.stream.span(first).start(), definitions));
    for (offset, lines) in in_block.into_iter().chain([(top(syntax), lines)]) {
        insert(
            draft,
            syntax,
            offset,
            lines.into_iter().map(String::into_bytes).collect(),
        );
    }
}
