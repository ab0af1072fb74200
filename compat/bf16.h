// Functions on bfloat16 that HIP lacks, or whose result differs from CUDA's.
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
template <>
struct hipify::small_float<__hip_bfloat16> {
  using Pair = __hip_bfloat162;
  using format = bf16_format;
  static constexpr bool is_half = false;
  __host__ __device__ static float widen(__hip_bfloat16 value) { return __bfloat162float(value); }
  __host__ __device__ static __hip_bfloat16 narrow(float value) { return __float2bfloat16(value); }
};

#define HIPIFY_FROM_FLOAT(mode)                                                                              \
  HIPIFY_FALLBACK __host__ __device__ __hip_bfloat16 __float2bfloat16_##mode(float value) {                  \
    return hipify::from_bits<__hip_bfloat16>(hipify::bf16_format::from_real(value, hipify::rounding::mode)); \
  }
HIPIFY_FROM_FLOAT(rz)
HIPIFY_FROM_FLOAT(ru)
HIPIFY_FROM_FLOAT(rd)
#undef HIPIFY_FROM_FLOAT

// HIP's rounds to a float first. That matters only where the float lies halfway between two results.
HIPIFY_CORRECTION __device__ __hip_bfloat16 __hfma(__hip_bfloat16 left, __hip_bfloat16 right, __hip_bfloat16 addend) {
  return hipify::from_bits<__hip_bfloat16>(hipify::fused_to_bf16(hipify::widen(left), hipify::widen(right), hipify::widen(addend)));
}
HIPIFY_CORRECTION __device__ __hip_bfloat162 __hfma2(__hip_bfloat162 left, __hip_bfloat162 right, __hip_bfloat162 addend) {
  return {__hfma(left.x, right.x, addend.x), __hfma(left.y, right.y, addend.y)};
}
HIPIFY_CORRECTION __host__ __device__ __hip_bfloat162 __hisnan2(__hip_bfloat162 value) {
  return __floats2bfloat162_rn(__hisnan(value.x), __hisnan(value.y));
}

HIPIFY_SMALL_FLOAT(__hip_bfloat16, __hip_bfloat162, bfloat16, HIPIFY_FALLBACK, HIPIFY_CORRECTION)
// ROCm 7 has this one conversion from an integer, which also rounds twice.
HIPIFY_FROM_INTEGER(HIPIFY_CORRECTION, __hip_bfloat16, bfloat16, int, int, rn)
HIPIFY_SMALL_BOTH(__hip_bfloat16, __hbneu2, !(one == two))
HIPIFY_SMALL_EACH(HIPIFY_CORRECTION, __hip_bfloat16, __hgt2, one > two)
HIPIFY_SMALL_EACH(HIPIFY_FALLBACK, __hip_bfloat16, __hequ2, !(one < two || one > two))
HIPIFY_SMALL_EACH(HIPIFY_FALLBACK, __hip_bfloat16, __hneu2, !(one == two))
HIPIFY_SMALL_EACH(HIPIFY_FALLBACK, __hip_bfloat16, __hleu2, !(one > two))
HIPIFY_SMALL_EACH(HIPIFY_FALLBACK, __hip_bfloat16, __hgeu2, !(one < two))
HIPIFY_SMALL_EACH(HIPIFY_FALLBACK, __hip_bfloat16, __hltu2, !(one >= two))
HIPIFY_SMALL_EACH(HIPIFY_FALLBACK, __hip_bfloat16, __hgtu2, !(one <= two))

HIPIFY_FALLBACK __device__ __hip_bfloat16 __ldg(const __hip_bfloat16* address) { return *address; }
HIPIFY_FALLBACK __device__ __hip_bfloat162 __ldg(const __hip_bfloat162* address) { return *address; }
#endif
