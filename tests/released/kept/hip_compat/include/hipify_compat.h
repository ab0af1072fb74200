// hipify_compat.h, format 1
//
// What CUDA has and HIP lacks. hipify-ts writes this file and adds parts to it, so edits are lost.
// A source file asks for a part by defining its HIPIFY_USE_ macro before it includes the header.
// You may use, change and distribute this file without any condition.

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

// A CPU-only build that shares a header with GPU code gets no part.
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
#define HIPIFY_CORRECTION __attribute__((enable_if(true, ""))) inline
#define HIPIFY_OVERRIDE __attribute__((enable_if(true, ""), enable_if(true, "")))
#else
#define HIPIFY_OVERRIDE
#endif

#ifndef HIPIFY_YIELD
#define HIPIFY_YIELD
#endif

// Makes a function lose against HIP's own, in the ROCm versions that have one.
#define HIPIFY_FALLBACK template <int = 0> inline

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

#if HIPIFY_AMD_KERNELS
#include <hip/hip_runtime.h>

namespace hipify {
template <class Target, class Origin>
__host__ __device__ inline Target bit_cast(const Origin& origin) {
  static_assert(sizeof(Target) == sizeof(Origin), "the sizes differ");
  Target target;
  __builtin_memcpy(static_cast<void*>(&target), static_cast<const void*>(&origin), sizeof(Target));
  return target;
}

// Passes each 32-bit word of a value through a function. A lane exchanges one word at a time.
template <class Value, class Function>
__device__ inline Value map_words(Value value, Function function) {
  int words[(sizeof(Value) + 3) / 4] = {};
  __builtin_memcpy(words, static_cast<const void*>(&value), sizeof(Value));
  for (int& word : words) word = function(word);
  __builtin_memcpy(static_cast<void*>(&value), words, sizeof(Value));
  return value;
}

// Replaces a value of 2 or 4 bytes atomically, through the 32-bit word that holds it.
template <class Value, class Function>
__device__ inline Value atomic_update(Value* address, Function function) {
  const auto offset = reinterpret_cast<__UINTPTR_TYPE__>(address) & 3;
  unsigned* word = reinterpret_cast<unsigned*>(reinterpret_cast<char*>(address) - offset);
  unsigned seen = __atomic_load_n(word, __ATOMIC_RELAXED), wanted;
  Value before;
  do {
    __builtin_memcpy(static_cast<void*>(&before), reinterpret_cast<char*>(&seen) + offset, sizeof(Value));
    const Value after = function(before);
    wanted = seen;
    __builtin_memcpy(reinterpret_cast<char*>(&wanted) + offset, static_cast<const void*>(&after), sizeof(Value));
  } while (!__atomic_compare_exchange_n(word, &seen, wanted, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
  return before;
}

// The pieces in which a value can be read or written past the first-level cache.
template <unsigned Alignment> struct piece { using type = unsigned long long; };
template <> struct piece<4> { using type = unsigned; };
template <> struct piece<2> { using type = unsigned short; };
template <> struct piece<1> { using type = unsigned char; };

template <class Value>
__device__ inline Value load_volatile(const Value* address) {
  using Piece = typename piece<alignof(Value)>::type;
  typedef Piece __attribute__((may_alias)) Alias;
  Piece pieces[sizeof(Value) / sizeof(Piece)];
  const volatile Alias* origin = reinterpret_cast<const volatile Alias*>(address);
  for (Piece& each : pieces) each = *origin++;
  return bit_cast<Value>(pieces);
}

template <class Value>
__device__ inline void store_volatile(Value* address, const Value& value) {
  using Piece = typename piece<alignof(Value)>::type;
  typedef Piece __attribute__((may_alias)) Alias;
  Piece pieces[sizeof(Value) / sizeof(Piece)];
  __builtin_memcpy(pieces, static_cast<const void*>(&value), sizeof(Value));
  volatile Alias* target = reinterpret_cast<volatile Alias*>(address);
  for (Piece each : pieces) *target++ = each;
}
}  // namespace hipify
#endif

#endif

// ---- part: language
#if defined(HIPIFY_USE_LANGUAGE) && !defined(HIPIFY_HAS_LANGUAGE) && HIPIFY_HAS_GPU_API
#define HIPIFY_HAS_LANGUAGE
// Built-in functions of nvcc's. HIPIFY_OVERRIDE, above, belongs here too.

// For an operator that does what HIP's does: a template loses to that, where nothing can make it win.
#if HIPIFY_AMD && !HIPIFY_AMD_KERNELS
#undef HIPIFY_YIELD
#define HIPIFY_YIELD template <int = 0>
#endif

// What CUDA's headers give every compiler.
#if HIPIFY_AMD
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
#endif

// ---- part: warp
#if (defined(HIPIFY_USE_WARP) || defined(HIPIFY_USE_PTX_WARP) || defined(HIPIFY_USE_PTX_MATRIX) || defined(HIPIFY_USE_WMMA) || defined(HIPIFY_USE_CUB)) && !defined(HIPIFY_HAS_WARP) && HIPIFY_HAS_GPU_API
#define HIPIFY_HAS_WARP
// CUDA's warp has 32 lanes. A wave of 64 is treated as two warps, which never see each other.
#define HIPIFY_WARP_SIZE 32
#define HIPIFY_LOG_WARP_SIZE 5
// CUB's forms, which take an architecture.
#define HIPIFY_WARP_SIZE_FOR(architecture) HIPIFY_WARP_SIZE
#define HIPIFY_LOG_WARP_SIZE_FOR(architecture) HIPIFY_LOG_WARP_SIZE
// The host's view: wraps `properties.warpSize`.
#define HIPIFY_WARP_SIZE_OF(reported) ((void)(reported), HIPIFY_WARP_SIZE)

#if HIPIFY_AMD
#include <hip/hip_runtime_api.h>

static inline hipError_t hipify_device_get_attribute(int* value, hipDeviceAttribute_t attribute, int device) {
  const hipError_t status = hipDeviceGetAttribute(value, attribute, device);
  if (status == hipSuccess && attribute == hipDeviceAttributeWarpSize) *value = HIPIFY_WARP_SIZE;
  return status;
}

static inline hipError_t hipify_get_device_properties(hipDeviceProp_t* properties, int device) {
  const hipError_t status = hipGetDeviceProperties(properties, device);
  if (status == hipSuccess) properties->warpSize = HIPIFY_WARP_SIZE;
  return status;
}
#else
#define hipify_device_get_attribute hipDeviceGetAttribute
#endif

#if HIPIFY_AMD_KERNELS
struct __half;
struct __half2;
struct __hip_bfloat16;
struct __hip_bfloat162;

__device__ inline unsigned hipify_lane_id() { return __lane_id() & 31u; }

namespace hipify {
// The wave's lane that is this warp's lane 0.
__device__ inline unsigned first_lane() { return __lane_id() & 32u; }

__device__ inline unsigned vote(bool predicate) { return static_cast<unsigned>(__ballot(predicate) >> first_lane()); }

template <class Value>
__device__ inline Value read_lane(Value value, unsigned lane) {
  const int address = static_cast<int>((first_lane() | lane) << 2);
  return map_words(value, [address](int word) { return __builtin_amdgcn_ds_bpermute(address, word); });
}

// The lane that each kind of shuffle reads. A lane with no source in range reads itself.
__device__ inline unsigned lane_at(unsigned index, unsigned width) {
  return (hipify_lane_id() & ~(width - 1)) | (index & (width - 1));
}
__device__ inline unsigned lane_up(unsigned delta, unsigned width) {
  const unsigned self = hipify_lane_id();
  return (self & (width - 1)) >= (delta & 31u) ? self - (delta & 31u) : self;
}
__device__ inline unsigned lane_down(unsigned delta, unsigned width) {
  const unsigned self = hipify_lane_id();
  return (self & (width - 1)) + (delta & 31u) < width ? self + (delta & 31u) : self;
}
__device__ inline unsigned lane_xor(unsigned bits, unsigned width) {
  const unsigned self = hipify_lane_id(), other = self ^ (bits & 31u);
  return other <= (self | (width - 1)) ? other : self;
}

template <class Value> struct shuffled_float {};
template <> struct shuffled_float<__half> { using type = __half; };
template <> struct shuffled_float<__half2> { using type = __half2; };
template <> struct shuffled_float<__hip_bfloat16> { using type = __hip_bfloat16; };
template <> struct shuffled_float<__hip_bfloat162> { using type = __hip_bfloat162; };

// Values match by their bits. The loop runs as long as either warp needs it, so no lane drops out.
template <class Value>
__device__ inline unsigned match(unsigned members, Value value) {
  using Bits = typename piece<sizeof(Value)>::type;
  const Bits mine = bit_cast<Bits>(value);
  unsigned waiting = vote(true) & members, peers = 0;
  while (__ballot(waiting != 0)) {
    const unsigned leader = waiting ? __builtin_ctz(waiting) : 0;
    const bool agrees = read_lane(mine, leader) == mine;
    const unsigned agreeing = vote(agrees) & waiting;
    if (agrees) peers |= agreeing;
    waiting &= ~agreeing;
  }
  return peers;
}

template <class Value, class Combine>
__device__ inline Value reduce(unsigned members, Value value, Combine combine) {
  members &= vote(true);
  if (!__ballot(members != ~0u)) {
    for (unsigned bit = 16; bit > 0; bit /= 2) value = combine(value, read_lane(value, hipify_lane_id() ^ bit));
    return value;
  }
  Value total = value;
  for (unsigned lane = 0; lane < 32; ++lane) {
    const Value other = read_lane(value, lane);
    if ((members >> lane & 1) && lane != hipify_lane_id()) total = combine(total, other);
  }
  return total;
}
}  // namespace hipify

#define HIPIFY_SHUFFLE(Head, Result, Value, name, Selector, source)                                 \
  Head __device__ inline Result name(HIPIFY_MAYBE_UNDEF Value value,                                \
                                     HIPIFY_MAYBE_UNDEF Selector selector, int lanes = 32) {        \
    return hipify::read_lane(value, hipify::source(selector, lanes));                               \
  }                                                                                                 \
  Head __device__ inline Result name##_sync(unsigned, HIPIFY_MAYBE_UNDEF Value value,               \
                                            HIPIFY_MAYBE_UNDEF Selector selector, int lanes = 32) { \
    return hipify::read_lane(value, hipify::source(selector, lanes));                               \
  }
#define HIPIFY_SHUFFLES(Head, Result, Value)                                 \
  HIPIFY_SHUFFLE(Head, Result, Value, hipify_shfl, int, lane_at)             \
  HIPIFY_SHUFFLE(Head, Result, Value, hipify_shfl_up, unsigned, lane_up)     \
  HIPIFY_SHUFFLE(Head, Result, Value, hipify_shfl_down, unsigned, lane_down) \
  HIPIFY_SHUFFLE(Head, Result, Value, hipify_shfl_xor, int, lane_xor)
#define HIPIFY_EXCHANGES(Value)                                                                        \
  HIPIFY_SHUFFLES(, Value, Value)                                                                      \
  __device__ inline unsigned hipify_match_any_sync(unsigned members, HIPIFY_MAYBE_UNDEF Value value) { \
    return hipify::match(members, value);                                                              \
  }                                                                                                    \
  __device__ inline unsigned hipify_match_all_sync(unsigned members, HIPIFY_MAYBE_UNDEF Value value,   \
                                                   int* all_same) {                                    \
    const unsigned present = hipify::vote(true) & members;                                             \
    *all_same = hipify::match(members, value) == present;                                              \
    return *all_same ? members : 0;                                                                    \
  }
HIPIFY_EXCHANGES(int)
HIPIFY_EXCHANGES(unsigned)
HIPIFY_EXCHANGES(long)
HIPIFY_EXCHANGES(unsigned long)
HIPIFY_EXCHANGES(long long)
HIPIFY_EXCHANGES(unsigned long long)
HIPIFY_EXCHANGES(float)
HIPIFY_EXCHANGES(double)
HIPIFY_SHUFFLES(template <class Small>, typename hipify::shuffled_float<Small>::type, Small)
#undef HIPIFY_EXCHANGES
#undef HIPIFY_SHUFFLES
#undef HIPIFY_SHUFFLE

// Adds up as unsigned, since the hardware's sum wraps.
#define HIPIFY_REDUCE(name, Value, expression)                                                            \
  __device__ inline Value hipify_reduce_##name##_sync(unsigned members, HIPIFY_MAYBE_UNDEF Value value) { \
    return hipify::reduce(members, value, [](Value left, Value right) -> Value { return expression; });   \
  }
HIPIFY_REDUCE(add, int, static_cast<unsigned>(left) + static_cast<unsigned>(right))
HIPIFY_REDUCE(add, unsigned, left + right)
HIPIFY_REDUCE(min, int, left < right ? left : right)
HIPIFY_REDUCE(min, unsigned, left < right ? left : right)
HIPIFY_REDUCE(max, int, left > right ? left : right)
HIPIFY_REDUCE(max, unsigned, left > right ? left : right)
HIPIFY_REDUCE(and, unsigned, left & right)
HIPIFY_REDUCE(or, unsigned, left | right)
HIPIFY_REDUCE(xor, unsigned, left ^ right)
#undef HIPIFY_REDUCE

__device__ inline unsigned hipify_activemask() { return hipify::vote(true); }
__device__ inline unsigned hipify_ballot(HIPIFY_MAYBE_UNDEF int predicate) { return hipify::vote(predicate); }
__device__ inline int hipify_any(HIPIFY_MAYBE_UNDEF int predicate) { return hipify::vote(predicate) != 0; }
__device__ inline int hipify_all(HIPIFY_MAYBE_UNDEF int predicate) { return hipify::vote(!predicate) == 0; }
__device__ inline unsigned hipify_ballot_sync(unsigned members, HIPIFY_MAYBE_UNDEF int predicate) {
  return hipify::vote(predicate) & members;
}
__device__ inline int hipify_any_sync(unsigned members, HIPIFY_MAYBE_UNDEF int predicate) {
  return hipify_ballot_sync(members, predicate) != 0;
}
__device__ inline int hipify_all_sync(unsigned members, HIPIFY_MAYBE_UNDEF int predicate) {
  return hipify_ballot_sync(members, !predicate) == 0;
}
__device__ inline int hipify_uni_sync(unsigned members, HIPIFY_MAYBE_UNDEF int predicate) {
  const int all_true = hipify_all_sync(members, predicate);
  return all_true | hipify_all_sync(members, !predicate);
}

// A wave's lanes run in step, so only their memory accesses need ordering.
__device__ inline void hipify_syncwarp(unsigned = ~0u) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

__device__ inline unsigned hipify_warp_id() {
  return (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) / HIPIFY_WARP_SIZE;
}
__device__ inline unsigned hipify_lanemask_eq() { return 1u << hipify_lane_id(); }
__device__ inline unsigned hipify_lanemask_lt() { return hipify_lanemask_eq() - 1; }
__device__ inline unsigned hipify_lanemask_le() { return hipify_lanemask_lt() | hipify_lanemask_eq(); }
__device__ inline unsigned hipify_lanemask_gt() { return ~hipify_lanemask_le(); }
__device__ inline unsigned hipify_lanemask_ge() { return ~hipify_lanemask_lt(); }

// CUB's forms. hipCUB's votes span the wave, and its shuffles ignore the first or last lane.
__device__ inline int hipify_warp_all(HIPIFY_MAYBE_UNDEF int predicate, unsigned members) { return hipify_all_sync(members, predicate); }
__device__ inline int hipify_warp_any(HIPIFY_MAYBE_UNDEF int predicate, unsigned members) { return hipify_any_sync(members, predicate); }
__device__ inline int hipify_warp_ballot(HIPIFY_MAYBE_UNDEF int predicate, unsigned members) { return hipify_ballot_sync(members, predicate); }
template <int Lanes, class Value>
__device__ inline Value hipify_shuffle_up(HIPIFY_MAYBE_UNDEF Value value, int delta, int first, unsigned) {
  const int self = hipify_lane_id(), other = self - (delta & 31);
  return hipify::read_lane(value, other >= static_cast<int>(hipify::lane_at(first, Lanes)) ? other : self);
}
template <int Lanes, class Value>
__device__ inline Value hipify_shuffle_down(HIPIFY_MAYBE_UNDEF Value value, int delta, int last, unsigned) {
  const unsigned self = hipify_lane_id(), other = self + (delta & 31);
  return hipify::read_lane(value, other <= hipify::lane_at(last, Lanes) ? other : self);
}

// PyTorch's forms, which take any type, and the mask last.
#define HIPIFY_TORCH_SHUFFLE(name, Selector, source)                                                             \
  template <class Value>                                                                                         \
  __device__ inline Value name(HIPIFY_MAYBE_UNDEF Value value, Selector selector, int lanes = 32, unsigned = 0) { \
    return hipify::read_lane(value, hipify::source(selector, lanes));                                            \
  }
HIPIFY_TORCH_SHUFFLE(hipify_torch_shfl, int, lane_at)
HIPIFY_TORCH_SHUFFLE(hipify_torch_shfl_up, unsigned, lane_up)
HIPIFY_TORCH_SHUFFLE(hipify_torch_shfl_down, unsigned, lane_down)
HIPIFY_TORCH_SHUFFLE(hipify_torch_shfl_xor, int, lane_xor)
#undef HIPIFY_TORCH_SHUFFLE
__device__ inline unsigned hipify_torch_ballot(HIPIFY_MAYBE_UNDEF int predicate, unsigned members = ~0u) {
  return hipify_ballot_sync(members, predicate);
}
#elif !HIPIFY_AMD
#define hipify_activemask __activemask
#define hipify_all __all
#define hipify_all_sync __all_sync
#define hipify_any __any
#define hipify_any_sync __any_sync
#define hipify_ballot __ballot
#define hipify_ballot_sync __ballot_sync
#define hipify_lane_id cub::LaneId
#define hipify_lanemask_ge cub::LaneMaskGe
#define hipify_lanemask_gt cub::LaneMaskGt
#define hipify_lanemask_le cub::LaneMaskLe
#define hipify_lanemask_lt cub::LaneMaskLt
#define hipify_match_all_sync __match_all_sync
#define hipify_match_any_sync __match_any_sync
#define hipify_reduce_add_sync __reduce_add_sync
#define hipify_reduce_and_sync __reduce_and_sync
#define hipify_reduce_max_sync __reduce_max_sync
#define hipify_reduce_min_sync __reduce_min_sync
#define hipify_reduce_or_sync __reduce_or_sync
#define hipify_reduce_xor_sync __reduce_xor_sync
#define hipify_shfl __shfl
#define hipify_shfl_down __shfl_down
#define hipify_shfl_down_sync __shfl_down_sync
#define hipify_shfl_sync __shfl_sync
#define hipify_shfl_up __shfl_up
#define hipify_shfl_up_sync __shfl_up_sync
#define hipify_shfl_xor __shfl_xor
#define hipify_shfl_xor_sync __shfl_xor_sync
#define hipify_shuffle_down cub::ShuffleDown
#define hipify_shuffle_up cub::ShuffleUp
#define hipify_syncwarp __syncwarp
#define hipify_torch_ballot WARP_BALLOT
#define hipify_torch_shfl WARP_SHFL
#define hipify_torch_shfl_down WARP_SHFL_DOWN
#define hipify_torch_shfl_up WARP_SHFL_UP
#define hipify_torch_shfl_xor WARP_SHFL_XOR
#define hipify_uni_sync __uni_sync
#define hipify_warp_all cub::WARP_ALL
#define hipify_warp_any cub::WARP_ANY
#define hipify_warp_ballot cub::WARP_BALLOT
#define hipify_warp_id cub::WarpId
#endif
#endif
