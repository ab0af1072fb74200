//! Where PyTorch's hipify adds the runtime's header.

use crate::config::{LaunchStyle, Options};
use crate::names::torch::Files;
use crate::semantic::Program;
use crate::syntax::Lexical;

/// It does so in every file with kernels that doesn't include it itself.
pub fn adds_runtime<'a>(
    tokens: Lexical,
    mut includes: impl Iterator<Item = &'a str>,
    program: &Program,
    options: &Options,
) -> bool {
    let has_runtime = includes.any(|path| {
        matches!(
            path,
            "cuda_runtime.h" | "cuda_runtime_api.h" | "hip/hip_runtime.h" | "hip/hip_runtime_api.h"
        )
    });
    let has_kernels = ["__global__", "__shared__", "__syncthreads"]
        .iter()
        .any(|word| !tokens.occurrences(word).is_empty());
    let has_calls = options.launch == LaunchStyle::Ggl && tokens.has_launch();
    program.torch_files != Some(Files::ThirdParty) && !has_runtime && (has_kernels || has_calls)
}
