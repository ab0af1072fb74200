//! The toolkit's headers and what becomes of each, from `data/headers.tsv`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::compat::Part;
use super::{Libraries, Library, filled, rows};
use crate::diagnostic::Concern;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Port {
    Becomes(&'static str),
    /// A part of the compatibility header supplies what it declares, beside this header.
    Supplied(&'static str, Part),
    /// ROCm has nothing to include in its place.
    Reported(Concern),
}

#[derive(Debug)]
pub struct Header {
    pub cuda: &'static str,
    pub port: Port,
    /// The libraries whose names NVIDIA's header declares, through its own includes too.
    pub libraries: Libraries,
    /// What is reported where the part that supplies it is switched off.
    pub without_part: Option<Concern>,
}

struct Table {
    by_cuda: FxHashMap<&'static str, Header>,
    /// Rows that end in `*`, and stand for every path that starts so.
    prefixes: Vec<&'static str>,
    by_hip: FxHashMap<&'static str, Libraries>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table {
        by_cuda: FxHashMap::default(),
        prefixes: Vec::new(),
        by_hip: FxHashMap::default(),
    };
    for [cuda, hip, libraries, part, without] in rows(include_str!("../../data/headers.tsv")) {
        let libraries = libraries.split(',').filter_map(Library::from_key).collect();
        let ported = Part::from_name(part).map_or(Port::Becomes(hip), |part| Port::Supplied(hip, part));
        let port = Concern::named(hip).map_or(ported, Port::Reported);
        if port == Port::Becomes(hip) && hip != cuda {
            let known = table.by_hip.entry(hip).or_default();
            *known = *known | libraries;
        }
        if cuda.ends_with('*') {
            table.prefixes.push(cuda);
        }
        table.by_cuda.insert(
            cuda,
            Header {
                cuda,
                port,
                libraries,
                without_part: Concern::named(without),
            },
        );
    }
    table
});

/// `cuda`, or `cuda-12.9`.
fn is_toolkit_folder(name: &str) -> bool {
    name.trim_end_matches(|it: char| it.is_ascii_digit() || "-.".contains(it)) == "cuda"
}

impl Header {
    /// A path as it is from the toolkit's include folder. It may be a whole one, or lead through a copy of CUB.
    pub fn usual_path(path: &str) -> &str {
        let is_cubs = |it: &&str| *it == "cub/cub.cuh" || TABLE.by_cuda.contains_key(it);
        match path.strip_prefix('/').and_then(|rest| rest.split_once("/include/")) {
            Some((above, below)) if above.split('/').any(is_toolkit_folder) => below,
            _ => path
                .rfind("/cub/")
                .map(|at| &path[at + 1..])
                .filter(is_cubs)
                .unwrap_or(path),
        }
    }

    pub fn find(path: &str) -> Option<&'static Self> {
        let path = Self::usual_path(path);
        let by_prefix = || {
            TABLE
                .prefixes
                .iter()
                .rfind(|row| path.starts_with(&row[..row.len() - 1]))
        };
        TABLE.by_cuda.get(path).or_else(|| TABLE.by_cuda.get(by_prefix()?))
    }

    /// The part that its include asks for too, and the namespaces of which one must be open for that, if any.
    pub fn extra_part(&self) -> Option<(Part, Vec<&'static str>)> {
        let Port::Becomes(hip) = self.port else { return None };
        let mut rows = rows::<3>(include_str!("../../data/header_parts.tsv"));
        let [_, part, open] = rows.find(|[start, ..]| self.cuda.starts_with(start) || hip.starts_with(start))?;
        Some((Part::from_name(part)?, open.split(' ').filter_map(filled).collect()))
    }

    /// What the include of a header that is already ROCm's stands for.
    pub fn libraries_of_hip(path: &str) -> Option<Libraries> {
        TABLE.by_hip.get(path).copied()
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        TABLE.by_cuda.values()
    }
}
