//! NVIDIA's libraries that have no HIP form, from `data/foreign_libraries.tsv`.

use std::path::Path;
use std::sync::LazyLock;

use super::{filled, rows};

pub struct ForeignLibrary {
    pub name: &'static str,
    pub headers: &'static str,
    folder: Option<&'static str>,
    signs: &'static str,
    /// AMD's library for the same work.
    pub nearest: &'static str,
}

impl ForeignLibrary {
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<ForeignLibrary>> = LazyLock::new(|| {
            let library = |[name, headers, folder, signs, nearest]: [&'static str; 5]| ForeignLibrary {
                name,
                headers,
                folder: filled(folder),
                signs,
                nearest,
            };
            rows(include_str!("../../data/foreign_libraries.tsv"))
                .map(library)
                .collect()
        });
        &ALL
    }

    /// By an include's path, which may lead through the folders of a copy.
    pub fn of_header(path: &str) -> Option<&'static Self> {
        let endings = std::iter::successors(Some(path), |rest| Some(rest.split_once('/')?.1));
        let matches = |pattern: &str| {
            let fits = |it: &str| {
                pattern
                    .strip_suffix('*')
                    .map_or(it == pattern, |start| it.starts_with(start))
            };
            endings.clone().any(fits)
        };
        Self::all()
            .iter()
            .find(|library| library.headers.split(' ').any(matches))
    }

    /// Whether a file is part of a copy in a folder above it. Beside a bare header, the other files may be the project's.
    pub fn has_copy(folder: &Path, file: &Path) -> bool {
        let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut named = Self::all()
            .iter()
            .filter(|it| it.folder.is_some_and(|part| name.contains(part)));
        named.any(|library| {
            let is_header = || {
                Self::of_header(&file.to_string_lossy().replace('\\', "/")).is_some_and(|it| it.name == library.name)
            };
            let has = |sign: &str| folder.join(sign).is_file() || folder.join("include").join(sign).is_file();
            library
                .signs
                .split(' ')
                .any(|sign| (sign.contains('/') || is_header()) && has(sign))
        })
    }
}
