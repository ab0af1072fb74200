//! The compute capability of the NVIDIA GPU that a port emulates.

use std::fmt;

use serde::Deserialize;

/// As `__CUDA_ARCH__` gives it: 860 for 8.6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "Version")]
pub struct Capability(pub i64);

impl Capability {
    /// Those that NVIDIA's GPUs have had, from the oldest that CUDA 11 takes.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        let older = [350, 370, 500, 520, 530, 600, 610, 620, 700, 720, 750];
        let newer = [800, 860, 870, 890, 900, 1000, 1010, 1030, 1100, 1200, 1210];
        older.into_iter().chain(newer).map(Self)
    }
}

impl Default for Capability {
    fn default() -> Self {
        Self(800)
    }
}

impl fmt::Display for Capability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 100, self.0 % 100 / 10)
    }
}

impl TryFrom<Version> for Capability {
    type Error = String;

    fn try_from(Version(major, minor): Version) -> Result<Self, String> {
        let known = Self::all().find(|it| (it.0 / 100, it.0 % 100 / 10) == (major.into(), minor.into()));
        known.ok_or_else(|| format!("no NVIDIA GPU has the capability {major}.{minor}; write one such as 7.5 or 8.0"))
    }
}

/// A major and a minor number, which a settings file may have in quotes or as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Version(pub u16, pub u16);

impl std::str::FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut numbers = text.split('.').chain(["0"]).map(str::parse);
        match (numbers.next(), numbers.next()) {
            (Some(Ok(major)), Some(Ok(minor))) => Ok(Self(major, minor)),
            _ => Err(format!("`{text}` is no version such as 7.0")),
        }
    }
}

impl TryFrom<toml::Value> for Version {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        value.as_str().map_or_else(|| value.to_string().parse(), str::parse)
    }
}
