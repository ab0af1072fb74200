//! The parts of `hipify_compat.h`, and the CUDA names that each serves.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::{Library, filled, rows};

pub const FILE_NAME: &str = "hipify_compat.h";
/// A file asks for a part by defining this, followed by the part's name in capitals.
pub const REQUEST_PREFIX: &str = "HIPIFY_USE_";

pub(super) const PART_MARK: &str = "// ---- part: ";

macro_rules! parts {
    ($($variant:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Part { $($variant,)* }

        impl Part {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub(super) fn text(self) -> &'static str {
                match self { $(Self::$variant => include_str!(concat!("../../compat/", $name, ".h")),)* }
            }
        }
    };
}

// A part stands after those that it builds on.
parts! {
    VectorOperators "vector_operators",
    OwnMacros "own_macros",
    LaneNames "lane_names",
    HostFloats "host_floats",
    Numbers "numbers",
    Exchanges "exchanges",
    Instructions "instructions",
    Bf16Casts "bf16_casts",
    HalfCasts "half_casts",
    SmallFloats "small_floats",
    Advice "advice",
    Arrays "arrays",
    Atomics "atomics",
    Attributes "attributes",
    Bf16 "bf16",
    Blas "blas",
    BlasLegacy "blas_legacy",
    BlasLt "blas_lt",
    Capability "capability",
    Comparisons "comparisons",
    Complex "complex",
    Conversions "conversions",
    CudnnDescriptors "cudnn_descriptors",
    CudnnTensors "cudnn_tensors",
    CudnnLayers "cudnn_layers",
    Cudnn "cudnn",
    Division "division",
    Driver "driver",
    EarlyLaunch "early_launch",
    Errors "errors",
    Fft "fft",
    FloatMath "float_math",
    Fp8 "fp8",
    Fp8Types "fp8_types",
    Glm "glm",
    Groups "groups",
    Coalesced "coalesced",
    Half "half",
    HostMath "host_math",
    Integer "integer",
    Language "language",
    Memory "memory",
    MinMax "min_max",
    Nvml "nvml",
    Roctx "roctx",
    Nvtx "nvtx",
    Overloads "overloads",
    Ptx "ptx",
    Rand "rand",
    RandScope "rand_scope",
    RawHalf "raw_half",
    RoundMode "round_mode",
    Rounding "rounding",
    Rtc "rtc",
    Runtime "runtime",
    Seeds "seeds",
    Simd "simd",
    Sobol "sobol",
    Sparse "sparse",
    Textures "textures",
    TextureReferences "texture_references",
    ThreadStreams "thread_streams",
    Timer "timer",
    Torch "torch",
    Vectors "vectors",
    Warp "warp",
    WaveSize "wave_size",
    Tiles "tiles",
    PtxOperands "ptx_operands",
    PtxInteger "ptx_integer",
    PtxFloat "ptx_float",
    PtxMemory "ptx_memory",
    PtxWarp "ptx_warp",
    MatrixCores "matrix_cores",
    PtxMatrix "ptx_matrix",
    FragmentLayout "fragment_layout",
    Wmma "wmma",
    Cub "cub",
    SmallLimits "small_limits",
    CudaStd "cuda_std",
    CudaAtomic "cuda_atomic",
    CudaBarrier "cuda_barrier",
    CudaMath "cuda_math",
}

pub type Parts = BTreeSet<Part>;

impl Part {
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|part| part.name().eq_ignore_ascii_case(name))
    }

    /// Whether it changes what ROCm's headers declare, so that it must come before all of them.
    pub fn comes_first(self) -> bool {
        use Part::*;
        self.precedes_runtime()
            || matches!(
                self,
                Bf16Casts
                    | Blas
                    | BlasLegacy
                    | BlasLt
                    | Coalesced
                    | FragmentLayout
                    | Glm
                    | Groups
                    | HalfCasts
                    | RandScope
                    | Tiles
            )
    }

    /// Whether it must come before the runtime's header, which the other parts build on.
    pub(super) fn precedes_runtime(self) -> bool {
        matches!(self, Self::VectorOperators | Self::OwnMacros)
    }

    /// Whether it only changes what code means, so that no edit names anything of it.
    pub fn is_unnamed(self) -> bool {
        use Part::*;
        self.precedes_runtime()
            || matches!(
                self,
                Advice
                    | Arrays
                    | Seeds
                    | Textures
                    | TextureReferences
                    | Bf16Casts
                    | Coalesced
                    | Division
                    | FloatMath
                    | FragmentLayout
                    | HalfCasts
                    | HostMath
                    | MinMax
                    | Tiles
            )
    }

    /// The parts whose code it calls.
    fn builds_on(self) -> &'static [Self] {
        match self {
            Self::Half | Self::Bf16 => &[Self::SmallFloats],
            Self::BlasLegacy | Self::BlasLt => &[Self::Blas],
            Self::Bf16Casts | Self::Fp8 | Self::HalfCasts => &[Self::HostFloats, Self::Numbers],
            Self::SmallFloats => &[Self::HostFloats, Self::Instructions, Self::Numbers],
            Self::Division | Self::Integer | Self::Memory => &[Self::Instructions],
            Self::Coalesced => &[Self::Groups],
            Self::Tiles => &[Self::Groups, Self::WaveSize],
            Self::Groups => &[Self::Exchanges, Self::LaneNames],
            Self::Warp => &[Self::Capability, Self::Exchanges, Self::LaneNames],
            Self::Fp8Types => &[Self::Fp8],
            Self::Conversions | Self::Rounding => &[Self::Numbers],
            Self::Textures | Self::TextureReferences => &[Self::Arrays],
            Self::Nvtx => &[Self::Roctx],
            Self::Attributes | Self::Rtc => &[Self::Capability],
            Self::CudnnTensors => &[Self::CudnnDescriptors],
            Self::CudnnLayers => &[Self::CudnnTensors],
            Self::Cudnn => &[Self::CudnnLayers],
            Self::PtxOperands => &[Self::Instructions, Self::Ptx],
            Self::PtxInteger => &[Self::PtxOperands],
            Self::PtxFloat => &[Self::PtxOperands, Self::Rounding],
            Self::PtxMemory => &[Self::PtxFloat],
            Self::PtxWarp => &[Self::PtxOperands, Self::Warp],
            Self::MatrixCores => &[Self::Exchanges, Self::PtxFloat],
            Self::PtxMatrix => &[Self::MatrixCores, Self::Warp],
            Self::Cub => &[Self::Warp],
            Self::Wmma => &[Self::PtxMatrix],
            Self::CudaAtomic | Self::CudaMath => &[Self::CudaStd],
            Self::CudaStd => &[Self::SmallLimits],
            Self::CudaBarrier => &[Self::CudaAtomic],
            _ => &[],
        }
    }

    /// Whether asking for this part brings the other one.
    pub fn brings(self, other: Self) -> bool {
        self == other || self.builds_on().iter().any(|base| base.brings(other))
    }

    /// Whether its text has a name, or that of a part that it builds on. A comment lists the names that a macro pastes.
    pub fn has_name(self, name: &str) -> bool {
        let mut words = self.text().split(|it: char| !it.is_ascii_alphanumeric() && it != '_');
        words.any(|word| word == name) || self.builds_on().iter().any(|base| base.has_name(name))
    }

    pub fn request(self) -> String {
        format!("{REQUEST_PREFIX}{}", self.name().to_uppercase())
    }

    pub fn from_request(name: &str) -> Option<Self> {
        Self::from_name(name.strip_prefix(REQUEST_PREFIX)?)
    }
}

/// A row of `data/helpers.tsv`: a name that needs a part.
#[derive(Debug)]
pub struct Helper {
    pub cuda: &'static str,
    pub part: Part,
    /// The name that uses get, where the part can't overload CUDA's own.
    pub new_name: Option<&'static str>,
    /// The part is needed only by programs that include this library.
    pub with: Option<Library>,
    /// Whether the name compiles without the part, and then means something else.
    pub is_silent: bool,
}

impl Helper {
    pub fn all() -> &'static [Self] {
        static HELPERS: LazyLock<Vec<Helper>> = LazyLock::new(|| {
            let from_row = |[cuda, part, new_name, with, without]: [&'static str; 5]| {
                let (new_name, with, is_silent) = (filled(new_name), Library::from_key(with), without == "silent");
                Some(Helper {
                    cuda,
                    part: Part::from_name(part)?,
                    new_name,
                    with,
                    is_silent,
                })
            };
            rows(include_str!("../../data/helpers.tsv"))
                .filter_map(from_row)
                .collect()
        });
        &HELPERS
    }
}
