//! nvcc's options, from `data/nvcc_flags.tsv`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{filled, rows};

/// The host compiler's flags that change the code, and so must not reach the kernels, as a shell's patterns.
pub const HOST_ONLY: &[&str] = &[
    "-m*",
    "-fapprox-func",
    "-fassociative-math",
    "-fcx-limited-range",
    "-ffast-math",
    "-ffinite-math-only",
    "-ffp-contract=*",
    "-ffp-model=*",
    "-fno-honor-*",
    "-fno-signed-zeros",
    "-freciprocal-math",
    "-fsanitize=*",
    "-funsafe-math-optimizations",
];

/// The host compiler's flags that give up exact arithmetic.
const FAST_MATH: &[&str] = &[
    "-Ofast",
    "-fassociative-math",
    "-ffast-math",
    "-ffinite-math-only",
    "-fno-signed-zeros",
    "-freciprocal-math",
    "-funsafe-math-optimizations",
];

/// What takes fast maths back from the kernels, where they get the host's flags as they are. `text` has all of those.
pub fn exact_kernels(text: &str) -> Vec<&'static str> {
    let is_unfused = ["fmad=false", "fmad false", "-ffp-contract=off"]
        .iter()
        .any(|it| text.contains(it));
    // Without the last, a product with stated rounding would still be fused. clang's libraries go by the other two.
    let contraction = if is_unfused {
        "-ffp-contract=off"
    } else {
        "-ffp-contract=fast-honor-pragmas"
    };
    let flags = [
        "-fno-fast-math",
        "-fno-finite-math-only",
        "-fno-unsafe-math-optimizations",
        contraction,
    ];
    let is_needed = FAST_MATH.iter().any(|flag| text.contains(flag));
    flags
        .into_iter()
        .filter(|_| is_needed)
        .flat_map(|flag| ["-Xarch_device", flag])
        .collect()
}

/// What goes with `-Werror`: HIP asks that every status be looked at, and clang warns of more than nvcc does.
pub const NO_ERRORS: &[&str] = &["-Wno-error=unused", "-Wno-error=pass-failed", "-Wno-error=sign-compare"];
/// The same for a compiler that may be g++, whose `unused` leaves out an unused result.
pub const NO_HOST_ERRORS: &[&str] = &["-Wno-error=unused", "-Wno-error=unused-result"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    None,
    /// After `=`, or as the next word.
    Any,
    /// The same, and nvcc splits it at commas.
    List,
    /// clang takes the short form with `=` as it is.
    NextWord,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Becomes {
    /// Words, in which `{}` stands for the value.
    Words(&'static str),
    /// Its short spelling, which is clang's too.
    Short(&'static str),
    Architecture,
    AssemblerOptions,
    HostOptions,
    LinkerOptions,
    Reported,
}

#[derive(Clone, Copy, Debug)]
pub struct Flag {
    pub becomes: Becomes,
    pub value: Value,
    /// Whether other programs have a flag that is spelled the same.
    pub is_shared: bool,
    /// Why it is dropped or reported.
    pub reason: &'static str,
}

impl Flag {
    /// Each with its spellings.
    pub fn all() -> impl Iterator<Item = (Vec<&'static str>, Self)> {
        rows(include_str!("../../data/nvcc_flags.tsv")).map(Self::from_row)
    }

    pub fn find(name: &str) -> Option<Self> {
        static FLAGS: LazyLock<FxHashMap<&str, Flag>> = LazyLock::new(|| {
            let spelled = |(names, flag): (Vec<_>, Flag)| names.into_iter().map(move |name| (name, flag));
            Flag::all().flat_map(spelled).collect()
        });
        FLAGS.get(name).copied()
    }

    fn from_row([long, short, hip, value, shared, reason]: [&'static str; 6]) -> (Vec<&'static str>, Self) {
        let becomes = match hip {
            "=" => Becomes::Short(short),
            "<architecture>" => Becomes::Architecture,
            "<assembler>" => Becomes::AssemblerOptions,
            "<host>" => Becomes::HostOptions,
            "<linker>" => Becomes::LinkerOptions,
            "!" => Becomes::Reported,
            words => Becomes::Words(filled(words).unwrap_or("")),
        };
        let value = match value {
            "yes" => Value::Any,
            "list" => Value::List,
            "next" => Value::NextWord,
            _ => Value::None,
        };
        let flag = Self {
            becomes,
            value,
            is_shared: shared == "yes",
            reason,
        };
        ([long].into_iter().chain(filled(short)).collect(), flag)
    }
}

pub fn is_host_only(word: &str) -> bool {
    let fits = |pattern: &&str| {
        pattern
            .strip_suffix('*')
            .map_or(word == *pattern, |start| word.starts_with(start))
    };
    HOST_ONLY.iter().any(fits) && !matches!(word, "-m32" | "-m64" | "-mllvm")
}
