//! Turns the toolkit's headers into ROCm's, and follows the project's own to their new names.
//!
//! `<cublas_v2.h>` becomes `<hipblas/hipblas.h>`. A project's own `"cuda.h"` stays.

use super::{Rule, Runs, torch};
use crate::diagnostic;
use crate::edit::Edit;
use crate::names::compat::Part;
use crate::names::{Header, Port};
use crate::syntax::{Kind, TokenId};
use crate::translate::{Context, Fact, IncludeTarget, Topic};

pub const RULE: Rule = Rule {
    words: &[],
    runs: Runs::Always,
    run,
};

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    for target in cx
        .program
        .includes
        .iter()
        .filter(|target| syntax.kind(target.token) == Kind::HeaderName)
    {
        let token = target.token;
        let Some(path) = new_path(cx, target).filter(|path| path != syntax.bytes(token)) else {
            continue;
        };
        if syntax
            .parse_directive("#include", token, "\n")
            .is_some_and(|parsed| parsed.holding("include.path", token).is_some())
        {
            let edit = Edit::replace(syntax.span(token), path);
            // A renamed file is gone for every vendor, so its includes follow it in every branch.
            if target.is_own || cx.options.torch.is_some() {
                cx.edit_anywhere(Topic::Includes, token, [edit])
            } else {
                cx.edit(Topic::Includes, token, [edit])
            };
        }
    }
}

fn new_path(cx: &mut Context, target: &IncludeTarget) -> Option<Vec<u8>> {
    if target.new_path.is_some() {
        return target.new_path.clone();
    }
    let spelled = std::str::from_utf8(cx.syntax.bytes(target.token)).ok()?;
    let (open, path, close) = (
        &spelled[..1],
        &spelled[1..spelled.len() - 1],
        &spelled[spelled.len() - 1..],
    );
    if let Some(listed) = cx.options.custom.get(path) {
        return Some([open, listed, close].concat().into());
    }
    if cx.options.torch.is_some() {
        return torch::include_path(cx, target.token, spelled, target.is_own).map(Vec::from);
    }
    if !target.is_own && cx.program.has(&Fact::IsC) {
        note_in_c(cx, target.token, path);
    }
    let header = Header::find(path).filter(|_| !target.is_own)?;
    match header.port {
        Port::Becomes(hip) => {
            note_folded(cx, target.token, path);
            return Some([open, hip, close].concat().into());
        }
        _ if cx
            .syntax
            .directive(target.token)
            .is_some_and(|directive| directive.conditional.is_some()) => {}
        Port::Reported(rule) => cx.report(
            rule,
            target.token,
            format!("`{path}` has no counterpart in ROCm's HIP headers"),
        ),
    }
    None
}

/// The collectives' headers fold into one that lacks them, so their functors need the part too.
fn note_folded(cx: &mut Context, token: TokenId, path: &str) {
    if path.starts_with("cooperative_groups/") && cx.options.compat {
        cx.require(Part::Groups, token, diagnostic::Rule::NeedsCompat);
    }
}

/// Some of the toolkit's headers are C, and ROCm's counterparts only C++.
fn note_in_c(cx: &mut Context, token: TokenId, path: &str) {
    let hip = if let Some(Port::Becomes(hip)) = Header::find(path).map(|header| header.port) {
        hip
    } else {
        path
    };
    match hip {
        "hiprand/hiprand.h" if !cx.program.is_native() => {
            cx.require(Part::Rand, token, diagnostic::Rule::NeedsCompat);
        }
        "hipblaslt/hipblaslt.h" | "hipfft/hipfftXt.h" | "hipfft/hipfftw.h" => cx.report(
            diagnostic::Rule::UnsupportedHeader,
            token,
            format!("a C file includes `{hip}`, which is C++ only"),
        ),
        _ => {}
    }
}
