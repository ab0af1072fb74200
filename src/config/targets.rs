//! The AMD GPUs and the least ROCm that a project builds for, and what follows for its findings.

use serde::Deserialize;

use super::Version;
use crate::diagnostic::Concern;
use crate::names::rows;

const GPUS: &str = include_str!("../../data/gpus.tsv");

/// The products of half, bf16 and bytes that a port gives to a GPU's matrix cores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MatrixCores {
    None,
    /// Of WMMA's shapes, only 16x16x16.
    Square,
    All,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Gpu {
    pub name: String,
    shared_bytes: u64,
    cores: MatrixCores,
    affected: String,
    stopped: String,
}

impl TryFrom<String> for Gpu {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let processor = name.split(':').next().unwrap_or_default();
        let is_plain = processor.len() > 5 && processor.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-');
        let row = rows::<5>(GPUS)
            .filter(|[start, ..]| is_plain && name.starts_with(start))
            .last();
        let [_, shared, affected, stopped, cores] =
            row.ok_or_else(|| format!("`{name}` is no AMD GPU's name such as gfx942"))?;
        let shared_bytes = shared.parse().unwrap_or(0) * 1024;
        Ok(Self {
            name,
            shared_bytes,
            cores: match cores {
                "all" => MatrixCores::All,
                "square" => MatrixCores::Square,
                _ => MatrixCores::None,
            },
            affected: affected.into(),
            stopped: stopped.into(),
        })
    }
}

/// With no GPU or no version, any may be meant.
#[derive(Clone, Debug, Default)]
pub struct Targets {
    pub gpus: Vec<Gpu>,
    pub rocm: Option<Version>,
}

fn is_among(concern: Concern, names: &str) -> bool {
    names.split(' ').any(|name| name == concern.name())
}

impl Targets {
    pub fn has_rocm_7(&self) -> bool {
        self.rocm >= Some(Version(7, 0))
    }

    /// The most that a block gets on each of the GPUs.
    pub fn shared_bytes(&self) -> u64 {
        self.gpus.iter().map(|gpu| gpu.shared_bytes).min().unwrap_or(64 * 1024)
    }

    /// What each of the GPUs has.
    pub fn matrix_cores(&self) -> MatrixCores {
        self.gpus.iter().map(|gpu| gpu.cores).min().unwrap_or(MatrixCores::All)
    }

    pub fn is_affected_by(&self, concern: Concern) -> bool {
        let depends_on_gpu = || rows(GPUS).any(|[_, _, affected]| is_among(concern, affected));
        match concern {
            Concern::NeedsRocm7 => !self.has_rocm_7(),
            _ => {
                self.gpus.is_empty() || !depends_on_gpu() || self.gpus.iter().any(|it| is_among(concern, &it.affected))
            }
        }
    }

    pub fn is_stopped_by(&self, concern: Concern) -> bool {
        match concern {
            Concern::NeedsRocm7 => self.rocm.is_some() && !self.has_rocm_7(),
            _ => self.gpus.iter().any(|it| is_among(concern, &it.stopped)),
        }
    }
}
