//
// What CUDA has and HIP lacks. hipify-ts writes this file and adds parts to it, so edits are lost.
// A source file asks for a part by defining its HIPIFY_USE_ macro before it includes the header.
// You may use, change and distribute this file without any condition.

// It stands in for the toolkit's headers, so as with those, a build's warnings are not about it.
#if defined(__GNUC__) && !defined(HIPIFY_SHOW_WARNINGS)
#if __INCLUDE_LEVEL__
#pragma GCC system_header
#endif
#endif

// Marks a parameter that some lanes may leave unset, as all but one do before a broadcast. Without
// it, clang takes passing an unset value as impossible, and deletes the branch that doesn't set it.
#ifndef HIPIFY_MAYBE_UNDEF
#if defined(__HIP__) && defined(__has_attribute)
#if __has_attribute(maybe_undef)
#define HIPIFY_MAYBE_UNDEF __attribute__((maybe_undef))
#endif
#endif
#endif
#ifndef HIPIFY_MAYBE_UNDEF
#define HIPIFY_MAYBE_UNDEF
#endif

#ifndef HIPIFY_COMPAT_H
#define HIPIFY_COMPAT_H

// HIPIFY_AMD: the build is for AMD. HIPIFY_AMD_KERNELS: and this compiler takes kernels.
#if !defined(__HIP_PLATFORM_NVIDIA__) && (defined(__HIP__) || defined(__HIP_PLATFORM_AMD__))
#define HIPIFY_AMD 1
#else
#define HIPIFY_AMD 0
#endif
#if HIPIFY_AMD && defined(__HIP__)
#define HIPIFY_AMD_KERNELS 1
#else
#define HIPIFY_AMD_KERNELS 0
#endif

// A CPU-only build that shares a header with GPU code gets no part but `lane_names`.
#if HIPIFY_AMD || defined(__HIP_PLATFORM_NVIDIA__) || defined(__CUDACC__)
#define HIPIFY_HAS_GPU_API 1
#else
#define HIPIFY_HAS_GPU_API 0
#endif

// For a function that a host compiler may read too.
#if HIPIFY_AMD_KERNELS
#define HIPIFY_EVERYWHERE __attribute__((host, device))
#else
#define HIPIFY_EVERYWHERE
#endif

// libhipcxx has libcu++'s paths, and the same again under hip/. NVIDIA's own are of no use to an AMD build.
#if !HIPIFY_AMD
#define HIPIFY_HAS_LIBCUDACXX 1
#elif __has_include(<cuda/std/limits>) && (__has_include(<hip/std/limits>) || !__has_include(<cuda_runtime.h>))
#define HIPIFY_HAS_LIBCUDACXX 1
#else
#define HIPIFY_HAS_LIBCUDACXX 0
#endif

// Both make a function win against HIP's own with the same parameters. Clang prefers the overload
// with more conditions, so a project's override also wins against this header's correction.
#if HIPIFY_AMD_KERNELS
#pragma clang diagnostic ignored "-Wgcc-compat"
#define HIPIFY_CORRECTION __attribute__((enable_if(true, ""))) inline
#define HIPIFY_OVERRIDE __attribute__((enable_if(true, ""), enable_if(true, "")))
#else
#define HIPIFY_OVERRIDE
#endif

// Sources that include a header of this format may have this word before an operator.
#define HIPIFY_YIELD

// Makes a function lose against HIP's own, in the ROCm versions that have one.
#define HIPIFY_FALLBACK template <int = 0> inline

// Around a header, these keep a macro as it was.
#define HIPIFY_PRAGMA(text) _Pragma(#text)
#define HIPIFY_SAVE(name) HIPIFY_PRAGMA(push_macro(#name))
#define HIPIFY_RESTORE(name) HIPIFY_PRAGMA(pop_macro(#name))

// Stands before a block with atomics. Without it, LLVM 22 assumes memory that neither the host nor a peer shares.
#define HIPIFY_ON_ANY_MEMORY
#if HIPIFY_AMD_KERNELS
#if __has_extension(clang_atomic_attributes)
#undef HIPIFY_ON_ANY_MEMORY
#define HIPIFY_ON_ANY_MEMORY [[clang::atomic(fine_grained_memory, remote_memory)]]
#endif
#endif

// ROCm 6.4's tiles vote only if this is defined before the runtime's header.
#if defined(HIPIFY_USE_GROUPS) && !defined(HIP_INCLUDE_HIP_HIP_RUNTIME_H) && \
    !defined(HIP_ENABLE_WARP_SYNC_BUILTINS)
#define HIP_ENABLE_WARP_SYNC_BUILTINS 1
#endif

#endif
