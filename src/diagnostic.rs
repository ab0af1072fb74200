//! The kinds of thing that a port leaves to a person, and the findings that report them.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::edit::Span;

/// An error won't compile for AMD. A warning compiles, and may behave differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    /// It is shown, and fails no check.
    Note,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        })
    }
}

macro_rules! concerns {
    ($($variant:ident $name:literal $severity:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Concern { $($variant,)* }

        impl Concern {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub fn severity(self) -> Severity {
                match self { $(Self::$variant => Severity::$severity,)* }
            }
        }
    };
}

// The names are stable. Each has a page in data/findings.toml.
concerns! {
    BuildFile "build-file" Error,
    ChangedSignature "changed-signature" Error,
    CompileError "compile-error" Error,
    Cudnn "cudnn" Error,
    DeviceLaunch "device-launch" Error,
    EmptyKernel "empty-kernel" Error,
    HiddenFunction "hidden-function" Error,
    InlinePtx "inline-ptx" Error,
    Libcudacxx "libcudacxx" Error,
    MergedNames "merged-names" Error,
    NeedsCompat "needs-compat" Error,
    PastedName "pasted-name" Error,
    UnknownRule "unknown-rule" Error,
    UnsupportedApi "unsupported-api" Error,
    UnsupportedHeader "unsupported-header" Error,
    Untranslated "untranslated" Error,
    WarpMask "warp-mask" Error,
    Wmma "wmma" Error,
    BuildSetting "build-setting" Warning,
    CacheHint "cache-hint" Warning,
    ComputeCapability "compute-capability" Warning,
    CudaSourceString "cuda-source-string" Warning,
    DeviceTable "device-table" Warning,
    DivergentSync "divergent-sync" Warning,
    EnumAsInteger "enum-as-integer" Warning,
    EnvironmentString "environment-string" Warning,
    ExecutionSpace "execution-space" Warning,
    Fp8Format "fp8-format" Warning,
    ForeignCuda "foreign-cuda" Warning,
    HiddenCode "hidden-code" Warning,
    LaunchKept "launch-kept" Warning,
    LibraryString "library-string" Warning,
    MatrixCores "matrix-cores" Warning,
    MissingReturn "missing-return" Warning,
    MovedFile "moved-file" Warning,
    NeedsRocm7 "needs-rocm-7" Warning,
    RandomSequence "random-sequence" Warning,
    RefusedCall "refused-call" Warning,
    SharedMemory "shared-memory" Warning,
    SilentChange "silent-change" Warning,
    TextureFetch "texture-fetch" Warning,
    TextureFilter "texture-filter" Warning,
    UnreadHeader "unread-header" Warning,
    Unsure "unsure" Warning,
    VectorAlignment "vector-alignment" Warning,
    WarpSpinLock "warp-spin-lock" Warning,
    WarpWidth "warp-width" Warning,
    ForcedMarks "forced-marks" Note,
    FragmentLayout "fragment-layout" Note,
    NativeWidth "native-width" Note,
    OwnPort "own-port" Note,
    UnusedPtx "unused-ptx" Note,
}

/// Roughly what it takes a person who knows the code to deal with one kind of finding in one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Effort {
    Days,
    Hours,
    Minutes,
}

impl Effort {
    pub const ALL: [Self; 3] = [Self::Days, Self::Hours, Self::Minutes];

    pub fn name(self) -> &'static str {
        match self {
            Self::Days => "days",
            Self::Hours => "hours",
            Self::Minutes => "minutes",
        }
    }
}

/// What `explain` prints about a kind of finding.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    pub summary: String,
    pub why: String,
    pub example: String,
    /// The next step, which also closes each finding.
    pub fix: String,
    pub effort: Effort,
}

impl Concern {
    pub fn page(self) -> &'static Page {
        static PAGES: LazyLock<BTreeMap<String, Page>> =
            LazyLock::new(|| toml::from_str(include_str!("../data/findings.toml")).expect("a test reads every page"));
        &PAGES[self.name()]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|concern| concern.name() == name)
    }
}

/// Up to five known names that look like a mistyped one, the closest first.
pub fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let name = name.to_lowercase();
    let likeness = |other: &str| strsim::normalized_damerau_levenshtein(&name, &other.to_lowercase());
    let mut near: Vec<_> = known
        .map(|other| (likeness(other), other))
        .filter(|(score, _)| *score >= 0.5)
        .collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    near.into_iter().take(5).map(|(_, other)| other).collect()
}

/// A place in one file that a person has to look at.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finding {
    pub span: Span,
    pub concern: Concern,
    pub message: String,
    /// The name of the rule that gave it, if one did.
    pub rule: Option<&'static str>,
}

impl Finding {
    pub fn new(span: Span, concern: Concern, message: String) -> Self {
        Self {
            span,
            concern,
            message,
            rule: None,
        }
    }

    /// Whether a name in the settings or in a comment means it. One that is both a kind's and a rule's means the kind.
    pub fn is_named(&self, name: &str) -> bool {
        self.concern.name() == name || self.rule == Some(name) && Concern::named(name).is_none()
    }
}
