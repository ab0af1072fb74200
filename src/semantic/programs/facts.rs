//! What a file tells the other files of its program.

use crate::names::{Library, Word};
use crate::syntax::NameHash;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Fact {
    /// Some of the code that an AMD build compiles is CUDA, or was translated from it.
    IsCuda,
    IsHip,
    /// It has a `.cu` file with nothing of HIP's in it. Its headers may have been ported before it.
    HasPlainCuFile,
    /// A C compiler reads it.
    IsC,
    /// It includes HIP's headers for AMD builds only.
    ChoosesVendor,
    /// It has `#define cudaMalloc hipMalloc` or the like.
    HasShims,
    /// It names a warp function or `warpSize` in code for both vendors.
    UsesLanes,
    /// It has a branch for AMD that deals with the width of a wave.
    KnowsWaves,
    /// It passes a 64-bit mask to a warp function.
    HasWideMasks,
    /// It passes a 32-bit mask to a warp function.
    HasNarrowMasks,
    /// It includes a header that was not read, and that may declare anything.
    HasUnreadHeader,
    /// It has the header of cuBLAS's first API, or the part that stands for it.
    HasLegacyBlas,
    /// It has the second's, which old toolkits let a file include beside it.
    HasNewBlas,
    /// It has NVML's header, or the part that stands for it.
    HasNvml,
    /// It includes a header of Thrust's that is a file of the project.
    HasOwnThrust,
    /// It includes a header of PyTorch's.
    HasTorch,
    /// It names a vector type.
    HasVectors,
    /// It has a type of its own under a vector's name, as a stand-in for builds without CUDA.
    DeclaresVectors,
    /// It has such a type in a branch that no compiler of kernels takes.
    StandsInForVectors,
    /// It defines or undefines one of the macros that take operators or conversions away from the half types.
    SetsHalfSwitch,
    /// It names `__half_raw` or `__half2_raw`.
    HasRawHalves,
    /// A header of this library is included, in either spelling.
    Uses(Library),
    /// NVIDIA's header of this library is included.
    Sees(Library),
    /// This header of ROCm's or C's is included, or will be.
    Includes(&'static str),
    /// The project declares this name outside its functions, so a use of it needs a lookup.
    Declares(Word),
    /// It does so in a branch that no compiler of kernels takes, as a stand-in for the CPU.
    StandsIn(Word),
    /// This name, which may be a macro's, is used where a local or a member hides the word.
    UsedWhereHidden(Word, NameHash),
    /// The macro of this name declares the word, for the code around its use.
    DeclaredByMacro(Word, String),
    /// The project's global declaration of this name is its own, and no overload of the toolkit's.
    Owns(Word),
    /// The project has its own copy of this library's header, and all of the library's names are that copy's.
    OwnsLibrary(Library),
    /// Without this macro of the project's, it includes NVIDIA's headers.
    NeedsSwitch(String),
    /// Defining this macro gives a function two definitions, since their types merge in HIP.
    Merges {
        switch: String,
        function: String,
    },
    /// It names a type of this library, other than plain `half`. Only the small floats are tracked.
    Names(Library),
    /// It has a type `half` that it doesn't declare. OpenEXR and others have one too.
    NamesPlainHalf,
    /// It names a function of the toolkit's for halves.
    CallsHalfFunction,
    /// Something with this name may be declared `volatile`.
    MayBeVolatile(String),
    /// Something with this name may be a device pointer or a texture, so its uses are worth a look.
    MayBeHandle(String),
    /// A constant of the GPU's may have this name.
    MayBeDeviceTable(String),
    /// It has this spelling of a struct whose members HIP has in other places.
    SpellsStruct(Word),
    /// It names this struct of HIP's, which lacks some of CUDA's members.
    HasLackingStruct(&'static str),
    /// A function of this name is in a branch that AMD builds skip, with nothing in its place.
    Hides(String),
    /// Some statements that NVIDIA's builds have are in a branch that AMD's skip.
    LosesCode,
    /// It names a device's properties or a kernel's attributes, or an attribute that gives the capability.
    AsksCapability,
    /// A macro of this name has `__device__` in nvcc's device pass alone.
    IsOnePassMacro(String),
    /// A macro that holds `__global__`.
    MakesKernel(String),
    /// It names WMMA's namespace.
    HasFragments,
    /// It names a member that only libcu++'s barriers and pipelines have.
    HasBarriers,
    /// It has `#define __host__` or the like, so CPU-only builds read the headers beside it too.
    DefinesQualifiers,
    /// It lets a launch start before the previous one has ended.
    HasEarlyLaunch,
    /// It calls a warp function that takes a mask.
    HasMasks,
    /// It has an atomic, a `volatile`, or another way to read what other threads write.
    MayPoll,
}
