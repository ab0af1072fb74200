//! The macros that tell vendors and versions apart, and their values in each kind of build.

use crate::config::Capability;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Macro {
    /// `__CUDACC__`.
    Compiler,
    /// `__NVCC__`, which often guards a workaround for that compiler.
    Nvcc,
    /// `__CUDA_ARCH__`.
    Arch,
    /// `__CUDA_ARCH_LIST__`, which both passes have.
    ArchList,
    /// `HIPIFY_CUDA_ARCH`, which is the capability in the device pass.
    EmulatedArch,
    /// `HIPIFY_CAPABILITY`, which is that in both passes.
    Capability,
    /// A version number, with its value in CUDA 12.9.
    Version(i64),
    /// Defined in both of HIP's passes.
    Hip,
    HipDevice,
    /// HIP on NVIDIA's GPUs.
    HipNvidia,
    /// A project's switch, such as `USE_ROCM`.
    HipSwitch,
    /// A project's switch, such as `USE_CUDA`.
    CudaSwitch,
    /// The version of the retired hcc compiler.
    Workweek,
    /// Defined in no build of today's.
    Absent,
}

impl Macro {
    pub fn named(name: &[u8]) -> Option<Self> {
        let names_vendor = |part: &[u8]| {
            matches!(
                part,
                b"CCC"
                    | b"CUD"
                    | b"CUB"
                    | b"CUS"
                    | b"CUF"
                    | b"CUR"
                    | b"NVC"
                    | b"HIP"
                    | b"ROC"
                    | b"AMD"
                    | b"HCC"
                    | b"hcc"
            )
        };
        if !name.windows(3).any(names_vendor) {
            return None;
        }
        Some(match str::from_utf8(name).ok()? {
            "__CUDACC__" | "__CUDA__" | "__CUDACC_EXTENDED_LAMBDA__" | "__CUDACC_RELAXED_CONSTEXPR__" => Self::Compiler,
            "__CUDA_ARCH_LIST__" => Self::ArchList,
            "__NVCC__" => Self::Nvcc,
            "HIPIFY_CUDA_ARCH" => Self::EmulatedArch,
            "HIPIFY_CAPABILITY" => Self::Capability,
            "__CUDA_ARCH__" | "CUB_PTX_ARCH" => Self::Arch,
            "CUDA_VERSION" | "CUDART_VERSION" | "__CUDART_API_VERSION" => Self::Version(12090),
            "__CUDACC_VER_MAJOR__" | "CUBLAS_VER_MAJOR" | "CUSPARSE_VER_MAJOR" => Self::Version(12),
            "__CUDACC_VER_MINOR__" | "CUBLAS_VER_MINOR" => Self::Version(9),
            "CUBLAS_VERSION" => Self::Version(120_900),
            "CUSPARSE_VERSION" => Self::Version(12510),
            "CUSPARSELT_VERSION" => Self::Version(700),
            "CUSOLVER_VERSION" => Self::Version(11705),
            "CUFFT_VERSION" => Self::Version(11401),
            "CURAND_VERSION" => Self::Version(10310),
            "CUB_VERSION" => Self::Version(200_802),
            "CCCL_VERSION" => Self::Version(2_008_002),
            "CCCL_MAJOR_VERSION" => Self::Version(2),
            "CCCL_MINOR_VERSION" => Self::Version(8),
            "__HIP__"
            | "__HIPCC__"
            | "__HIP"
            | "__HIP_PLATFORM_AMD__"
            | "__HIP_PLATFORM_HCC__"
            | "HIP_VERSION"
            | "HIP_VERSION_MAJOR" => Self::Hip,
            "__HIP_DEVICE_COMPILE__" | "__AMDGCN__" | "__AMDGPU__" => Self::HipDevice,
            "__HIP_PLATFORM_NVIDIA__" | "__HIP_PLATFORM_NVCC__" => Self::HipNvidia,
            "__hcc_workweek__" => Self::Workweek,
            "__CUDACC_RTC__" | "__HIP_ARCH__" | "__HCC__" | "__HCC_ACCELERATOR__" => Self::Absent,
            name => return Self::switch(name),
        })
    }

    fn switch(name: &str) -> Option<Self> {
        let words: Vec<_> = name.split('_').filter(|word| !word.is_empty()).collect();
        let is_verb = |word: &str| {
            matches!(
                word,
                "USE" | "USING" | "WITH" | "ENABLE" | "HAVE" | "HAS" | "BUILD" | "BACKEND" | "PLATFORM" | "TARGET"
            )
        };
        let vendor = match words[..] {
            [vendor] | [.., vendor, "ENABLED" | "BACKEND" | "BUILD"] => vendor,
            [.., verb, vendor] if is_verb(verb) => vendor,
            _ => return None,
        };
        match vendor {
            "HIP" | "ROCM" | "HIPBLAS" => Some(Self::HipSwitch),
            "CUDA" => Some(Self::CudaSwitch),
            _ => None,
        }
    }

    pub fn is_cuda(self) -> bool {
        matches!(
            self,
            Self::Compiler | Self::Nvcc | Self::Arch | Self::ArchList | Self::Version(_)
        )
    }

    /// Whether it gives the GPU's number, in either spelling.
    pub fn is_arch(self) -> bool {
        matches!(self, Self::Arch | Self::EmulatedArch | Self::Capability)
    }

    pub fn is_numbered(self) -> bool {
        self.is_arch() || matches!(self, Self::ArchList | Self::Version(_))
    }

    pub fn is_hip(self) -> bool {
        matches!(self, Self::Hip | Self::HipDevice | Self::HipNvidia | Self::HipSwitch)
            || self.is_arch() && !self.is_cuda()
    }
}

/// The NVIDIA build that an AMD build stands in for, in one conditional.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub is_compiler: bool,
    pub arch: Option<i64>,
    /// Whether the architecture holds in the host pass too.
    pub arch_in_both_passes: bool,
    /// The highest value that a version macro has.
    pub version: Option<i64>,
    /// Whether workarounds for old hcc releases are off.
    pub is_past_hcc: bool,
    /// Whether `USE_CUDA` and its kin count as off.
    pub is_vendor_choice: bool,
}

impl Target {
    /// What an untranslated condition sees.
    pub const UNTOUCHED: Self = Self {
        is_compiler: false,
        arch: None,
        arch_in_both_passes: false,
        version: None,
        is_past_hcc: false,
        is_vendor_choice: false,
    };

    /// The newest toolkit, for one GPU.
    pub fn emulating(capability: Capability) -> Self {
        Self {
            is_compiler: true,
            arch: Some(capability.0),
            version: Some(i64::MAX),
            ..Self::UNTOUCHED
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Build {
    Host(Target),
    Device(Target),
    /// Any pass of any nvcc.
    Nvidia,
    /// The device pass of a recent nvcc.
    NvidiaDevice(Capability),
    /// Its host pass.
    NvidiaHost,
}

impl Build {
    /// `USE_CUDA && USE_ROCM` is PyTorch's way to say AMD, so only a test without HIP in it is NVIDIA's.
    pub fn with_switches(mut self, is_nvidia_test: bool) -> Self {
        if let Self::Host(target) | Self::Device(target) = &mut self {
            target.is_vendor_choice &= is_nvidia_test;
        }
        self
    }

    pub(super) fn value(self, found: Macro, capability: Capability) -> Value {
        let flag = |is_set: bool| if is_set { Value::Number(1) } else { Value::Undefined };
        let number = |value: Option<i64>| value.map_or(Value::Undefined, Value::Number);
        let (target, is_device, is_amd) = match self {
            Self::Host(target) => (target, false, true),
            Self::Device(target) => (target, true, true),
            Self::NvidiaDevice(other) => (Target::emulating(other), true, false),
            Self::NvidiaHost => (Target::emulating(capability), false, false),
            Self::Nvidia if found.is_numbered() || found == Macro::HipNvidia => return Value::Unknown,
            Self::Nvidia => (Target::emulating(capability), true, false),
        };
        match found {
            Macro::Compiler | Macro::Nvcc => flag(target.is_compiler),
            Macro::ArchList if is_amd => number(target.is_compiler.then_some(capability.0)),
            Macro::ArchList => number(target.arch),
            Macro::Capability if is_amd => Value::Number(capability.0),
            Macro::EmulatedArch if is_amd => number(is_device.then_some(capability.0)),
            Macro::Arch | Macro::EmulatedArch | Macro::Capability => {
                number(target.arch.filter(|_| is_device || target.arch_in_both_passes))
            }
            Macro::Version(newest) => number(target.version.map(|version| version.min(newest))),
            Macro::Hip | Macro::HipSwitch if is_amd => Value::Positive,
            Macro::HipDevice => flag(is_amd && is_device),
            Macro::CudaSwitch if !target.is_vendor_choice => Value::Unknown,
            Macro::Workweek => number(target.is_past_hcc.then_some(i64::MAX)),
            _ => Value::Undefined,
        }
    }
}

/// Whether a condition holds. The least of two is their "and", and the greatest their "or".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Truth {
    No,
    Maybe,
    Yes,
}

impl std::ops::Not for Truth {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::No => Self::Yes,
            Self::Maybe => Self::Maybe,
            Self::Yes => Self::No,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Value {
    Undefined,
    Number(i64),
    /// True, but with a number that depends on the installation.
    Positive,
    Unknown,
}

impl Value {
    pub fn number(self) -> Option<i64> {
        match self {
            Self::Undefined => Some(0),
            Self::Number(number) => Some(number),
            Self::Positive | Self::Unknown => None,
        }
    }

    pub fn truth(self) -> Truth {
        if self.number() == Some(0) {
            Truth::No
        } else {
            self.is_defined()
        }
    }

    pub fn is_defined(self) -> Truth {
        match self {
            Self::Undefined => Truth::No,
            Self::Unknown => Truth::Maybe,
            Self::Number(_) | Self::Positive => Truth::Yes,
        }
    }
}

impl From<Truth> for Value {
    fn from(truth: Truth) -> Self {
        if truth == Truth::Maybe {
            Self::Unknown
        } else {
            Self::Number(i64::from(truth == Truth::Yes))
        }
    }
}

/// The macros with numbers that no table of names has.
pub const WORDS: &[&str] = &[
    "HIPIFY_CAPABILITY",
    "CUB_PTX_ARCH",
    "__CUDACC_VER_MAJOR__",
    "__CUDACC_VER_MINOR__",
];
