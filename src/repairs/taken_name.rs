//! Gives another name, in AMD's builds, to a project's type that has the name of one of HIP's.

use super::site::{Reader, Spot};
use super::{Mend, Repair, Site};
use crate::names::{Name, vector_size};

pub const REPAIR: Repair = Repair {
    query: query!("taken-name"),
    errors: &["redefinition of '", "typedef redefinition with different types"],
    mends,
};

fn mends(site: &Site) -> Vec<Mend> {
    let is_hips = site
        .refusal
        .notes_like("previous de")
        .any(|it| site.spots(it).is_empty());
    let mend = |spot: Spot| {
        let name = spot.node.text();
        // With one of CUDA's names, it stands in for that type in other builds.
        let is_cudas = Name::find(&name).is_some() || vector_size(&name).is_some() || name == "dim3";
        let declaration = spot.node.near_ancestors().last()?;
        let rename = format!("#define {name} own_{name}");
        // The name is in symbols, so a host compiler that has none of HIP's macros must rename it too.
        let lines = match spot.file.reader {
            Reader::Hip => rename,
            Reader::Both => format!("#if __has_include(<hipify_aliases.h>)\n{rename}\n#endif"),
            Reader::Copy => format!("#ifdef __HIP_PLATFORM_AMD__\n{rename}\n#endif"),
        };
        (is_hips && !is_cudas && !spot.node.is_in_macro()).then(|| spot.put_above(declaration, lines))
    };
    site.matches(site.error())
        .into_iter()
        .filter_map(|it| mend(it.0))
        .collect()
}
