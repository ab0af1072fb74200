//! Asks for the parts of the compatibility header that supply or correct the names in use.
//!
//! `__dp4a` is missing from HIP, and `min(threadIdx.x, n)` would give a `double`.

use super::{Rule, Runs};
use crate::diagnostic::Rule as Finding;
use crate::names::compat::{Helper, Part};
use crate::names::{Library, Name, NameKind};
use crate::syntax::{Kind, Role, TokenId};
use crate::translate::{Context, Fact, Topic};

pub const RULE: Rule = Rule {
    words: &[
        "num_threads",
        "ballot",
        "match_any",
        "match_all",
        "any",
        "all",
        "shfl",
        "shfl_up",
        "shfl_down",
        "shfl_xor",
    ],
    runs: Runs::ForMeaning,
    run,
};

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    for &token in &syntax.marks.watched {
        let entry = syntax.entry(token);
        if entry.name().is_some_and(needs_blas_part) && !cx.program.is_native() && cx.is_toolkit(token) {
            cx.require(Part::Blas, token, Finding::NeedsRocm7);
        }
        for helper in entry.helpers.iter().filter(|helper| helper.part != Part::Warp) {
            if cx.is_live(token) && is_needed(cx, token, helper) {
                supply(cx, token, helper);
            }
        }
    }
    if cx.libraries.has(Library::Groups) && !cx.program.is_native() {
        cx.live(RULE.words).for_each(|token| group_member(cx, token));
    }
}

fn supply(cx: &mut Context, token: TokenId, helper: &Helper) {
    if helper.part == Part::Sparse && cx.program.has(&Fact::IsC) {
        let name = cx.syntax.entry(token).hip_text();
        return cx.report(
            Finding::ChangedSignature,
            token,
            format!("`{name}` takes other arguments than its CUDA form"),
        );
    }
    // With no types to go by, `atomicAdd` beside a half header may well be on floats.
    let is_unsure = helper.with.is_some() && cx.syntax.entry(token).cuda.is_some_and(Name::is_kept);
    let rule = if helper.is_silent || is_unsure {
        Finding::SilentChange
    } else {
        Finding::NeedsCompat
    };
    match (cx.require(helper.part, token, rule), helper.new_name) {
        (true, Some(new_name)) => {
            cx.rename(Topic::Language, token, new_name);
        }
        _ if cx
            .syntax
            .entry(token)
            .cuda
            .is_some_and(|name| name.hip.is_none_or(|_| name.is_kept())) =>
        {
            cx.claim(token)
        }
        _ => {}
    }
}

fn is_needed(cx: &Context, token: TokenId, helper: &Helper) -> bool {
    let syntax = cx.syntax;
    let is_missing = syntax
        .entry(token)
        .cuda
        .is_some_and(|name| name.hip.is_none() || !name.is_kept());
    if !is_missing && !cx.is_cuda && (cx.options.compat || !cx.program.is_gpu)
        || helper.with.is_some_and(|library| !has_small_floats(cx, library))
    {
        return false;
    }
    let is_called = syntax.is_any(syntax.next(token), &["(", "<"]);
    let is_wanted = match helper.part {
        Part::Groups => return is_called && is_collective(cx, token),
        Part::MinMax if helper.is_silent => is_called && !has_int_literals_only(cx, token),
        Part::HostMath => is_called && !syntax.runs_only_on_gpu(token),
        _ => is_called || helper.cuda.starts_with("__") || helper.new_name.is_some(),
    };
    let is_overloaded =
        helper.is_silent && helper.part == Part::MinMax && syntax.qualifier(token).is_none() && !cx.is_macro(token);
    is_wanted
        && syntax.role(token) == Role::Use
        && (is_overloaded || cx.is_toolkit(token) || is_missing && !cx.is_macro(token) && helper.cuda.starts_with("__"))
}

/// cuBLAS's header brings the half types along, so only their use shows that a program has them.
fn has_small_floats(cx: &Context, library: Library) -> bool {
    if library == Library::Groups {
        cx.libraries.has(library)
    } else {
        cx.program.has(&Fact::Names(library))
    }
}

fn has_int_literals_only(cx: &Context, function: TokenId) -> bool {
    let syntax = cx.syntax;
    let is_plain =
        |at| syntax.is(at, ",") || syntax.kind(at) == Kind::Number && syntax.bytes(at).iter().all(u8::is_ascii_digit);
    syntax
        .next(function)
        .is_some_and(|open| syntax.children(open).all(is_plain))
}

fn is_collective(cx: &Context, token: TokenId) -> bool {
    let syntax = cx.syntax;
    let is_groups = match syntax.qualifier(token) {
        Some(scope) => !syntax.is_any(scope, &["std", "thrust", "cuda", "this_thread"]),
        None => cx.has_opened("cooperative_groups") && cx.is_toolkit(token),
    };
    is_groups && syntax.role(token) == Role::Use
}

/// ROCm 6.4's groups have no `num_threads`, and vote only with a macro that the part defines.
/// No version shuffles vectors, or a value that some lanes leave unset, without the part.
fn group_member(cx: &mut Context, token: TokenId) {
    let syntax = cx.syntax;
    let open = syntax.next(token).filter(|&open| syntax.is(open, "("));
    let Some(open) = open.filter(|_| syntax.is(syntax.previous(token), ".") && syntax.role(token) == Role::Member)
    else {
        return;
    };
    let has_arguments = syntax.children(open).next().is_some();
    if syntax.is(token, "num_threads") {
        if !has_arguments
            && syntax.is_qualified(token, &["__global__", "__device__"])
            && !cx.is_declared_anywhere(token)
        {
            cx.rename(Topic::Library(Library::Groups), token, "size");
        }
    } else if has_arguments {
        let is_shuffle = syntax.bytes(token).starts_with(b"shfl");
        cx.require(
            Part::Groups,
            token,
            if is_shuffle {
                Finding::SilentChange
            } else {
                Finding::NeedsRocm7
            },
        );
    }
}

/// hipBLAS's half, complex and `Ex` functions take CUDA's types only after two macros.
fn needs_blas_part(name: &Name) -> bool {
    let Some(rest) = name
        .cuda
        .strip_prefix("cublas")
        .filter(|_| name.library == Library::Blas && name.kind == NameKind::Function)
    else {
        return false;
    };
    let is_complex = ["C", "Z", "H", "Sca", "Scn", "Dz", "Ic", "Iz"]
        .iter()
        .any(|start| rest.starts_with(start))
        && !rest.starts_with("Create");
    name.hip.is_some() && (is_complex || rest.contains("Ex"))
}
