//! The packages that CMake finds for NVIDIA's libraries, and the variables that they set.

/// Besides the toolkit: NVIDIA's name, ROCm's, and the library that its targets stand for.
///
/// ROCm's own targets for Thrust and CUB would give `-x hip` to g++, and their headers lie with the runtime's.
pub const PACKAGES: &[[&str; 3]] = &[
    ["CCCL", "rocthrust", "cudart"],
    ["CUB", "hipcub", "cudart"],
    ["CUDNN", "miopen", "cudnn"],
    ["CuDNN", "miopen", "cudnn"],
    ["cuDNN", "miopen", "cudnn"],
    ["cudnn", "miopen", "cudnn"],
    ["NCCL", "rccl", "nccl"],
    ["Thrust", "rocthrust", "cudart"],
    ["libcudacxx", "hip", "cudart"],
];

/// The library that a target such as `CUB::CUB` stands for.
pub fn library_of(namespace: &str) -> Option<&'static str> {
    PACKAGES
        .iter()
        .find(|[name, ..]| *name == namespace)
        .map(|[.., library]| *library)
}

/// Whether a variable is one that the search for such a package sets.
pub fn is_result(variable: &str) -> bool {
    PACKAGES.iter().any(|[name, ..]| result(name, variable).is_some())
}

/// What follows a package's name in one of its variables.
pub fn result<'a>(package: &str, variable: &'a str) -> Option<&'a str> {
    let (start, rest) = variable.split_once('_')?;
    let is_usual = matches!(rest, "FOUND" | "INCLUDE_DIR" | "INCLUDE_DIRS" | "LIBRARIES" | "LIBRARY");
    (is_usual && start.eq_ignore_ascii_case(package)).then_some(rest)
}
