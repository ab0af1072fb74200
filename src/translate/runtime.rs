//! Where a file needs the runtime's header, which nvcc includes by itself.

use super::includes::Include;
use crate::config::Language;
use crate::names::{Library, NameKind, vector_size};
use crate::semantic::{Fact, File, GPU_WORDS, Program, RuntimeUse};
use crate::syntax::{BranchId, Kind, Place, Syntax, TokenId};

pub const HEADER: &str = "hip/hip_runtime.h";
/// Headers that don't compile unless the runtime's comes first.
const AFTER_RUNTIME: &[&str] = &["hip/hip_cooperative_groups.h", "hip/hip_gl_interop.h"];
pub const DEVICE_WORDS: &[&str] = &[
    "threadIdx",
    "blockIdx",
    "blockDim",
    "gridDim",
    "dim3",
    "__forceinline__",
    "__launch_bounds__",
    "__align__",
    "__noinline__",
    "warpSize",
];

/// What a file's surroundings say about its need.
pub struct Surroundings<'a> {
    pub includes: &'a [Include],
    pub program: &'a Program,
    pub has_gpu_code: bool,
    /// A file that nvcc compiles includes this one, and so provides for what is conditional in it.
    pub has_gpu_includer: bool,
}

/// Of one of ROCm's headers.
pub fn use_by(header: &str) -> RuntimeUse {
    RuntimeUse {
        provides: header == HEADER,
        expects: AFTER_RUNTIME.contains(&header),
    }
}

/// The tokens that an AMD build compiles and that the runtime's header declares, in order.
pub fn uses(file: &File) -> impl Iterator<Item = TokenId> {
    let syntax = &file.syntax;
    let is_use = move |&token: &TokenId| {
        let entry = syntax.entry(token);
        let is_api = entry.name().is_some_and(|name| {
            matches!(name.library, Library::Runtime | Library::Device) && name.kind != NameKind::Macro
        });
        let is_vector = vector_size(entry.text.trim_start_matches("make_")).is_some();
        let is_device_word = GPU_WORDS.contains(&&*entry.text) || DEVICE_WORDS.contains(&&*entry.text);
        (is_api || is_vector || is_device_word) && !syntax.follows_dot(token)
    };
    let mut launches = syntax.index.launches.iter().copied().peekable();
    let mut words = syntax.index.watched.iter().copied().filter(is_use).peekable();
    let in_order = std::iter::from_fn(move || match (words.peek(), launches.peek()) {
        (Some(word), Some(launch)) if launch < word => launches.next(),
        _ => words.next().or_else(|| launches.next()),
    });
    in_order.filter(move |&token| file.state(token).is_live() && syntax.place(token) != Place::Head)
}

/// The branches that need the runtime's header, with `None` for the top of the file.
pub fn places(file: &File, around: &Surroundings) -> Vec<Option<BranchId>> {
    let (syntax, outline) = (&file.syntax, &file.syntax.outline);
    let is_root = matches!(file.language, Language::Cuda | Language::Hip);
    let includes = || {
        around
            .includes
            .iter()
            .zip(&around.program.includes)
            .filter(|(include, _)| include.is_live)
    };
    let providers: Vec<_> = includes()
        .filter(|(_, target)| target.runtime.provides)
        .map(|(include, _)| include)
        .take(64)
        .collect();
    let is_provided = |token: TokenId| {
        let holds_use = |provider: TokenId| {
            outline
                .branch(provider)
                .is_some_and(|branch| token < outline.branches[branch].end)
        };
        providers
            .iter()
            .any(|provider| provider.token < token && (provider.is_certain || holds_use(provider.token)))
    };
    // Without kernels, a file had its names from some header, and that header's HIP form has them too.
    let own_uses = uses(file).filter(|&token| file.language.is_gpu() || needs_compiler(syntax, token));
    let expecting =
        includes().filter(|(_, target)| target.runtime.expects && (is_root || !target.is_own || around.has_gpu_code));
    let mut uses = own_uses
        .chain(expecting.map(|(include, _)| include.token))
        .filter(|&token| !is_provided(token));

    if is_root {
        let is_needed = uses.next().is_some()
            || providers
                .first()
                .is_some_and(|first| has_early_macro(syntax, first.token));
        return Vec::from_iter(is_needed.then_some(None));
    }
    if serves_cpu(file, around.program.has(&Fact::DefinesQualifiers)) {
        return Vec::new();
    }
    let mut places: Vec<BranchId> = Vec::new();
    for token in uses {
        if file.state(token).is_unconditional {
            return vec![None];
        }
        let branches = outline.branches_around(token);
        let is_at_top = |&id: &BranchId| !syntax.is_nested(outline.opening(id).tokens.first);
        if !around.has_gpu_includer && !branches.clone().any(|id| places.last() == Some(&id)) {
            places.extend(
                branches
                    .filter(is_at_top)
                    .find(|&id| Some(id) != file.guards.include_guard),
            );
        }
    }
    places.sort_unstable();
    places.dedup();
    places.into_iter().map(Some).collect()
}

/// Whether a header has the runtime's header once it is translated, if no other file defines the qualifiers.
pub fn is_self_sufficient(file: &File) -> bool {
    let (syntax, is_gpu) = (&file.syntax, file.language.is_gpu());
    let needs = |token| (is_gpu || needs_compiler(syntax, token)) && file.state(token).is_unconditional;
    file.language != Language::Fragment && !serves_cpu(file, false) && uses(file).any(needs)
}

/// Only a GPU compiler takes this token. Vector types and `dim3` may be a CPU build's own.
fn needs_compiler(syntax: &Syntax, token: TokenId) -> bool {
    let is_gpu_word = GPU_WORDS.contains(&&*syntax.entry(token).text);
    (syntax.kind(token) == Kind::LaunchOpen || is_gpu_word) && !syntax.outline.is_in_macro(token)
}

/// Whether CPU-only builds read a file too, given whether some file of its program defines the qualifiers.
pub fn serves_cpu(file: &File, has_definer: bool) -> bool {
    let syntax = &file.syntax;
    let mut kernels = syntax.occurrences("__global__").iter().chain(&syntax.index.launches);
    let has_kernels = kernels.any(|&token| file.state(token).is_unconditional && !syntax.outline.is_in_macro(token));
    !file.language.is_gpu() && (defines_qualifiers(file) || has_definer && !has_kernels)
}

/// `#define __host__` marks a header that CPU-only builds use too.
pub fn defines_qualifiers(file: &File) -> bool {
    let mut qualifiers = file.syntax.occurrences_of(GPU_WORDS);
    qualifiers.any(|token| file.syntax.place(token) == Place::Head)
}

/// nvcc reads the runtime's header before a macro such as `T` or `size` can break it.
fn has_early_macro(syntax: &Syntax, provider: TokenId) -> bool {
    let earlier = syntax
        .outline
        .directives
        .iter()
        .take_while(|directive| directive.tokens.last < provider);
    let mut names = earlier.filter_map(|directive| Some(syntax.bytes(directive.macro_name()?)));
    names.any(|name| name.len() == 1 || name.iter().all(u8::is_ascii_lowercase))
}
