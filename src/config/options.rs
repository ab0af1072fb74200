//! The choices that shape one file's translation.

use std::path::Path;

use serde::Deserialize;

use super::{Capability, Policy, Targets};
use crate::names::Pairs;
use crate::names::torch::Tables;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LaunchStyle {
    #[default]
    Chevrons,
    Ggl,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WarpModel {
    /// 32 lanes on every GPU.
    #[default]
    Cuda,
    Native,
}

/// How a generated copy names its source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SourcePaths {
    /// From the project's folder, so that the copy is the same on every machine.
    Relative,
    Absolute,
    /// Not at all, and it doesn't say that it is generated.
    Off,
}

#[derive(Debug)]
pub struct Options {
    pub launch: LaunchStyle,
    pub warp: WarpModel,
    pub capability: Capability,
    pub targets: Targets,
    pub compat: bool,
    pub guards: bool,
    pub static_casts: bool,
    /// Whether the sources must still build for NVIDIA, so that `hip_compat/` does what it can in place of edits.
    pub keeps_cuda: bool,
    /// The settings' own pairs of names and of include paths.
    pub custom: Pairs,
    /// The names of the rules that are switched off.
    pub disabled: Vec<String>,
    /// The tables of a PyTorch profile.
    pub torch: Option<Tables>,
    pub policy: Policy,
}

impl Options {
    pub fn disables(&self, rule: &str) -> bool {
        self.disabled.iter().any(|name| name == rule)
    }
}

/// What a file's suffix says about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Language {
    Cuda,
    Hip,
    CudaHeader,
    Cpp,
    C,
    Header,
    /// A piece of another file, such as `.inl`.
    Fragment,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        let suffix = path.extension()?.to_str()?;
        Some(match suffix.to_ascii_lowercase().as_str() {
            "cu" => Self::Cuda,
            "hip" => Self::Hip,
            "cuh" => Self::CudaHeader,
            "c" if suffix == "c" => Self::C,
            "c" | "cc" | "cpp" | "cxx" | "c++" => Self::Cpp,
            "h" | "hh" | "hpp" | "hxx" | "h++" => Self::Header,
            // A template or a variant, such as `main.cu.in`, is what the build makes of it.
            "in" | "cuda" => return Self::of(Path::new(path.file_stem()?)),
            "inl" | "ipp" | "tpp" | "tcc" | "txx" | "cuinc" => Self::Fragment,
            _ => return None,
        })
    }

    pub fn is_gpu(self) -> bool {
        matches!(self, Self::Cuda | Self::Hip | Self::CudaHeader)
    }

    pub fn is_surely_cpp(self) -> bool {
        matches!(self, Self::Cuda | Self::Hip | Self::CudaHeader | Self::Cpp)
    }

    /// Whether a compiler is run on it, so that it starts a translation unit.
    pub fn is_compiled(self) -> bool {
        matches!(self, Self::Cuda | Self::Hip | Self::Cpp | Self::C)
    }
}
