//! Reports strings that hold something of CUDA's, since no string is ever rewritten.
//!
//! Kernel source for NVRTC, `"libcuda.so"` and `"CUDA_VISIBLE_DEVICES"` all need a person.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use super::{Rule, Runs};
use crate::diagnostic::Rule as Finding;
use crate::syntax::{Kind, Syntax, TokenId};
use crate::translate::Context;

pub const RULE: Rule = Rule {
    words: &[],
    runs: Runs::Always,
    run,
};

const LIBRARIES: &[&str] = &[
    "libcuda",
    "libcublas",
    "libcudnn",
    "libcufft",
    "libcurand",
    "libcusparse",
    "libcusolver",
    "libnvrtc",
    "libnccl",
    "libnvidia-",
    "libnvToolsExt",
    "libcaffe2_nvrtc",
    "nvcuda.dll",
    "cudart64",
    "cublas64",
    "nvrtc64",
];
const VARIABLES: &[&str] = &[
    "CUDA_VISIBLE_DEVICES",
    "CUDA_LAUNCH_BLOCKING",
    "CUDA_DEVICE_",
    "CUDA_HOME",
    "CUDA_PATH",
    "CUDA_CACHE_",
    "CUDA_MODULE_LOADING",
    "CUDA_ALLOC_CONF",
    "CUDA_MEMORY_CACHING",
    "CUBLAS_WORKSPACE_CONFIG",
    "CUBLASLT_WORKSPACE_SIZE",
    "NVIDIA_TF32_OVERRIDE",
];
const SOURCES: &[&str] = &[
    "__global__",
    "__device__",
    ".ptx\"",
    ".cubin\"",
    ".fatbin\"",
    ".visible .entry",
    "--gpu-architecture",
    "-arch=compute_",
    "-arch=sm_",
];
/// An allocator's name in PyTorch's settings, which its hipify rewrites.
const OPTION: &str = "\"cudaMallocAsync\"";

static SIGNS: LazyLock<Option<AhoCorasick>> =
    LazyLock::new(|| AhoCorasick::new([LIBRARIES, VARIABLES, SOURCES, &[OPTION]].concat()).ok());

/// The strings that hold one of the signs.
pub fn suspects(syntax: &Syntax) -> impl Iterator<Item = TokenId> {
    let has_sign = |&token: &TokenId| {
        syntax.bytes(token).len() > 6 && SIGNS.as_ref().is_some_and(|signs| signs.is_match(syntax.bytes(token)))
    };
    syntax.marks.strings.iter().copied().filter(move |token| {
        has_sign(token) || is_environment_argument(syntax, *token) && syntax.text(*token).contains("CUDA")
    })
}

fn is_environment_argument(syntax: &Syntax, token: TokenId) -> bool {
    let function = syntax
        .parent(token)
        .filter(|&open| open + 1 == token)
        .and_then(|open| syntax.previous(open));
    function.is_some_and(|function| syntax.bytes(function).ends_with(b"env"))
}

fn run(cx: &mut Context) {
    let syntax = cx.syntax;
    let mut reported_until = 0;
    for token in suspects(syntax) {
        let text = syntax.text(token);
        let is_one_word = !text.contains(' ');
        let has = |signs: &[&str]| signs.iter().any(|sign| text.contains(sign));
        if has(LIBRARIES) && is_one_word {
            cx.report(Finding::LibraryString, token, "this names one of NVIDIA's libraries");
        } else if is_one_word && (has(VARIABLES) || is_environment_argument(syntax, token) && text.contains("CUDA")) {
            cx.report(
                Finding::EnvironmentString,
                token,
                "this names an environment variable of CUDA's",
            );
        } else if text == OPTION && cx.options.torch.is_some() {
            cx.report(
                Finding::EnvironmentString,
                token,
                "PyTorch's hipify would rename this option",
            );
        } else if has(SOURCES)
            && token >= reported_until
            && (is_one_word != text.contains("__") || text.contains(".entry"))
        {
            // Adjacent strings are one program.
            reported_until = (token..syntax.tokens.len())
                .find(|&at| syntax.kind(at) != Kind::String)
                .unwrap_or(usize::MAX);
            cx.report(
                Finding::CudaSourceString,
                token,
                "this holds or names GPU code that is compiled or loaded at run time",
            );
        }
    }
}
