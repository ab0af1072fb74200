//! nvcc's options, from `data/nvcc_flags.tsv`.

use std::cmp::Reverse;
use std::sync::LazyLock;

use globset::Glob;
use rustc_hash::FxHashMap;

use super::{filled, rows};

/// The option whose rows serve for a flag that nvcc doesn't know.
pub const HOST_OPTIONS: &str = "--compiler-options";

/// The warnings that HIP's headers draw from a host compiler, and NVIDIA's don't: every status must be looked at,
/// other functions are deprecated, and some handles and enumerations have other types and members.
pub const HIPS_WARNINGS: &[&str] = &[
    "unused-result",
    "unused-value",
    "deprecated-declarations",
    "switch",
    "format",
];

/// What makes clang take more of what nvcc takes.
pub fn lenient_flags() -> impl Iterator<Item = &'static str> {
    rows(include_str!("../../data/clang_flags.tsv")).map(|[flag, _]| flag)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    None,
    /// After `=`, or as the next word.
    Any,
    /// The same, and clang takes the short form with `=` as it is.
    NextWord,
    /// nvcc splits it at commas.
    List,
    /// A list in which each item has a row of its own.
    Known,
    /// Another program's words, which blanks part too.
    Words,
    /// Such words, which stay together with commas between them.
    Joined,
    /// Such words, in which one with no dash is the value of the one before.
    Settings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Becomes {
    /// Words, in which `{}` stands for the value, and `~` takes back an earlier word.
    Words(&'static str),
    /// Its short spelling, which is clang's too.
    Short(&'static str),
    Architecture,
    /// A file of more options.
    File,
    /// A step that clang doesn't have, and `hipcc-compat` does.
    Step,
    Reported,
}

#[derive(Clone, Copy, Debug)]
pub struct Flag {
    /// In its long spelling.
    pub name: &'static str,
    pub short: Option<&'static str>,
    /// The values that the row is for, if not all.
    pub pattern: Option<&'static str>,
    pub becomes: Becomes,
    pub value: Value,
    /// Whether other programs have a flag that is spelled the same.
    pub is_shared: bool,
    /// Why it is dropped or reported.
    pub reason: &'static str,
}

/// The rows for some values, with the longest pattern first.
static PARTICULAR: LazyLock<Vec<Flag>> = LazyLock::new(|| {
    let mut rows = Vec::from_iter(Flag::rows().filter(|row| row.pattern.is_some()));
    rows.sort_by_key(|row| Reverse(row.pattern.map(str::len)));
    rows
});

/// One for each option. An option that has rows only for some values takes no others.
static GENERAL: LazyLock<Vec<Flag>> = LazyLock::new(|| {
    let mut rows = Vec::from_iter(Flag::rows().filter(|row| row.pattern.is_none()));
    for row in &*PARTICULAR {
        if rows.iter().all(|it| it.name != row.name) {
            rows.push(Flag {
                pattern: None,
                becomes: Becomes::Words(""),
                value: Value::Known,
                ..*row
            });
        }
    }
    rows
});

impl Flag {
    pub fn rows() -> impl Iterator<Item = Self> {
        rows(include_str!("../../data/nvcc_flags.tsv")).map(Self::from_row)
    }

    pub fn general() -> &'static [Self] {
        &GENERAL
    }

    pub fn particular() -> &'static [Self] {
        &PARTICULAR
    }

    /// An option by either of its names.
    pub fn find(name: &str) -> Option<Self> {
        static BY_NAME: LazyLock<FxHashMap<&str, Flag>> = LazyLock::new(|| {
            let named = |&flag: &Flag| flag.names().map(move |name| (name, flag));
            GENERAL.iter().flat_map(named).collect()
        });
        BY_NAME.get(name).copied()
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        [self.name].into_iter().chain(self.short)
    }

    /// The rows that this option has for some of its values.
    pub fn own_rows(self) -> impl Iterator<Item = Self> {
        PARTICULAR.iter().copied().filter(move |row| row.name == self.name)
    }

    /// The row that this option has for one value.
    pub fn row_for(self, value: &str) -> Option<Self> {
        self.own_rows()
            .find(|row| row.pattern.is_some_and(|it| fits(it, value)))
    }

    /// The row's words, with `{}` for the value. None if it has no words of its own.
    pub fn template(self) -> Option<String> {
        let with_value = |name: &str, gap: &str| match self.value {
            Value::None => name.to_owned(),
            _ => format!("{name}{gap}{{}}"),
        };
        match self.becomes {
            Becomes::Words(words) => Some(words.to_owned()),
            Becomes::Short(short) if short.len() == 2 && short != "-o" => Some(with_value(short, "")),
            Becomes::Short(short) => Some(with_value(short, " ")),
            Becomes::Step => Some(with_value(self.name, " ")),
            Becomes::Architecture | Becomes::File | Becomes::Reported => None,
        }
    }

    fn from_row([long, short, hip, value, shared, reason]: [&'static str; 6]) -> Self {
        let (name, pattern) = long.split_once('=').map_or((long, None), |(it, rest)| (it, Some(rest)));
        let becomes = match hip {
            "=" => Becomes::Short(short),
            "<architecture>" => Becomes::Architecture,
            "<file>" => Becomes::File,
            "<step>" => Becomes::Step,
            "!" => Becomes::Reported,
            words => Becomes::Words(filled(words).unwrap_or("")),
        };
        let value = match value {
            "yes" => Value::Any,
            "next" => Value::NextWord,
            "list" => Value::List,
            "words" => Value::Words,
            "joined" => Value::Joined,
            "settings" => Value::Settings,
            _ => Value::None,
        };
        Self {
            name,
            short: filled(short).and_then(|it| it.split('=').next()),
            pattern,
            becomes,
            value,
            is_shared: shared == "yes",
            reason,
        }
    }
}

fn fits(pattern: &str, value: &str) -> bool {
    // A glob is slow to compile, and most values differ in the text before the first sign.
    match pattern.find(['*', '[']) {
        None => pattern == value,
        Some(at) => {
            value.starts_with(&pattern[..at]) && Glob::new(pattern).is_ok_and(|it| it.compile_matcher().is_match(value))
        }
    }
}
