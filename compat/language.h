// Built-in functions of nvcc's. HIPIFY_OVERRIDE, above, belongs here too.

#if HIPIFY_AMD
// Follows the name of a variable that some lanes pass to a function without setting it.
#define HIPIFY_UNSET {}

// What CUDA's headers give every compiler.
#ifndef __align__
#define __align__(bytes) __attribute__((aligned(bytes)))
#endif
#ifndef __builtin_align__
#define __builtin_align__ __align__
#endif
#if !HIPIFY_AMD_KERNELS && !defined(__launch_bounds__)
#define __launch_bounds__(...)
#endif
#endif

#if HIPIFY_AMD_KERNELS
HIPIFY_FALLBACK __device__ void __trap() { __builtin_trap(); }
HIPIFY_FALLBACK __device__ void __brkpt() { __builtin_debugtrap(); }

// One step sleeps for about 64 cycles, so the time is only roughly the same. CUDA stops at 1 ms too.
HIPIFY_FALLBACK __device__ void __nanosleep(unsigned nanoseconds) {
  for (unsigned slept = 0; slept < nanoseconds && slept < 1000000; slept += 40) __builtin_amdgcn_s_sleep(1);
}

#ifdef __HIP_DEVICE_COMPILE__
HIPIFY_FALLBACK __device__ unsigned __isShared(const void* address) { return __builtin_amdgcn_is_shared(address); }
HIPIFY_FALLBACK __device__ unsigned __isLocal(const void* address) { return __builtin_amdgcn_is_private(address); }
#else
// The host pass only checks the types.
HIPIFY_FALLBACK __device__ unsigned __isShared(const void*) { __builtin_unreachable(); }
HIPIFY_FALLBACK __device__ unsigned __isLocal(const void*) { __builtin_unreachable(); }
#endif
HIPIFY_FALLBACK __device__ unsigned __isGlobal(const void* address) { return !__isShared(address) && !__isLocal(address); }

HIPIFY_FALLBACK __device__ float __tanhf(float value) { return tanhf(value); }

// A __shared__ object whose constructor never runs, as under nvcc.
#define HIPIFY_SHARED(name, sizes, ...)                                                                            \
  __shared__ __attribute__((aligned(alignof(__VA_ARGS__)))) char hipify_bytes_of_##name[sizeof(__VA_ARGS__ sizes)]; \
  __VA_ARGS__(&name) sizes = reinterpret_cast<__VA_ARGS__(&) sizes>(hipify_bytes_of_##name)
#elif !defined(HIPIFY_SHARED)
#define HIPIFY_SHARED(name, sizes, ...) __shared__ __VA_ARGS__ name sizes
#endif
