//! CUDA's names and their HIP forms, from `data/names.tsv`.

use std::ops::BitOr;
use std::sync::LazyLock;

use super::{filled, rows};

macro_rules! libraries {
    ($($variant:ident $key:literal $title:literal $header:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Library { $($variant,)* }

        impl Library {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn from_key(key: &str) -> Option<Self> {
                match key { $($key => Some(Self::$variant),)* _ => None }
            }

            pub fn title(self) -> &'static str {
                match self { $(Self::$variant => $title,)* }
            }

            /// The HIP header that declares the library's names.
            pub fn header(self) -> &'static str {
                match self { $(Self::$variant => $header,)* }
            }
        }
    };
}

libraries! {
    Runtime "runtime" "runtime" "hip/hip_runtime.h",
    Driver "driver" "driver" "hip/hip_runtime.h",
    Device "device" "device functions" "hip/hip_runtime.h",
    Property "property" "version properties" "hip/library_types.h",
    Nvrtc "nvrtc" "NVRTC" "hip/hiprtc.h",
    Half "half" "half" "hip/hip_fp16.h",
    Bf16 "bf16" "bf16" "hip/hip_bf16.h",
    Fp8 "fp8" "fp8, fp6 and fp4" "hip/hip_fp8.h",
    Complex "complex" "complex" "hip/hip_complex.h",
    Constants "constants" "math constants" "hip/hip_math_constants.h",
    Blas "blas" "cuBLAS" "hipblas/hipblas.h",
    BlasLt "blaslt" "cuBLASLt" "hipblaslt/hipblaslt.h",
    Sparse "sparse" "cuSPARSE" "hipsparse/hipsparse.h",
    SparseLt "sparselt" "cuSPARSELt" "hipsparselt/hipsparselt.h",
    Solver "solver" "cuSOLVER" "hipsolver/hipsolver.h",
    Fft "fft" "cuFFT" "hipfft/hipfft.h",
    Rand "rand" "cuRAND" "hiprand/hiprand.h",
    Cub "cub" "CUB" "hipcub/hipcub.hpp",
    Thrust "thrust" "Thrust" "thrust/execution_policy.h",
    Groups "groups" "cooperative groups" "hip/hip_cooperative_groups.h",
    Nvtx "nvtx" "NVTX" "roctracer/roctx.h",
    Nccl "nccl" "NCCL" "rccl/rccl.h",
    Cudnn "cudnn" "cuDNN" "",
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Libraries(u32);

impl Libraries {
    /// What nvcc gives a file without an include.
    pub const IMPLICIT: Self = Self(1 << Library::Runtime as u32 | 1 << Library::Device as u32);

    pub fn has(self, library: Library) -> bool {
        self.0 & (1 << library as u32) != 0
    }
}

impl BitOr for Libraries {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Library> for Libraries {
    fn from_iter<I: IntoIterator<Item = Library>>(libraries: I) -> Self {
        Self(
            libraries
                .into_iter()
                .fold(0, |bits, library| bits | 1 << library as u32),
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    Function,
    Type,
    /// A name that can follow `struct`, `union` or `enum`.
    Tag,
    Constant,
    Macro,
}

/// What a plain rename does not preserve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difference {
    /// The enumerator has another number.
    Value,
    /// HIP's name is only a typedef, so `struct` can't stand before it.
    Untagged,
    /// HIP's function takes only these numbers of arguments, separated by commas.
    Arguments(&'static str),
}

#[derive(Debug)]
pub struct Name {
    pub cuda: &'static str,
    pub hip: Option<&'static str>,
    pub library: Library,
    pub kind: NameKind,
    pub needs_rocm_7: bool,
    pub difference: Option<Difference>,
}

impl Name {
    /// Every row, sorted by CUDA name.
    pub fn all() -> &'static [Self] {
        static NAMES: LazyLock<Vec<Name>> = LazyLock::new(|| {
            rows(include_str!("../../data/names.tsv"))
                .filter_map(Name::from_row)
                .collect()
        });
        &NAMES
    }

    pub fn find(cuda: &str) -> Option<&'static Self> {
        Self::starting_with(cuda).first().filter(|name| name.cuda == cuda)
    }

    pub fn starting_with(prefix: &str) -> &'static [Self] {
        let rest = &Self::all()[Self::all().partition_point(|name| name.cuda < prefix)..];
        &rest[..rest.partition_point(|name| name.cuda.starts_with(prefix))]
    }

    /// What a reader should know that the table's columns don't say.
    pub fn caveat(&self) -> Option<&'static str> {
        rows(include_str!("../../data/caveats.tsv"))
            .find(|[cuda, _]| *cuda == self.cuda)
            .map(|[_, caveat]| caveat)
    }

    /// Whether HIP spells it as CUDA does.
    pub fn is_kept(&self) -> bool {
        self.hip == Some(self.cuda)
    }

    fn from_row([cuda, hip, library, kind, rocm, differs]: [&'static str; 6]) -> Option<Self> {
        let kind = match kind {
            "function" => NameKind::Function,
            "type" => NameKind::Type,
            "tag" => NameKind::Tag,
            "constant" => NameKind::Constant,
            _ => NameKind::Macro,
        };
        let difference = match differs {
            "value" => Some(Difference::Value),
            "untagged" => Some(Difference::Untagged),
            _ => differs.strip_prefix("arguments:").map(Difference::Arguments),
        };
        let library = Library::from_key(library)?;
        Some(Self {
            cuda,
            hip: filled(hip),
            library,
            kind,
            needs_rocm_7: rocm == "7",
            difference,
        })
    }
}
