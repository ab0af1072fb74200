//
// Stands before ROCm's headers, and hipify_aliases.h after them.
#pragma GCC system_header
#define HIPIFY_IN_LIBRARY

#ifndef __HIP_PLATFORM_AMD__
// A host compiler, which has so far taken the sources' definitions for NVIDIA.
#define __HIP_PLATFORM_AMD__ 1
@UNDEFINED_MARKS@
#endif

// ROCm's headers use some of CUDA's names with the hardware's meaning.
#ifdef HIPIFY_HAS_LANE_ALIASES
#undef HIPIFY_HAS_LANE_ALIASES
@SUSPENDED@
#endif

#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) && !defined(HIP_API_PER_THREAD_DEFAULT_STREAM)
#define HIP_API_PER_THREAD_DEFAULT_STREAM
#endif
#if defined(CUB_STDERR) && !defined(HIPCUB_STDERR)
#define HIPCUB_STDERR
#endif
@SWITCHES@

#include <float.h>
#include <string.h>

// HIP deprecates contexts and more that CUDA doesn't, and asks that every status be looked at. Its header gets neither attribute.
#pragma push_macro("deprecated")
#pragma push_macro("nodiscard")
#undef deprecated
#undef nodiscard
#define deprecated(...)
#define nodiscard maybe_unused
@PARTS@
#ifdef __HIP__
#include <hip/hip_runtime.h>
#else
#include <hip/hip_runtime_api.h>
#endif
#pragma pop_macro("nodiscard")
#pragma pop_macro("deprecated")
