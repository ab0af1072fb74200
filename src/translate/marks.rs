//! What a source of a port that keeps CUDA gains at its top. NVIDIA's builds never read `hip_compat/`, so the
//! source itself says what its marks mean for them.

use super::includes::Include;
use super::preamble::{before_comments, insert, top};
use super::{Analysis, Summary};
use crate::engine::Draft;
use crate::names::compat::Part;
use crate::syntax::Syntax;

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
            "#ifdef __has_include".to_owned(),
            format!("#if __has_include(<{TAGS_HEADER}>)"),
            format!("#include <{TAGS_HEADER}>"),
            "#endif".to_owned(),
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
    let in_block = block.map(|&first| (syntax.span(first).start(), definitions));
    for (offset, lines) in in_block
        .into_iter()
        .chain([(after_precompiled(syntax, summary), lines)])
    {
        insert(
            draft,
            syntax,
            offset,
            lines.into_iter().map(String::into_bytes).collect(),
        );
    }
}

/// The top of the file. MSVC skips all that stands before the include of a precompiled header.
fn after_precompiled(syntax: &Syntax, summary: &Summary) -> usize {
    let names = ["stdafx.h", "pch.h", "precomp.h", "precompiled.h"];
    let is_precompiled = |it: &&Include| names.iter().any(|name| it.text().eq_ignore_ascii_case(name));
    let next = summary.includes.first().filter(is_precompiled).map(|it| it.token + 1);
    next.filter(|&next| next < syntax.count())
        .map_or(top(syntax), |next| before_comments(syntax, next))
}
