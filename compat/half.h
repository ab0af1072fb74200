// Functions on __half and __half2 that HIP lacks.
#if HIPIFY_AMD_KERNELS
#include <hip/hip_fp16.h>

// Rounding twice could miss the nearest half, so an inexact float is made odd first.
HIPIFY_FALLBACK __host__ __device__ __half __double2half(double value) {
  const float narrow = static_cast<float>(value);
  unsigned bits = hipify::bit_cast<unsigned>(narrow);
  if (__builtin_isfinite(narrow) && narrow != value) bits = (bits - (__builtin_fabs(narrow) > __builtin_fabs(value))) | 1;
  return __float2half(hipify::bit_cast<float>(bits));
}
HIPIFY_FALLBACK __host__ __device__ signed char __half2char_rz(__half value) {
  return hipify::to_integer<signed char>(__half2float(value));
}
HIPIFY_FALLBACK __host__ __device__ unsigned char __half2uchar_rz(__half value) {
  return hipify::to_integer<unsigned char>(__half2float(value));
}

HIPIFY_SMALL_FLOAT(__half, __half2, __half2float, __float2half, __halves2half2, __low2half, __high2half)
#endif
