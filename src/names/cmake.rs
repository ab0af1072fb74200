//! CMake's names for CUDA that have a plain counterpart, from `data/cmake_names.tsv`.

use super::rows;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CmakeName {
    /// It is the language's, and has `HIP` for `CUDA`.
    OfLanguage,
    /// A project sets it to say where the toolkit is.
    Folder,
    Headers(&'static str),
    Renamed(&'static str),
}

impl CmakeName {
    pub fn find(name: &str) -> Option<Self> {
        let fits = |pattern: &str| {
            pattern
                .strip_suffix('*')
                .map_or(pattern == name, |start| name.starts_with(start))
        };
        let table = name
            .contains("CUDA")
            .then_some(include_str!("../../data/cmake_names.tsv"))?;
        Some(
            match rows::<3>(table)
                .filter(|[cuda, ..]| fits(cuda))
                .max_by_key(|[cuda, ..]| cuda.len())?
            {
                [_, "language", _] => Self::OfLanguage,
                [_, "folder", _] => Self::Folder,
                [_, hip, "headers"] => Self::Headers(hip),
                [_, hip, _] => Self::Renamed(hip),
            },
        )
    }
}

/// The value that a variable with the toolkit's version gets.
pub fn presented_version(name: &str) -> Option<&'static str> {
    let stem = name
        .trim_end_matches("_MAJOR")
        .trim_end_matches("_MINOR")
        .trim_end_matches("_STRING");
    let is_version = matches!(
        stem,
        "CUDA_VERSION" | "CUDAToolkit_VERSION" | "CMAKE_CUDA_COMPILER_VERSION"
    );
    is_version.then_some(match &name[stem.len()..] {
        "_MAJOR" => "12",
        "_MINOR" => "9",
        _ => "12.9",
    })
}
