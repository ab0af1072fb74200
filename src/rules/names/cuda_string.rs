//! Reports strings that hold something of CUDA's, since no string is ever rewritten.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use crate::config::Job;
use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule};
use crate::names::Library;
use crate::semantic::{Model, ptx};
use crate::syntax::{Lexical, TokenId};

pub const RULE: Rule = Rule::lexical(query!("cuda-string"), |_, tokens| suspects(tokens), check)
    .job(Job::Always)
    .reports_unread("string");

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
    "CUDA_DEVICE_MAX_",
    "CUDA_DEVICE_ORDER",
    "CUDA_MANAGED_FORCE_DEVICE_ALLOC",
    "CUDA_HOME",
    "CUDA_PATH",
    "CUDA_CACHE_",
    "CUDA_MODULE_LOADING",
    "PYTORCH_CUDA_ALLOC_CONF",
    "PYTORCH_NO_CUDA_MEMORY_CACHING",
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
];
/// The wrapper for NVRTC translates these.
const TARGETS: &[&str] = &["--gpu-architecture", "-arch=compute_", "-arch=sm_"];
/// An allocator's name in PyTorch's settings, which its hipify rewrites.
const OPTION: &str = "\"cudaMallocAsync\"";

static SIGNS: LazyLock<Option<AhoCorasick>> =
    LazyLock::new(|| AhoCorasick::new([LIBRARIES, VARIABLES, SOURCES, TARGETS, &[OPTION]].concat()).ok());

/// The strings that hold one of the signs.
pub fn suspects(tokens: Lexical) -> Vec<TokenId> {
    let has_sign = |text: &[u8]| text.len() > 6 && SIGNS.as_ref().is_some_and(|signs| signs.is_match(text));
    let strings = tokens
        .strings()
        .filter(|&(token, text)| has_sign(text) || is_hidden_ptx(tokens, token));
    strings.map(|(token, _)| token).collect()
}

/// `"CUDA_HOME"` and `"CUDA_VISIBLE_DEVICES=0"` do, and the project's own `"SOLVER_CUDA_HOME"` doesn't.
fn names_variable(text: &str) -> bool {
    let mut words = text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_');
    words.any(|word| VARIABLES.iter().any(|start| word.starts_with(start)))
}

/// `ASM("add.cc.u32 …")`, where a macro stands for the keyword.
fn is_hidden_ptx(tokens: Lexical, string: TokenId) -> bool {
    let is_alias = |name: &[u8]| {
        name.windows(3).any(|it| it.eq_ignore_ascii_case(b"asm")) && !ptx::WORDS.iter().any(|it| it.as_bytes() == name)
    };
    tokens.callee_of_first(string).is_some_and(is_alias) && ptx::has_sign(&tokens.text(string))
}

fn is_source(text: &str) -> bool {
    let is_one_word = !text.contains(' ');
    SOURCES.iter().any(|sign| text.contains(sign)) && (is_one_word != text.contains("__") || text.contains(".entry"))
}

fn check(token: TokenId, model: &Model, tokens: Lexical) -> Option<Outcome> {
    let text = tokens.text(token);
    let is_one_word = !text.contains(' ');
    let has = |signs: &[&str]| signs.iter().any(|sign| text.contains(sign));
    let is_wrapped = || model.options.compat && model.uses(Library::Nvrtc);
    let names_target = || is_one_word && has(TARGETS) && !is_wrapped();
    let starts_source = || is_source(&text) && !tokens.strings_before(token).any(|it| is_source(&tokens.text(it)));
    let (concern, message) = if is_one_word && has(LIBRARIES) {
        (Concern::LibraryString, "this names one of NVIDIA's libraries")
    } else if is_one_word && names_variable(&text) {
        (
            Concern::EnvironmentString,
            "this names an environment variable of CUDA's",
        )
    } else if is_hidden_ptx(tokens, token) {
        (
            Concern::InlinePtx,
            "AMD's GPUs can't run PTX, and this has no replacement, since a macro stands for `asm`",
        )
    } else if text == OPTION && model.options.torch.is_some() {
        (Concern::EnvironmentString, "PyTorch's hipify would rename this option")
    } else if names_target() || starts_source() {
        (
            Concern::CudaSourceString,
            "this holds or names GPU code that is compiled or loaded at run time",
        )
    } else {
        return None;
    };
    Some(concern.at(token, message))
}
