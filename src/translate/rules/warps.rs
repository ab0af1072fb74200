//! Keeps CUDA's 32-lane warp on hardware with 64-lane waves.
//!
//! `__shfl_down_sync` becomes `hipify_shfl_down_sync`, and `warpSize` becomes `HIPIFY_WARP_SIZE`.
//! Widening the mask instead would compile, and give other results.

use super::{Rule, Runs};
use crate::config::WarpModel;
use crate::diagnostic::Rule as Finding;
use crate::edit::Edit;
use crate::names::Library;
use crate::names::compat::{Helper, Part};
use crate::syntax::{Kind, Role, Syntax, TokenId, Tokens};
use crate::translate::{Analysis, Context, Fact, Topic};

pub const RULE: Rule = Rule {
    words: &[
        "WarpReduce",
        "WarpScan",
        "WarpLoad",
        "WarpStore",
        "WarpExchange",
        "WarpMergeSort",
    ],
    runs: Runs::ForMeaning,
    run,
};

const PROPERTIES: &[&str] = &["cudaDeviceProp", "hipDeviceProp_t"];
const SIZE_ATTRIBUTES: &[&str] = &[
    "cudaDevAttrWarpSize",
    "CU_DEVICE_ATTRIBUTE_WARP_SIZE",
    "hipDeviceAttributeWarpSize",
];
const SIZE_OF: &str = "HIPIFY_WARP_SIZE_OF";

fn helper(syntax: &Syntax, token: TokenId) -> Option<&'static Helper> {
    syntax
        .entry(token)
        .helpers
        .iter()
        .copied()
        .find(|helper| helper.part == Part::Warp)
}

/// Whether the first argument of a `_sync` function is a 32-bit literal, if it is a literal.
fn has_narrow_mask(syntax: &Syntax, function: TokenId) -> Option<bool> {
    let mask = syntax
        .children(syntax.next(function)?)
        .find(|&at| !syntax.is(at, "~"))
        .filter(|&at| syntax.kind(at) == Kind::Number)?;
    Some(!syntax.text(mask).contains(['l', 'L']) && syntax.integer(mask)? <= u64::from(u32::MAX))
}

pub fn facts(analysis: &Analysis) -> Vec<Fact> {
    let (syntax, guards) = (&analysis.syntax, &analysis.guards);
    let mut facts = Vec::new();
    for token in syntax
        .marks
        .watched
        .iter()
        .copied()
        .filter(|&token| helper(syntax, token).is_some() && guards.state(syntax, token).is_live())
    {
        match syntax
            .bytes(token)
            .ends_with(b"_sync")
            .then(|| has_narrow_mask(syntax, token))
            .flatten()
        {
            Some(true) => facts.push(Fact::HasNarrowMasks),
            Some(false) => facts.push(Fact::KnowsWaves),
            None => {}
        }
    }
    let is_amd_only = |&branch: &usize| guards.is_outermost_amd_branch(syntax, branch);
    let amd_code = (0..syntax.outline.branches.len())
        .filter(is_amd_only)
        .filter_map(|branch| syntax.branch_body(branch));
    if amd_code.flat_map(Tokens::iter).any(|token| minds_waves(syntax, token)) {
        facts.push(Fact::KnowsWaves);
    }
    for token in syntax.occurrences_of(PROPERTIES) {
        let names = syntax
            .following(token)
            .take(16)
            .take_while(|&at| !syntax.is_any(at, &[";", "(", "=", "{"]));
        let is_declared = |&at: &TokenId| {
            syntax.is_name(at)
                && !syntax.is_name(syntax.next(at))
                && (syntax.previous(at) == Some(token) || !syntax.is_name(syntax.previous(at)))
        };
        facts.extend(
            names
                .filter(is_declared)
                .take(if syntax.is(syntax.parent(token), "(") { 1 } else { 8 })
                .map(|name| Fact::Properties(syntax.text(name).into_owned())),
        );
    }
    facts
}

fn minds_waves(syntax: &Syntax, token: TokenId) -> bool {
    let name = syntax.text(token).to_lowercase();
    let is_width = [
        "warpsize",
        "warp_size",
        "wave",
        "__lane_id",
        "full_mask",
        "warp_mask",
        "lanemask",
    ]
    .iter()
    .any(|sign| name.contains(sign));
    syntax.kind(token) == Kind::Identifier
        && !name.starts_with("hipify_")
        && (is_width || helper(syntax, token).is_some())
        || name.starts_with("0xffffffffffffffff")
}

/// Whether this program keeps the hardware's width because it was written for it.
pub fn is_written_for_waves(cx: &Context) -> bool {
    cx.program.has(&Fact::KnowsWaves) || cx.program.is_native() && !cx.program.has(&Fact::HasNarrowMasks)
}

/// Whether a place gets the 32-lane model. If it doesn't, and assumes it, it is reported.
pub fn emulates(cx: &mut Context, token: TokenId, what: &str) -> bool {
    if cx.options.warp == WarpModel::Native || !cx.options.compat {
        if !cx.program.has(&Fact::KnowsWaves) {
            cx.report(
                Finding::WarpWidth,
                token,
                format!("{what} covers 64 lanes on AMD's data-centre GPUs, and 32 in CUDA"),
            );
        }
        return false;
    }
    !is_written_for_waves(cx) && cx.require(Part::Warp, token, Finding::NeedsCompat)
}

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    for &token in &syntax.marks.watched {
        if let Some(helper) = helper(syntax, token).filter(|_| cx.is_live(token) && !cx.is_claimed(token)) {
            match syntax.role(token) {
                Role::Member if syntax.is(token, "warpSize") => host_member(cx, token),
                _ if helper.with.is_some() => cub_function(cx, token, helper),
                _ if cx.is_toolkit(token) => device_name(cx, token, helper),
                _ => {}
            }
        }
    }
    cx.live(SIZE_ATTRIBUTES).for_each(|token| host_attribute(cx, token));
    cx.live(RULE.words).for_each(|token| cub_width(cx, token));
    if cx.options.warp == WarpModel::Native && cx.program.is_gpu && !cx.program.has(&Fact::KnowsWaves) {
        report_literal_widths(cx);
    }
}

fn device_name(cx: &mut Context, token: TokenId, helper: &Helper) {
    let syntax = cx.syntax;
    let is_host_name = helper.cuda == "warpSize"
        && !cx.program.is_gpu
        && !syntax.is_in_macro(token)
        && !syntax.is_qualified(token, &["__device__", "__global__"]);
    if is_host_name
        || syntax
            .directive(token)
            .is_some_and(|directive| directive.conditional.is_some())
    {
        return;
    }
    let is_exact = helper.cuda == "__syncwarp" || helper.cuda == "warpSize";
    let keeps_width = cx.options.warp == WarpModel::Native || !cx.options.compat || is_written_for_waves(cx);
    let takes_mask = helper.cuda.ends_with("_sync") && syntax.role(token) == Role::Use;
    if keeps_width
        && takes_mask
        && has_narrow_mask(syntax, token).unwrap_or(!is_written_for_waves(cx) || cx.options.warp == WarpModel::Native)
    {
        cx.report(
            Finding::WarpMask,
            token,
            format!(
                "HIP's `{}` takes a 64-bit mask of the lanes that are running",
                helper.cuda
            ),
        );
    } else if (!keeps_width || !is_exact) && emulates(cx, token, &format!("`{}`", helper.cuda)) {
        cx.rename(Topic::Warps, token, helper.new_name.unwrap_or_default());
    } else if helper.cuda == "CUB_PTX_WARP_THREADS" {
        cx.rename(Topic::Warps, token, "HIPCUB_WARP_THREADS");
    }
}

/// `prop.warpSize`, unless the project has a member of that name and `prop` is not known to be CUDA's.
fn host_member(cx: &mut Context, token: TokenId) {
    let syntax = cx.syntax;
    let Some(access) = syntax.postfix_expression(token) else {
        return;
    };
    let is_properties = access
        .iter()
        .any(|at| cx.program.has(&Fact::Properties(syntax.text(at).into_owned())));
    let is_plausible = !cx.is_declared_anywhere(token) && (cx.program.is_gpu || cx.libraries.has(Library::Runtime));
    let is_read = !syntax.is_any(syntax.next(token), &["=", "("]) && !syntax.is(syntax.previous(access.first), "&")
        || syntax.is_name(syntax.previous(access.first).and_then(|at| syntax.previous(at)))
            && !syntax.is(syntax.next(token), "=");
    let is_wrapped = syntax.is(syntax.parent(token).and_then(|open| syntax.previous(open)), SIZE_OF);
    if (is_properties || is_plausible)
        && is_read
        && !is_wrapped
        && cx.options.warp != WarpModel::Native
        && emulates(cx, token, "`warpSize`")
    {
        cx.edit(Topic::Warps, token, cx.wrap(access, &format!("{SIZE_OF}("), ")"));
    }
}

fn host_attribute(cx: &mut Context, token: TokenId) {
    let syntax = cx.syntax;
    let function = syntax.parent(token).and_then(|open| syntax.previous(open));
    let query = function.filter(|&function| syntax.entry(function).hip_text() == "hipDeviceGetAttribute");
    if cx.options.warp == WarpModel::Native
        || syntax.is(function, "hipify_device_get_attribute")
        || !cx.is_toolkit(token)
    {
        return;
    }
    match query {
        Some(query) if emulates(cx, token, "the device's warp size") => {
            cx.rename(Topic::Warps, query, "hipify_device_get_attribute");
        }
        None if !cx.program.has(&Fact::KnowsWaves) => cx.report(
            Finding::WarpWidth,
            token,
            "this query gives the hardware's width, which may be 64",
        ),
        _ => {}
    }
}

/// The `cub::` before a name, or the name itself after `using namespace cub`.
fn cub_name(cx: &Context, token: TokenId) -> Option<TokenId> {
    match cx.syntax.qualifier(token) {
        Some(scope) => cx.syntax.is_any(scope, &["cub", "hipcub"]).then_some(scope),
        None => ((cx.has_opened("cub") || cx.has_opened("hipcub")) && cx.is_toolkit(token)).then_some(token),
    }
}

fn cub_function(cx: &mut Context, token: TokenId, helper: &Helper) {
    let Some(first) = cub_name(cx, token) else { return };
    if emulates(cx, token, &format!("`{}`", helper.cuda)) {
        let qualifier = (first..token).flat_map(|at| cx.delete(at));
        let edits: Vec<_> = qualifier
            .chain([Edit::replace(
                cx.syntax.span(token),
                helper.new_name.unwrap_or_default(),
            )])
            .collect();
        cx.edit(Topic::Warps, token, edits);
        cx.claim(first);
    }
}

/// hipCUB's warp classes default to the hardware's width.
fn cub_width(cx: &mut Context, token: TokenId) {
    let syntax = cx.syntax;
    let Some((scope, given)) = cub_name(cx, token).zip(syntax.template_arguments(token)) else {
        return;
    };
    let prefix = if scope == token { "" } else { "hipcub::" };
    let missing = match (&*syntax.entry(token).text, given.items.len()) {
        ("WarpReduce" | "WarpScan", 1) | ("WarpExchange" | "WarpMergeSort", 2) | ("WarpLoad" | "WarpStore", 3) => {
            ", 32".to_owned()
        }
        ("WarpLoad", 2) => format!(", {prefix}WARP_LOAD_DIRECT, 32"),
        ("WarpStore", 2) => format!(", {prefix}WARP_STORE_DIRECT, 32"),
        _ => return,
    };
    if cx.options.warp == WarpModel::Native {
        emulates(cx, token, &format!("`{}`", syntax.text(token)));
    } else if let Some(&last) = given.items.last().filter(|_| !is_written_for_waves(cx)) {
        cx.edit(Topic::Warps, token, [Edit::after(syntax.span(last), missing)]);
    }
}

/// `#define WARP_SIZE 32`, `threadIdx.x % 32` and their kin.
fn report_literal_widths(cx: &mut Context) {
    let syntax = cx.syntax;
    for token in (3..syntax.tokens.len()).filter(|&token| syntax.kind(token) == Kind::Number) {
        let splits_index = syntax.is(token - 3, ".") && syntax.is(token.checked_sub(4), "threadIdx")
            || syntax.is(token - 4.min(token), ".") && syntax.is(token.checked_sub(5), "threadIdx");
        let is_named = || {
            [token - 1, token - 2]
                .iter()
                .any(|&at| syntax.is_name(at) && syntax.text(at).to_lowercase().contains("warp"))
        };
        let assumes = match (syntax.integer(token), syntax.bytes(token - 1)) {
            (Some(32), b"%" | b"/") | (Some(31), b"&") | (Some(5), b">") => splits_index,
            (Some(32), _) => (syntax.is(token - 1, "=") || syntax.is_name(token - 1)) && is_named(),
            _ => false,
        };
        if assumes {
            cx.report(Finding::WarpWidth, token, "this assumes a warp of 32 lanes");
        }
    }
}
