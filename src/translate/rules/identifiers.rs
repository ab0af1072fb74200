//! Gives each of the toolkit's names its HIP form, and reports those that have none.
//!
//! `cudaMalloc` becomes `hipMalloc`. `pool.cudaMalloc` and a project's own `cudaMalloc` stay.

use super::{Rule, Runs};
use crate::diagnostic::Rule as Finding;
use crate::names::{Difference, Library, Name, Vocabulary};
use crate::syntax::{DirectiveKind, Role, TokenId};
use crate::translate::{Context, Fact, Topic};

pub const RULE: Rule = Rule {
    words: &[Vocabulary::CUDNN],
    runs: Runs::WithOwnTables,
    run,
};

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    for &token in &syntax.marks.watched {
        let entry = syntax.entry(token);
        if entry.text == Vocabulary::CUDNN {
            report_cudnn(cx, token);
        }
        let Some(name) = entry.name() else { continue };
        let is_renamed = entry.cuda.is_some_and(|name| !name.is_kept());
        if !is_renamed && !name.needs_rocm_7 || cx.is_claimed(token) || !is_meant(cx, token, name) {
            continue;
        }
        if is_renamed && syntax.role(token) == Role::Unparsed {
            cx.report(
                Finding::Untranslated,
                token,
                format!("the code around `{}` did not parse", name.cuda),
            );
        } else if cx.is_toolkit(token) {
            translate(cx, token, name, is_renamed);
        }
    }
}

fn translate(cx: &mut Context, token: TokenId, name: &Name, is_renamed: bool) {
    let syntax = cx.syntax;
    let directive = syntax.directive(token).map(|directive| directive.kind);
    let is_tested = matches!(
        directive,
        Some(DirectiveKind::If | DirectiveKind::Elif | DirectiveKind::Undef)
    );
    let Some(hip) = name.hip else {
        // A pointer to an unknown struct compiles.
        let is_opaque = syntax.is(syntax.previous(token), "struct") && syntax.is_any(syntax.next(token), &["*", ";"]);
        if !is_tested && !is_opaque && !matches!(syntax.role(token), Role::Declares(_)) {
            cx.report(
                Finding::UnsupportedApi,
                token,
                format!("`{}` has no HIP form", name.cuda),
            );
        }
        return;
    };
    if is_renamed {
        cx.rename(Topic::Library(name.library), token, hip);
        let keyword = syntax
            .previous(token)
            .filter(|&before| syntax.is_any(before, &["struct", "enum", "union"]));
        if let Some(keyword) =
            keyword.filter(|_| name.difference == Some(Difference::Untagged) && !syntax.is(syntax.next(token), ";"))
        {
            cx.edit(Topic::Language, keyword, cx.delete(keyword));
        }
    }
    if name.needs_rocm_7 && !is_tested {
        cx.report(Finding::NeedsRocm7, token, format!("`{hip}` is missing from ROCm 6.4"));
    }
}

/// Some of the toolkit's names are everyday words, and versions in conditions belong to the guards.
fn is_meant(cx: &Context, token: TokenId, name: &Name) -> bool {
    let syntax = cx.syntax;
    if name.library == Library::Property {
        let call = syntax.parent(token).and_then(|open| syntax.previous(open));
        return call.is_some_and(|function| {
            syntax
                .entry(function)
                .name()
                .is_some_and(|name| name.cuda.ends_with("GetProperty"))
        });
    }
    if name.cuda == "__cuda_cuda_h__" {
        // Its HIP form holds in every program, and would switch on driver code in those that had none.
        return cx.program.sees_toolkit(Library::Driver);
    }
    let has_prefix = ["cu", "CU", "nv", "NV", "__", "make_", "Cub", "_C"]
        .iter()
        .any(|prefix| name.cuda.starts_with(prefix));
    if name.hip == Some("HIP_VERSION") {
        // `#define MINIMUM CUDA_VERSION` and `#define CUDA_VERSION 0` feed conditions too.
        return syntax.directive(token).is_none() || syntax.is_in_macro(token) && syntax.parent(token).is_some();
    }
    has_prefix || cx.libraries.has(name.library) || name.library == Library::Device && cx.program.is_gpu
}

fn report_cudnn(cx: &mut Context, token: TokenId) {
    let syntax = cx.syntax;
    let is_call = syntax.bytes(token).starts_with(b"cudnn") && syntax.is(syntax.next(token), "(");
    if is_call
        && cx.libraries.has(Library::Cudnn)
        && syntax.role(token) == Role::Use
        && !cx.program.has(&Fact::OwnsCudnnName(syntax.text(token).into_owned()))
    {
        cx.report(
            Finding::Cudnn,
            token,
            format!("`{}` is cuDNN's, which ROCm lacks", syntax.text(token)),
        );
    }
}
