//! NVIDIA's libraries, from `data/libraries.tsv`.

use std::sync::LazyLock;

use super::{filled, rows};

#[derive(Clone, Copy, Debug)]
pub enum Linked {
    Ported {
        library: Option<&'static str>,
        target: &'static str,
        package: Option<&'static str>,
    },
    Missing,
}

impl Linked {
    /// Each with the name that `-l` takes.
    pub fn all() -> &'static [(&'static str, Self)] {
        static ALL: LazyLock<Vec<(&str, Linked)>> = LazyLock::new(|| {
            rows(include_str!("../../data/libraries.tsv"))
                .map(Linked::from_row)
                .collect()
        });
        &ALL
    }

    pub fn find(name: &str) -> Option<Self> {
        Some(Self::all().iter().find(|(cuda, _)| cuda.eq_ignore_ascii_case(name))?.1)
    }

    fn from_row([cuda, library, target, package]: [&'static str; 4]) -> (&'static str, Self) {
        let linked = if library == "!" {
            Self::Missing
        } else {
            Self::Ported {
                library: filled(library),
                target,
                package: filled(package),
            }
        };
        (cuda, linked)
    }
}
