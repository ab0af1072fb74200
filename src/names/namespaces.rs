//! The toolkit's namespaces that ROCm lacks, and what supplies their names.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::compat::Part;
use super::rows;
use crate::diagnostic::Concern;

/// A name in WMMA's or libcu++'s namespaces.
#[derive(Clone, Copy)]
pub struct Foreign {
    /// What reports it, where there is no part to supply it.
    pub concern: Concern,
    pub part: Option<Part>,
}

impl Foreign {
    /// By the names of a qualified name, from the outermost.
    pub fn find(path: &[&str]) -> Option<Self> {
        static LIBCUDACXX: LazyLock<FxHashMap<&str, Option<Part>>> = LazyLock::new(|| {
            let rows = rows(include_str!("../../data/libcudacxx.tsv"));
            rows.map(|[name, part]| (name, Part::from_name(part))).collect()
        });
        // Operands of fewer than 8 bits are in `experimental`.
        let is_narrow = path.contains(&"experimental") || path.contains(&"bmma_sync");
        let (concern, part) = match *path {
            ["nvcuda", ..] | ["wmma", _, ..] => (Concern::Wmma, (!is_narrow).then_some(Part::Wmma)),
            ["cuda", "std"] => (Concern::Libcudacxx, Some(Part::CudaStd)),
            ["cuda", "std", name, ..] => (
                Concern::Libcudacxx,
                LIBCUDACXX.get(&*format!("std::{name}")).copied().flatten(),
            ),
            ["cuda", name, ..] => (Concern::Libcudacxx, *LIBCUDACXX.get(name)?),
            _ => return None,
        };
        Some(Self { concern, part })
    }
}
