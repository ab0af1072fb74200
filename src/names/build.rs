//! nvcc's flags and NVIDIA's libraries, from `data/nvcc_flags.tsv` and `data/libraries.tsv`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{filled, rows};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    None,
    /// After `=`, or as the next word.
    Any,
    /// clang takes the form with `=` as it is.
    NextWord,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Becomes {
    /// Words, in which `{}` stands for the value.
    Words(&'static str),
    Architecture,
    HostOptions,
    LinkerOptions,
    Reported,
}

#[derive(Clone, Copy, Debug)]
pub struct Flag {
    pub becomes: Becomes,
    pub value: Value,
    /// Whether other compilers have a flag that is spelled the same.
    pub is_shared: bool,
}

impl Flag {
    /// Each with its name, sorted.
    pub fn all() -> impl Iterator<Item = (&'static str, Self)> {
        rows(include_str!("../../data/nvcc_flags.tsv")).map(Self::from_row)
    }

    pub fn find(name: &str) -> Option<Self> {
        static FLAGS: LazyLock<FxHashMap<&str, Flag>> = LazyLock::new(|| Flag::all().collect());
        FLAGS.get(name).copied()
    }

    fn from_row([name, hip, value, shared]: [&'static str; 4]) -> (&'static str, Self) {
        let becomes = match hip {
            "<architecture>" => Becomes::Architecture,
            "<host>" => Becomes::HostOptions,
            "<linker>" => Becomes::LinkerOptions,
            "!" => Becomes::Reported,
            words => Becomes::Words(filled(words).unwrap_or("")),
        };
        let value = match value {
            "yes" => Value::Any,
            "next" => Value::NextWord,
            _ => Value::None,
        };
        (
            name,
            Self {
                becomes,
                value,
                is_shared: shared == "yes",
            },
        )
    }
}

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
