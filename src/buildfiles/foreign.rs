//! Reports CUDA in the files of other languages and their builds, which are never edited.

use std::path::Path;
use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use super::others;
use super::sheet::{self, Sheet, is_name_char};
use crate::diagnostic::Concern;
use crate::engine::{Draft, OptOuts};
use crate::source::Source;

const SUFFIXES: &str = "bat clj cmd cs cuf d erl ex f f03 f08 f90 f95 fs gn go gradle groovy gyp hs ipynb j2 java jinja jinja2 jl js kt lua m \
    mako mjs ml nim php pl pm props ps1 ptx pxd py pyx r rb rs scala swift template tmpl tpl ts vcxproj zig";
const NAMES: &[&str] = &[
    "Cargo.toml",
    "Makevars",
    "Makevars.in",
    "Project.toml",
    "go.mod",
    "pom.xml",
];

/// What a file does with CUDA, and the words that show it. PyTorch's `.cuda()` is none, since it works on ROCm too.
const SIGNS: &[(&str, &[&str])] = &[
    (
        "has GPU code that is not ported",
        &[
            "__global__",
            "__device__",
            "@cuda.jit",
            "attributes(global)",
            "ElementwiseKernel",
            "RawKernel",
            "RawModule",
            "ReductionKernel",
            "SourceModule",
            ".visible .entry",
            "@cuda ",
        ],
    ),
    (
        "calls CUDA, and is not ported",
        &[
            "#include <cuda",
            "#include \"cuda",
            "#include <cublas",
            "cuInit",
            "cuLaunchKernel",
            "cudaMalloc",
            "cudaMemcpy",
            "nvrtc",
            "cuda.bindings",
            "cuda.core",
            "from cuda import",
            "from cupy",
            "import cupy",
            "from numba import cuda",
            "numba.cuda",
            "pycuda",
            "cuda-sys",
            "cudarc",
            "cust::",
            "rustacuda",
            "gorgonia.org/cu",
            "use cudafor",
            "using CUDA",
            "import CUDA",
            "jcuda",
            "ManagedCuda",
            "parallel.gpu.CUDAKernel",
        ],
    ),
    (
        "builds or links for NVIDIA, and is not ported",
        &[
            "nvcc",
            "mexcuda",
            ".cuda(true)",
            "bindgen_cuda",
            "cuda_builder",
            "CudaCompile",
            "/usr/local/cuda",
            "cudart",
            "-lcublas",
            "-lcuda",
            "-lcudart",
            "-lcufft",
            "libcuda",
            "libcudart",
            "lib=cublas",
            "lib=cuda",
            "dylib=cuda",
            "add_cugencodes",
        ],
    ),
];

pub fn is_foreign(path: &Path) -> bool {
    let suffix = path.extension().unwrap_or_default();
    SUFFIXES.split_whitespace().any(|it| suffix.eq_ignore_ascii_case(it))
        || NAMES.iter().any(|name| path.ends_with(name))
}

/// Reports the first sign of each kind.
pub fn report_foreign(source: &Source) -> Option<(Draft, OptOuts)> {
    static FINDER: LazyLock<Option<AhoCorasick>> = LazyLock::new(|| {
        let mut finder = AhoCorasick::builder();
        finder
            .ascii_case_insensitive(true)
            .build(SIGNS.iter().flat_map(|(_, words)| *words))
            .ok()
    });
    FINDER.as_ref()?.find(source.text())?;
    let text = sheet::plain_text(source);
    let mut sheet = Sheet::alone(source, &text);
    let comments: Vec<_> = text
        .lines()
        .filter_map(comment_of)
        .map(|it| sheet.place(it).into())
        .collect();
    sheet.read_comments(&comments);
    let code = || {
        text.lines()
            .map(|line| &line[..line.len() - comment_of(line).map_or(0, str::len)])
    };
    for (what, words) in SIGNS {
        if let Some(sign) = code().find_map(|line| words.iter().find_map(|word| find_word(line, word))) {
            sheet.report(
                Concern::ForeignCuda,
                sign,
                format!("by `{}`, this file {what}", sign.trim()),
            );
        }
    }
    Some(sheet.finish())
}

/// The comment that ends a line, in any of the languages. cgo has its C in comments, and a string may hold directives.
fn comment_of(line: &str) -> Option<&str> {
    let slashes = line
        .match_indices("//")
        .map(|(at, _)| at)
        .find(|&at| at == 0 || line[..at].ends_with([' ', '\t']));
    let comment = &line[others::comment_start(line).min(slashes.unwrap_or(line.len()))..];
    let is_code = ["#cgo", "#include", "#define"]
        .iter()
        .any(|it| comment.trim_start_matches(['/', ' ']).starts_with(it));
    (!comment.is_empty() && !is_code).then_some(comment)
}

/// Fortran's words may be in capitals.
fn find_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let is_fortrans = word.starts_with("use ") || word.starts_with("attributes");
    let start = if is_fortrans {
        line.to_ascii_lowercase().find(word)
    } else {
        line.find(word)
    }?;
    let is_inside_name = word.starts_with(is_name_char) && line[..start].ends_with(is_name_char);
    (!is_inside_name).then(|| &line[start..start + word.len()])
}
