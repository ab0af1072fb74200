//! Reports CUDA in the files of other languages and their builds, which are never edited.

use std::path::Path;
use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use super::editor::{self, Editor, is_name_char, runs};
use crate::diagnostic::Concern;
use crate::engine::{Draft, OptOuts};
use crate::names::Header;
use crate::names::build::Linked;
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
            "cuInit",
            "cuLaunchKernel",
            "cudaMalloc",
            "cudaMemcpy",
            "nvrtc",
            "cuda.bindings",
            "cuda.core",
            "from cuda import",
            "cupy",
            "cupyx",
            "cuda.jit",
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
            "/opt/cuda",
            "cudart",
            "libcuda",
            "libcudart",
            "add_cugencodes",
        ],
    ),
];

/// The languages whose comments start with `#`. In the others they start with `//`, or are read as code.
const WITH_HASHES: &str = "ex gn gyp ipynb jl nim pl pm ps1 pxd py pyx r rb toml in";

pub fn is_foreign(path: &Path) -> bool {
    has_suffix(path, SUFFIXES) || NAMES.iter().any(|name| path.ends_with(name))
}

fn has_suffix(path: &Path, suffixes: &str) -> bool {
    let suffix = path.extension().unwrap_or_default();
    suffixes.split_whitespace().any(|it| suffix.eq_ignore_ascii_case(it))
}

/// Reports the first sign of each kind. A file with no suffix counts if it is a script.
pub fn report_foreign(path: &Path, source: &Source) -> Option<(Draft, OptOuts)> {
    static FINDERS: LazyLock<Option<[AhoCorasick; 2]>> = LazyLock::new(|| {
        let build = |words: Vec<&str>| AhoCorasick::builder().ascii_case_insensitive(true).build(words).ok();
        let of_tables = vec!["cuda", "<cu", "\"cu", "-lcu", "=cu", "-ln", "<n"];
        Some([
            build(SIGNS.iter().flat_map(|(_, words)| *words).copied().collect())?,
            build(of_tables)?,
        ])
    });
    let finders @ [of_signs, _] = FINDERS.as_ref()?;
    let is_script = source.text()[source.start()..].starts_with(b"#!");
    if !(is_script || is_foreign(path)) || !finders.iter().any(|it| it.is_match(source.text())) {
        return None;
    }
    let text = editor::plain_text(source);
    let mut editor = Editor::alone(source, &text);
    let mark = if is_script || path.extension().is_none() || has_suffix(path, WITH_HASHES) {
        "#"
    } else {
        "//"
    };
    // A notebook, or a string, has several lines in one.
    let lines = || text.lines().flat_map(|line| line.split("\\n"));
    let comments = lines()
        .filter(|line| line.contains("hipify:"))
        .filter_map(|line| comment_of(line, mark));
    let comments = Vec::from_iter(comments.map(|it| editor.place(it).into()));
    editor.read_comments(&comments);
    let may_have_sign =
        |line: &&str| of_signs.is_match(line) || ["#include", "numba", "-l"].iter().any(|it| line.contains(it));
    let code = lines()
        .filter(may_have_sign)
        .map(|line| &line[..line.len() - comment_of(line, mark).map_or(0, str::len)]);
    let code = Vec::from_iter(code);
    let others: [fn(&str) -> Option<&str>; 3] = [|_| None, header_or_import, library];
    for ((what, words), other) in SIGNS.iter().zip(others) {
        let sign_in = |line| {
            words
                .iter()
                .find_map(|word| find_word(line, word))
                .or_else(|| other(line))
        };
        if let Some(sign) = code.iter().copied().find_map(sign_in) {
            editor.report(
                Concern::ForeignCuda,
                sign,
                format!("by `{}`, this file {what}", sign.trim()),
            );
        }
    }
    Some(editor.finish())
}

/// An include of one of the toolkit's headers, or `from numba import njit, cuda`.
fn header_or_import(line: &str) -> Option<&str> {
    let included = line
        .split_once("#include")
        .and_then(|(_, rest)| rest.split(['<', '>', '"', '\\', ' ']).find(|it| !it.is_empty()));
    let imported = || find_word(line.split_once("from numba import")?.1, "cuda");
    included.filter(|path| Header::find(path).is_some()).or_else(imported)
}

/// One of the toolkit's libraries, as a linker or Cargo is given it.
fn library(line: &str) -> Option<&str> {
    let is_linked = |word: &&str| {
        let for_cargo = || word.contains("link-lib=").then(|| word.rsplit('=').next())?;
        word.strip_prefix("-l")
            .or_else(for_cargo)
            .and_then(Linked::find)
            .is_some()
    };
    runs(line, |c| is_name_char(c) || c == '-' || c == '=').find(is_linked)
}

/// The comment that ends a line. cgo has its C in comments, and a string may hold directives.
fn comment_of<'a>(line: &'a str, mark: &str) -> Option<&'a str> {
    let starts = line.match_indices(mark).map(|(at, _)| at);
    let start = starts
        .into_iter()
        .find(|&at| at == 0 || line[..at].ends_with([' ', '\t']))?;
    let is_code = |it: &&str| line[start..].trim_start_matches(['/', ' ']).starts_with(it);
    (!["#cgo", "#include", "#define"].iter().any(is_code)).then_some(&line[start..])
}

/// Fortran's words may be in capitals.
fn find_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let is_fortrans = word.starts_with("use ") || word.starts_with("attributes");
    let start = if is_fortrans {
        line.to_ascii_lowercase().find(word)
    } else {
        line.find(word)
    }?;
    // `cudaMallocHost` goes on with another word, and `cuInitials` doesn't. `import CUDASpecs` is not Julia's package.
    let continues = |next: char| next.is_lowercase() || word.ends_with(" CUDA") && is_name_char(next);
    let goes_on = word.ends_with(is_name_char) && line[start + word.len()..].starts_with(continues);
    let is_inside_name = goes_on || word.starts_with(is_name_char) && line[..start].ends_with(is_name_char);
    (!is_inside_name).then(|| &line[start..start + word.len()])
}
