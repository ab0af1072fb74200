// CUDA's warp has 32 lanes. A wave of 64 is treated as two warps, which never see each other.
#define HIPIFY_WARP_SIZE 32
#define HIPIFY_LOG_WARP_SIZE 5
// CUB's forms, which take an architecture.
#define HIPIFY_WARP_SIZE_FOR(architecture) HIPIFY_WARP_SIZE
#define HIPIFY_LOG_WARP_SIZE_FOR(architecture) HIPIFY_LOG_WARP_SIZE
// The host's view: wraps `properties.warpSize`. In C++ the member itself is corrected, so a reference can bind to it.
#ifdef __cplusplus
extern "C++" {
HIPIFY_EVERYWHERE inline int& hipify_warp_size_of(int& reported) {
  if (reported > HIPIFY_WARP_SIZE) reported = HIPIFY_WARP_SIZE;
  return reported;
}
HIPIFY_EVERYWHERE inline const int& hipify_warp_size_of(const int& reported) {
  static constexpr int lanes = HIPIFY_WARP_SIZE;
  return reported > lanes ? lanes : reported;
}
HIPIFY_EVERYWHERE inline int hipify_warp_size_of(int&& reported) { return hipify_warp_size_of(reported); }
}
#define HIPIFY_WARP_SIZE_OF(reported) hipify_warp_size_of(reported)
#else
#define HIPIFY_WARP_SIZE_OF(reported) ((void)(reported), HIPIFY_WARP_SIZE)
#endif

#if HIPIFY_AMD && !defined(__HIPCC_RTC__)
#include <hip/hip_runtime_api.h>

static inline hipError_t hipify_device_get_attribute(int* value, hipDeviceAttribute_t attribute, int device) {
  const hipError_t status = hipify_capability_attribute(value, attribute, device);
  if (status == hipSuccess && attribute == hipDeviceAttributeWarpSize) *value = HIPIFY_WARP_SIZE;
  return status;
}

static inline hipError_t hipify_get_device_properties(hipDeviceProp_t* properties, int device) {
  const hipError_t status = hipify_capability_properties(properties, device);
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
__device__ inline unsigned vote(bool predicate) { return static_cast<unsigned>(__ballot(predicate) >> first_lane()); }

// The lane with some index in this lane's segment.
__device__ inline unsigned lane_at(unsigned index, unsigned width) {
  return (hipify_lane_id() & ~(width - 1)) | (index & (width - 1));
}

// The other kinds of shuffle. A lane with no source in range reads itself.
template <class Value>
__device__ inline Value read_at(Value value, unsigned index, unsigned width) { return read_lane(value, lane_at(index, width)); }
template <class Value>
__device__ inline Value read_up(Value value, unsigned delta, unsigned width) {
  return read_by(value, (__lane_id() & (width - 1)) >= (delta & 31u) ? 0 - (delta & 31u) : 0);
}
template <class Value>
__device__ inline Value read_down(Value value, unsigned delta, unsigned width) {
  return read_by(value, (__lane_id() & (width - 1)) + (delta & 31u) < width ? delta & 31u : 0);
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

// Whether each warp of the wave runs with all its lanes, or not at all.
__device__ inline bool are_warps_whole() {
  const unsigned long long lanes = __builtin_amdgcn_read_exec();
  return ((static_cast<unsigned>(lanes) + 1) | (static_cast<unsigned>(lanes >> 32) + 1)) <= 1;
}

template <class Value, class Combine>
__device__ inline Value reduce(unsigned members, Value value, Combine combine) {
  if (__builtin_expect(!__ballot(members != ~0u) && are_warps_whole(), true)) {
    // After each step both halves of a group agree, so any lane of the other half will do.
    value = combine(value, dpp<swap_neighbours>(value));
    value = combine(value, dpp<swap_pairs>(value));
    value = combine(value, dpp<reverse_8>(value));
    value = combine(value, dpp<reverse_16>(value));
    return combine(value, across(value, 16));
  }
  unsigned others = members & vote(true) & ~(1u << hipify_lane_id());
  Value total = value;
#pragma nounroll
  for (unsigned lane = 0; lane < 32; ++lane, others >>= 1) {
    const Value other = read_lane(value, lane);
    if (others & 1) total = combine(total, other);
  }
  return total;
}
}  // namespace hipify

#define HIPIFY_SHUFFLE(Head, Result, Value, name, Selector, read)                                   \
  Head __device__ inline Result name(HIPIFY_MAYBE_UNDEF Value value,                                \
                                     HIPIFY_MAYBE_UNDEF Selector selector, int lanes = 32) {        \
    return hipify::read(value, selector, lanes);                                                     \
  }                                                                                                 \
  Head __device__ inline Result name##_sync(unsigned, HIPIFY_MAYBE_UNDEF Value value,               \
                                            HIPIFY_MAYBE_UNDEF Selector selector, int lanes = 32) { \
    return hipify::read(value, selector, lanes);                                                     \
  }
#define HIPIFY_SHUFFLES(Head, Result, Value)                                 \
  HIPIFY_SHUFFLE(Head, Result, Value, hipify_shfl, int, read_at)             \
  HIPIFY_SHUFFLE(Head, Result, Value, hipify_shfl_up, unsigned, read_up)     \
  HIPIFY_SHUFFLE(Head, Result, Value, hipify_shfl_down, unsigned, read_down) \
  HIPIFY_SHUFFLE(Head, Result, Value, hipify_shfl_xor, int, read_across)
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

// A wave's lanes run in step, so only their memory accesses need ordering. As a correction, this wins against
// the empty one that a project may keep for ROCm releases without it.
__device__ HIPIFY_CORRECTION void hipify_syncwarp(unsigned = ~0u) {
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
#define HIPIFY_TORCH_SHUFFLE(name, Selector, read)                                                               \
  template <class Value>                                                                                         \
  __device__ inline Value name(HIPIFY_MAYBE_UNDEF Value value, Selector selector, int lanes = 32, unsigned = 0) { \
    return hipify::read(value, selector, lanes);                                                                  \
  }
HIPIFY_TORCH_SHUFFLE(hipify_torch_shfl, int, read_at)
HIPIFY_TORCH_SHUFFLE(hipify_torch_shfl_up, unsigned, read_up)
HIPIFY_TORCH_SHUFFLE(hipify_torch_shfl_down, unsigned, read_down)
HIPIFY_TORCH_SHUFFLE(hipify_torch_shfl_xor, int, read_across)
#undef HIPIFY_TORCH_SHUFFLE
__device__ inline unsigned hipify_torch_ballot(HIPIFY_MAYBE_UNDEF int predicate, unsigned members = ~0u) {
  return hipify_ballot_sync(members, predicate);
}
#endif
