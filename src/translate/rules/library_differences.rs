//! Reports library features that compile, and then behave differently or only on some GPUs.
//!
//! `curand_init(42, …)` gives other numbers. Texture fetches don't compile for gfx942.

use super::{Rule, Runs};
use crate::diagnostic::Rule as Finding;
use crate::names::Library;
use crate::syntax::Role;
use crate::translate::Context;

/// Members of CUDA's cooperative groups that HIP's lack.
const GROUP_MEMBERS: &[&str] = &[
    "block_rank",
    "num_blocks",
    "dim_blocks",
    "dim_threads",
    "block_index",
    "barrier_arrive",
    "barrier_wait",
];
const WORDS: &[&str] = &[
    "block_rank",
    "num_blocks",
    "dim_blocks",
    "dim_threads",
    "block_index",
    "barrier_arrive",
    "barrier_wait",
    "tiled_partition",
    "this_cluster",
    "block_tile_memory",
    "reduce_update_async",
    "reduce_store_async",
    "invoke_one",
    "invoke_one_broadcast",
    "tex1D",
    "tex2D",
    "tex3D",
    "tex1Dfetch",
    "tex1DLayered",
    "tex2DLayered",
    "texCubemap",
    "tex2DLod",
    "tex2Dgather",
];
pub const RULE: Rule = Rule {
    words: WORDS,
    runs: Runs::ForMeaning,
    run,
};

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    let (mut has_fp8, mut has_texture) = (false, false);
    for &token in &syntax.marks.watched {
        let name = syntax.entry(token).hip_text();
        let is_used = |cx: &Context| cx.is_live(token) && syntax.role(token) == Role::Use && cx.is_toolkit(token);
        match name {
            "hiprand_init" | "hiprandCreateGenerator" | "hiprandCreateGeneratorHost" if is_used(cx) => {
                cx.report(
                    Finding::RandomSequence,
                    token,
                    format!("`{name}` gives other numbers than cuRAND for the same seed"),
                );
            }
            _ if name.starts_with("__hip_fp8") && name.contains("_e") && !has_fp8 && is_used(cx) => {
                has_fp8 = true;
                cx.report(
                    Finding::Fp8Format,
                    token,
                    "this is NVIDIA's fp8 encoding, which gfx942 lacks in device code",
                );
            }
            _ if name.starts_with("tex")
                && WORDS.contains(&name)
                && !has_texture
                && cx.program.is_gpu
                && is_used(cx) =>
            {
                has_texture = true;
                cx.report(
                    Finding::TextureFetch,
                    token,
                    "gfx942 has no texture units, so fetches don't compile for it",
                );
            }
            _ if cx.libraries.has(Library::Groups) && WORDS.contains(&name) && !name.starts_with("tex") => {
                group_feature(cx, token, name)
            }
            _ => {}
        }
    }
}

fn group_feature(cx: &mut Context, token: usize, name: &str) {
    let syntax = cx.syntax;
    let message = if name == "tiled_partition" {
        let size = syntax
            .template_arguments(token)
            .and_then(|list| syntax.integer(list.items.first()?.single()?));
        size.filter(|&size| size > 64)
            .map(|size| format!("HIP has no tile of {size} threads"))
    } else {
        let is_member = syntax.is(syntax.previous(token), ".")
            && syntax.is(syntax.next(token), "(")
            && syntax.is_qualified(token, &["__global__", "__device__"]);
        let is_missing = if GROUP_MEMBERS.contains(&name) {
            is_member
        } else {
            syntax.qualifier(token).is_some() || cx.has_opened("cooperative_groups")
        };
        is_missing.then(|| format!("HIP's cooperative groups have no `{name}`"))
    };
    if let Some(message) = message {
        cx.report(Finding::UnsupportedApi, token, message);
    }
}
