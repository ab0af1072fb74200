//! Adapts calls whose HIP form takes other arguments, and reports those that need a person.
//!
//! `cudaFuncSetAttribute(kernel, …)` becomes `hipFuncSetAttribute((const void*)kernel, …)`.

use super::{Rule, Runs};
use crate::diagnostic::Rule as Finding;
use crate::edit::Edit;
use crate::names::compat::Part;
use crate::names::{Difference, Name, NameKind};
use crate::syntax::{Arguments, Role, TokenId, Tokens};
use crate::translate::{Context, Topic};

const SURFACE_ACCESSES: &[&str] = &[
    "surf1Dwrite",
    "surf2Dwrite",
    "surf3Dwrite",
    "surf1DLayeredwrite",
    "surf2DLayeredwrite",
    "surf2Dread",
    "surf3Dread",
    "surf2DLayeredread",
];
pub const RULE: Rule = Rule {
    words: SURFACE_ACCESSES,
    runs: Runs::ForMeaning,
    run,
};

enum Change {
    /// Casts the argument at an index.
    Cast(usize, &'static str),
    /// Writes out CUDA's defaults, the first of which belongs at this index.
    Defaults(usize, &'static [&'static str]),
    /// Calls another function when there are at least and at most this many arguments.
    Other(usize, usize, &'static str),
}

fn changes(cuda: &str) -> &'static [Change] {
    use Change::{Cast, Defaults, Other};
    match cuda {
        "cudaFuncSetAttribute" | "cudaFuncSetCacheConfig" | "cudaFuncSetSharedMemConfig" | "cudaLaunchKernel" => {
            &[Cast(0, "const void*")]
        }
        "cudaFuncGetAttributes" | "cudaGetFuncBySymbol" | "cudaLaunchKernelExC" => &[Cast(1, "const void*")],
        "cudaHostGetDevicePointer" | "cuMemHostGetDevicePointer" => &[Cast(0, "void**")],
        "cudaLaunchCooperativeKernel" => &[Defaults(4, &["0", "0"])],
        "cudaMemcpyToSymbolAsync" => &[Defaults(3, &["0", "hipMemcpyHostToDevice"])],
        "cudaMemcpyFromSymbolAsync" => &[Defaults(3, &["0", "hipMemcpyDeviceToHost"])],
        "cudaMemcpy2DArrayToArray" => &[Defaults(8, &["hipMemcpyDeviceToDevice"])],
        "cudaMalloc3DArray" => &[Defaults(3, &["0"])],
        "cudaMallocMipmappedArray" => &[Defaults(4, &["0"])],
        "cudaGraphInstantiateWithFlags" => &[Defaults(2, &["0"])],
        "cudaGraphInstantiate" => &[Other(2, 3, "hipGraphInstantiateWithFlags"), Defaults(2, &["0"])],
        "cudaEventCreate" => &[Other(2, 2, "hipEventCreateWithFlags")],
        "cudaStreamGetCaptureInfo" | "cuStreamGetCaptureInfo" => &[Other(4, 6, "hipStreamGetCaptureInfo_v2")],
        "cudaMemPrefetchAsync" => &[Other(5, 5, "hipMemPrefetchAsync_v2")],
        _ => &[],
    }
}

/// Functions whose other parameters don't show in their number, or that changed in CUDA 13.
fn hip_arities(name: &Name) -> Option<&'static str> {
    match (name.hip?, name.difference) {
        ("hipCtxCreate", _) => Some("3"),
        ("hipGraphExecUpdate", _) => Some("4"),
        ("hipGraphAddDependencies" | "hipGraphRemoveDependencies" | "hipGraphGetEdges", _) => Some("4"),
        ("hipGraphAddNode", _) => Some("5"),
        (_, Some(Difference::Arguments(arities))) => Some(arities),
        _ => None,
    }
}

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    cx.live(SURFACE_ACCESSES)
        .for_each(|token| drop_boundary_mode(cx, token));
    for &token in &syntax.marks.watched {
        let entry = syntax.entry(token);
        let Some(name) = entry
            .name()
            .filter(|name| name.kind == NameKind::Function && !name.is_kept())
        else {
            continue;
        };
        let changes = if entry.cuda.is_some() { changes(name.cuda) } else { &[] };
        let is_special = matches!(name.cuda, "cudaMemAdvise" | "cudaMallocHost" | "cuCtxCreate");
        if changes.is_empty() && hip_arities(name).is_none() && !is_special
            || syntax.role(token) != Role::Use
            || !cx.is_toolkit(token)
        {
            continue;
        }
        let is_variadic = |call: &Arguments| {
            call.items
                .iter()
                .any(|item| syntax.is(item.last, "__VA_ARGS__") || syntax.is(item.last, "..."))
        };
        let Some(call) = syntax
            .call(token)
            .filter(|call| !is_variadic(call) && !cx.is_claimed(token))
        else {
            continue;
        };
        let is_adapted = changes.iter().fold(false, |is_adapted, change| {
            apply(cx, token, name, &call, change) | is_adapted
        });
        if entry.cuda.is_some() && is_special {
            adapt_by_form(cx, token, name, &call);
        }
        let is_adapted = is_adapted || cx.is_claimed(token);
        if hip_arities(name).is_some_and(|arities| {
            !is_adapted && !arities.split(',').any(|count| count.parse() == Ok(call.items.len()))
        }) {
            cx.report(
                Finding::ChangedSignature,
                token,
                format!("`{}` takes other arguments than its CUDA form", entry.hip_text()),
            );
        }
    }
}

/// Says whether the call now has the number of arguments that HIP wants.
fn apply(cx: &mut Context, token: TokenId, name: &Name, call: &Arguments, change: &Change) -> bool {
    let (syntax, topic, count) = (cx.syntax, Topic::Library(name.library), call.items.len());
    match *change {
        Change::Cast(index, to) => {
            if let Some(&argument) = call
                .items
                .get(index)
                .filter(|&&argument| !is_cast_to_void(cx, argument))
            {
                let operand = if syntax.is(argument.first, "&") {
                    argument.first + 1
                } else {
                    argument.first
                };
                let binds_tightly = syntax
                    .postfix_expression(argument.last)
                    .is_some_and(|tight| tight.first == operand)
                    && syntax.macro_parameter(operand).is_none();
                let edits = if binds_tightly {
                    cx.wrap(argument, &format!("({to})"), "")
                } else {
                    cx.wrap(argument, &format!("({to})("), ")")
                };
                cx.edit(topic, token, edits);
            }
            false
        }
        Change::Defaults(first, values) => {
            match (
                count.checked_sub(first).and_then(|given| values.get(given..)),
                call.items.last(),
            ) {
                (Some(missing @ [_, ..]), Some(&last)) => cx.edit(
                    topic,
                    token,
                    [Edit::after(syntax.span(last), format!(", {}", missing.join(", ")))],
                ),
                _ => false,
            }
        }
        Change::Other(least, most, function) => {
            (least..=most).contains(&count) && rename_call(cx, token, topic, function)
        }
    }
}

fn rename_call(cx: &mut Context, token: TokenId, topic: Topic, function: &str) -> bool {
    if Name::all()
        .iter()
        .any(|name| name.hip == Some(function) && name.needs_rocm_7)
    {
        cx.report(
            Finding::NeedsRocm7,
            token,
            format!("`{function}` is missing from ROCm 6.4"),
        );
    }
    cx.rename(topic, token, function)
}

/// HIP's surface functions take no boundary mode. Trapping is the default, and right programs never do.
fn drop_boundary_mode(cx: &mut Context, token: TokenId) {
    let syntax = cx.syntax;
    let mode = syntax
        .call(token)
        .and_then(|call| call.items.last()?.single())
        .filter(|&mode| syntax.entry(mode).hip_text().starts_with("hipBoundaryMode"));
    match mode {
        Some(mode) if syntax.entry(mode).hip_text().ends_with("Trap") => {
            cx.claim(mode);
            cx.edit(Topic::Language, token, cx.delete(Tokens::new(mode - 1, mode)));
        }
        Some(_) => cx.report(
            Finding::ChangedSignature,
            token,
            format!("HIP's `{}` takes no boundary mode", syntax.text(token)),
        ),
        None => {}
    }
}

fn is_cast_to_void(cx: &Context, argument: Tokens) -> bool {
    let start = cx
        .syntax
        .spelling(Tokens::new(argument.first, argument.last.min(argument.first + 4)));
    ["(void*", "(constvoid*", "reinterpret_cast<", "static_cast<"]
        .iter()
        .any(|cast| start.starts_with(cast))
}

fn adapt_by_form(cx: &mut Context, token: TokenId, name: &Name, call: &Arguments) {
    let (syntax, topic) = (cx.syntax, Topic::Library(name.library));
    match (name.cuda, &call.items[..]) {
        // CUDA 13 takes a location where CUDA 12 takes a device.
        ("cudaMemAdvise", [_, _, _, place])
            if syntax.is(
                place.single().and_then(|name| syntax.declared_type(name)),
                "cudaMemLocation",
            ) =>
        {
            rename_call(cx, token, topic, "hipMemAdvise_v2");
        }
        ("cuCtxCreate", [_, _, _, _])
            if cx.options.compat && cx.require(Part::Runtime, token, Finding::NeedsCompat) =>
        {
            cx.rename(topic, token, "hipify_context_create");
        }
        // Only HIP's C++ overload has a default for the flags.
        ("cudaMallocHost", [_, size]) if !cx.program.is_gpu && !cx.analysis.language.is_surely_cpp() => {
            cx.edit(
                topic,
                token,
                [Edit::after(syntax.span(*size), ", hipHostMallocDefault")],
            );
        }
        _ => {}
    }
}
