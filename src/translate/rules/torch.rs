//! Applies the tables of PyTorch's hipify to real tokens, since these trees are written around them.
//!
//! `c10::cuda::CUDAGuard` becomes `c10::hip::HIPGuardMasqueradingAsCUDA` under version 1.

use super::pairs::replace_chains;
use super::{Rule, Runs};
use crate::config::LaunchStyle;
use crate::diagnostic;
use crate::edit::Edit;
use crate::names::torch::{Files, Generation, hip_file_name, hip_words};
use crate::syntax::{DirectiveKind, Kind, Syntax, TokenId};
use crate::translate::{Context, Facts, Program, Topic};

pub const RULE: Rule = Rule {
    words: &["__syncthreads", "std"],
    runs: Runs::ForTorch,
    run,
};

/// The folders of PyTorch's headers that have a HIP copy.
const COPIED: &[&str] = &[
    "ATen/cuda",
    "ATen/native/cuda",
    "ATen/native/nested/cuda",
    "ATen/native/quantized/cuda",
    "ATen/native/sparse/cuda",
    "ATen/native/transformers/cuda",
    "THC/",
];

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    let (Some(tables), Some(files)) = (&cx.options.torch, cx.program.torch_files) else {
        return;
    };
    let pairs = tables.of(files);
    let changes_maths = cx.program.takes_torch_maths && !tables.maths.is_empty();
    let is_wanted = |&token: &usize| match syntax.kind(token) {
        Kind::Identifier => {
            let is_listed =
                files == Files::Caffe2 || syntax.entry(token).starts_pair || changes_maths && syntax.is(token, "std");
            is_listed
                && !syntax
                    .directive(token)
                    .is_some_and(|directive| syntax.is_any(directive.tokens.first + 1, &["error", "warning"]))
        }
        _ => false,
    };
    // Caffe2's pairs match inside any name.
    let tokens = if files == Files::Caffe2 {
        (0..syntax.tokens.len()).collect()
    } else {
        syntax.marks.watched.clone()
    };
    let tokens: Vec<_> = tokens.into_iter().filter(is_wanted).collect();
    replace_chains(cx, tokens.iter().copied(), |name, chain| {
        let is_called = changes_maths && syntax.is(syntax.next(chain.last), "(");
        match tables.maths.get(name.trim_start_matches("::")).filter(|_| is_called) {
            Some(function) => function.to_owned(),
            None if files == Files::Caffe2 => pairs.replace_anywhere(name),
            None => pairs.replace_words(name),
        }
    });
    for phrase in pairs.phrases() {
        tokens.iter().for_each(|&token| replace_phrase(cx, token, phrase));
    }
}

/// `second` is where the phrase's second word may stand. The first is a keyword or a directive's.
fn replace_phrase(cx: &mut Context, second: TokenId, [from, to]: &[Vec<String>; 2]) {
    let syntax = cx.syntax;
    let tokens = second.saturating_sub(1)..syntax.tokens.len().min(second + from.len() - 1);
    if tokens.len() == from.len()
        && tokens.clone().zip(from).all(|(at, word)| syntax.is(at, word))
        && syntax.is_captured(second)
    {
        let changed = tokens
            .zip(to)
            .filter(|&(at, word)| !syntax.is(at, word) && !cx.is_claimed(at));
        let edits: Vec<_> = changed
            .map(|(at, word)| Edit::replace(syntax.span(at), word.as_str()))
            .collect();
        if !edits.is_empty() {
            cx.edit_anywhere(Topic::Pairs, second, edits);
        }
    }
}

/// Whether an include may be in one of the tables. This spares most files a second reading.
pub fn may_change(path: &str) -> bool {
    [
        "cu",
        "CU",
        "THC",
        "nccl",
        "nv",
        "gpu",
        "Gpu",
        "types.h",
        "device_",
        "channel_",
        "cooperative",
        "caffe2",
        "math_",
        "texture_",
    ]
    .iter()
    .any(|sign| path.contains(sign))
}

/// An include's path, with its quotes or angle brackets, as PyTorch's tables and folders have it.
pub fn include_path(cx: &mut Context, token: TokenId, spelled: &str, is_own: bool) -> Option<String> {
    let (tables, files) = (cx.options.torch.as_ref()?, cx.program.torch_files?);
    if files == Files::ThirdParty || is_own && cx.options.is_extension {
        return None;
    }
    let pairs = tables.of(files);
    let spelled = if files == Files::Caffe2 && tables.generation != Generation::Version2 {
        pairs.replace_anywhere(spelled)
    } else {
        pairs.replace_words(spelled)
    };
    let path = spelled.get(1..spelled.len().checked_sub(1)?)?;
    let is_copied =
        COPIED.iter().any(|folder| path.starts_with(folder)) || path.starts_with("THC") && !path.starts_with("THCP");
    if !is_copied {
        return Some(spelled);
    }
    let new_path = match path.rsplit_once('/') {
        Some(("THC", name)) if !cx.program.thh_headers.contains(&hip_file_name(name)) => match name {
            "THCAtomics.cuh" => "ATen/hip/Atomic.cuh".to_owned(),
            "THCDeviceUtils.cuh" => "ATen/hip/DeviceUtils.cuh".to_owned(),
            _ if !cx.options.is_extension => format!("THH/{}", hip_file_name(name)),
            _ => {
                cx.report(
                    diagnostic::Rule::UnsupportedHeader,
                    token,
                    format!("`{path}` has no HIP copy in the include folders, and torch has removed it"),
                );
                return None;
            }
        },
        Some((folder, name)) => format!("{}/{}", hip_words(folder), hip_file_name(name)),
        None if cx.options.is_extension => hip_file_name(path),
        None => format!("hip/{}", hip_file_name(path)),
    };
    Some(spelled.replacen(path, &new_path, 1))
}

/// PyTorch's hipify adds the runtime's header to every file with kernels that doesn't include it itself.
pub fn needs_runtime(syntax: &Syntax, facts: &Facts, program: &Program, launch: LaunchStyle) -> bool {
    let is_include = |token| {
        syntax
            .directive(token)
            .is_some_and(|directive| directive.kind == DirectiveKind::Include)
    };
    let has_runtime = facts.includes.iter().any(|include| {
        is_include(include.token)
            && matches!(
                include.text(),
                "cuda_runtime.h" | "cuda_runtime_api.h" | "hip/hip_runtime.h" | "hip/hip_runtime_api.h"
            )
    });
    let has_kernels = syntax
        .occurrences_of(&["__global__", "__shared__", "__syncthreads"])
        .next()
        .is_some();
    program.torch_files != Some(Files::ThirdParty)
        && !has_runtime
        && (has_kernels || launch == LaunchStyle::Ggl && !syntax.marks.launches.is_empty())
}
