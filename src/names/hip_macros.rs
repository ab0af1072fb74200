//! The macros that ROCm's headers leave defined under names that a project may use, from `data/hip_macros.tsv`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Library, rows};

/// Each with the library whose header defines it.
pub static HIP_MACROS: LazyLock<FxHashMap<&str, Library>> = LazyLock::new(|| {
    let from_row = |[name, library]: [&'static str; 2]| Some((name, Library::from_key(library)?));
    rows(include_str!("../../data/hip_macros.tsv"))
        .filter_map(from_row)
        .collect()
});
