// Functions on __half and __half2 that HIP lacks, or whose result differs from CUDA's.
#if HIPIFY_AMD_KERNELS
#include <hip/hip_fp16.h>

template <>
struct hipify::small_float<__half> {
  using Pair = __half2;
  using format = half_format;
  static constexpr bool is_half = true;
  __host__ __device__ static float widen(__half value) { return __half2float(value); }
  __host__ __device__ static __half narrow(float value) { return __float2half(value); }
};

HIPIFY_SMALL_FLOAT(__half, __half2, half, HIPIFY_CORRECTION, HIPIFY_FALLBACK)
HIPIFY_UNARY_FLOAT(HIPIFY_CORRECTION, __half, hrsqrt, h2rsqrt, rsqrtf)
HIPIFY_SMALL_BOTH(__half, __hbequ2, !(one < two || one > two))
HIPIFY_SMALL_BOTH(__half, __hbleu2, !(one > two))
HIPIFY_SMALL_BOTH(__half, __hbgeu2, !(one < two))
HIPIFY_SMALL_BOTH(__half, __hbltu2, !(one >= two))
HIPIFY_SMALL_BOTH(__half, __hbgtu2, !(one <= two))

// Only HIP's host forms ignore the mode.
#define HIPIFY_FROM_FLOAT(mode)                                                                      \
  HIPIFY_CORRECTION __host__ __half __float2half_##mode(float value) {                               \
    return hipify::from_bits<__half>(hipify::half_format::from_real(value, hipify::rounding::mode)); \
  }
HIPIFY_FROM_FLOAT(rz)
HIPIFY_FROM_FLOAT(ru)
HIPIFY_FROM_FLOAT(rd)
#undef HIPIFY_FROM_FLOAT
#endif
