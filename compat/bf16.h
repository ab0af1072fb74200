// Functions on bfloat16 that HIP lacks.
#if HIPIFY_AMD
#include <hip/hip_bf16.h>
#endif

#if HIPIFY_AMD && defined(__cplusplus)
HIPIFY_FALLBACK __host__ __device__ __hip_bfloat16 __float2bfloat16_rn(float value) { return __float2bfloat16(value); }
HIPIFY_FALLBACK __host__ __device__ __hip_bfloat162 make_bfloat162(__hip_bfloat16 low_half, __hip_bfloat16 high_half) {
  return __hip_bfloat162(low_half, high_half);
}
HIPIFY_FALLBACK __host__ __device__ __hip_bfloat162 __floats2bfloat162_rn(float low_half, float high_half) {
  return make_bfloat162(__float2bfloat16(low_half), __float2bfloat16(high_half));
}
HIPIFY_FALLBACK __host__ __device__ __hip_bfloat162 __float2bfloat162_rn(float value) {
  return __floats2bfloat162_rn(value, value);
}
#endif

#if HIPIFY_AMD_KERNELS
namespace hipify {
// A bfloat16 is the upper half of a float. `away` says whether a remainder makes it larger in size.
__host__ __device__ inline __hip_bfloat16 cut_to_bfloat16(float value, bool away) {
  const unsigned bits = bit_cast<unsigned>(value);
  const unsigned upper = value != value ? 0x7fffu : (bits >> 16) + (away && (bits & 0xffffu));
  return bit_cast<__hip_bfloat16>(static_cast<unsigned short>(upper));
}

// A float that rounds to the same bfloat16 as the integer: the bits that don't fit make it odd.
template <class Integer>
__host__ __device__ inline float to_odd_float(Integer value) {
  const bool is_negative = value != 0 && !(value > 0);
  unsigned long long magnitude = is_negative ? 0 - static_cast<unsigned long long>(value) : value;
  const int extra = magnitude >> 24 ? 40 - __builtin_clzll(magnitude) : 0;
  const unsigned long long kept = magnitude >> extra << extra;
  magnitude = kept == magnitude ? kept : kept | 1ull << extra;
  return is_negative ? -static_cast<float>(magnitude) : static_cast<float>(magnitude);
}
}  // namespace hipify

HIPIFY_FALLBACK __host__ __device__ __hip_bfloat16 __float2bfloat16_rz(float value) { return hipify::cut_to_bfloat16(value, false); }
HIPIFY_FALLBACK __host__ __device__ __hip_bfloat16 __float2bfloat16_ru(float value) { return hipify::cut_to_bfloat16(value, value > 0); }
HIPIFY_FALLBACK __host__ __device__ __hip_bfloat16 __float2bfloat16_rd(float value) { return hipify::cut_to_bfloat16(value, value < 0); }

#define HIPIFY_CONVERT_MODE(name, Integer, mode, round)                                         \
  HIPIFY_FALLBACK __host__ __device__ __hip_bfloat16 __##name##2bfloat16_##mode(Integer value) { \
    return __float2bfloat16_##mode(hipify::to_odd_float(value));                                \
  }                                                                                             \
  HIPIFY_FALLBACK __host__ __device__ Integer __bfloat162##name##_##mode(__hip_bfloat16 value) { \
    return hipify::to_integer<Integer>(round(__bfloat162float(value)));                         \
  }
#define HIPIFY_CONVERT(name, Integer)                      \
  HIPIFY_CONVERT_MODE(name, Integer, rn, __builtin_rintf)  \
  HIPIFY_CONVERT_MODE(name, Integer, rz, __builtin_truncf) \
  HIPIFY_CONVERT_MODE(name, Integer, ru, __builtin_ceilf)  \
  HIPIFY_CONVERT_MODE(name, Integer, rd, __builtin_floorf)
HIPIFY_CONVERT(short, short)
HIPIFY_CONVERT(ushort, unsigned short)
HIPIFY_CONVERT(int, int)
HIPIFY_CONVERT(uint, unsigned)
HIPIFY_CONVERT(ll, long long)
HIPIFY_CONVERT(ull, unsigned long long)
HIPIFY_CONVERT_MODE(char, signed char, rz, __builtin_truncf)
HIPIFY_CONVERT_MODE(uchar, unsigned char, rz, __builtin_truncf)
#undef HIPIFY_CONVERT
#undef HIPIFY_CONVERT_MODE

HIPIFY_FALLBACK __device__ __hip_bfloat16 __ldg(const __hip_bfloat16* address) { return *address; }
HIPIFY_FALLBACK __device__ __hip_bfloat162 __ldg(const __hip_bfloat162* address) { return *address; }

HIPIFY_SMALL_FLOAT(__hip_bfloat16, __hip_bfloat162, __bfloat162float, __float2bfloat16, __halves2bfloat162,
                   __low2bfloat16, __high2bfloat16)
#endif
