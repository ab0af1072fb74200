//! What ROCm's structs and namespaces hold, from `data/absent.tsv`, `data/cub.tsv` and `data/thrust.tsv`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{filled, rows};

/// The members that one of HIP's structs lacks, each by its way from the struct, such as `handle.nvSciSyncObj`.
pub fn absent_members(hip: &str) -> impl Iterator<Item = &'static str> + use<> {
    static ALL: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
        rows(include_str!("../../data/absent.tsv"))
            .map(<(_, _)>::from)
            .collect()
    });
    ALL.get(hip).copied().unwrap_or_default().split_whitespace()
}

/// Whether hipCUB has a name of CUB's namespace.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InCub {
    Always,
    FromRocm7,
    Never,
}

impl InCub {
    /// None if neither library has it.
    pub fn find(name: &[u8]) -> Option<Self> {
        static ALL: LazyLock<FxHashMap<&[u8], InCub>> = LazyLock::new(|| {
            let from_row = |[name, rocm]: [&'static str; 2]| match rocm {
                "-" => (name.as_bytes(), InCub::Never),
                "7" => (name.as_bytes(), InCub::FromRocm7),
                _ => (name.as_bytes(), InCub::Always),
            };
            rows(include_str!("../../data/cub.tsv")).map(from_row).collect()
        });
        ALL.get(name).copied()
    }
}

pub struct ThrustHeader {
    pub path: &'static str,
    names: &'static str,
    includers: &'static str,
}

impl ThrustHeader {
    fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<ThrustHeader>> = LazyLock::new(|| {
            let from_row = |[path, names, includers]: [&'static str; 3]| ThrustHeader {
                path,
                names,
                includers: filled(includers).unwrap_or_default(),
            };
            rows(include_str!("../../data/thrust.tsv")).map(from_row).collect()
        });
        &ALL
    }

    pub fn find(path: &str) -> Option<&'static Self> {
        Self::all().get(Self::all().binary_search_by_key(&path, |it| it.path).ok()?)
    }

    pub fn declaring(name: &[u8]) -> Option<&'static Self> {
        static BY_NAME: LazyLock<FxHashMap<&[u8], &ThrustHeader>> = LazyLock::new(|| {
            let names = |header: &'static ThrustHeader| header.names.split(' ').map(move |it| (it.as_bytes(), header));
            ThrustHeader::all().iter().flat_map(names).collect()
        });
        BY_NAME.get(name).copied()
    }

    /// Itself, and the headers that include it in every ROCm.
    pub fn providers(&self) -> impl Iterator<Item = &'static str> {
        let includers = self.includers.split_whitespace().filter_map(Self::find);
        std::iter::once(self.path).chain(includers.map(|it| it.path))
    }
}
