// Conversions to and from fp8 with CUDA's results. HIP's don't saturate infinity, turn some tiny
// numbers into larger ones, and make NaN of what should round down to the largest number.
#if HIPIFY_AMD_KERNELS
#include <hip/hip_fp8.h>

namespace hipify {
template <class Real>
__host__ __device__ inline unsigned char to_fp8(Real value, __hip_saturation_t saturation, __hip_fp8_interpretation_t kind) {
  using Bits = typename piece<sizeof(Real)>::type;
  constexpr int wide_fraction = sizeof(Real) == 4 ? 23 : 52, wide_bias = sizeof(Real) == 4 ? 127 : 1023;
  const bool is_e4m3 = kind == __HIP_E4M3;
  const int fraction = is_e4m3 ? 3 : 2, bias = is_e4m3 ? 7 : 15, dropped = wide_fraction - fraction;
  const unsigned largest = is_e4m3 ? 0x7e : 0x7b, sign = __builtin_signbit(value) ? 0x80 : 0;
  const Real size = sign ? -value : value;
  // Only a double keeps the sign of its NaN, and in e5m2 one bit of its payload.
  if (value != value) return sizeof(Real) == 4 ? 0x7f : sign | 0x7e | (is_e4m3 | (bit_cast<Bits>(value) >> dropped & 1));
#if HIP_FP8_CVT_FAST_PATH && HIP_FP8_TYPE_OCP
  if (sizeof(Real) == 4 && size <= (is_e4m3 ? 448 : 57344)) return __hip_cvt_float_to_fp8(value, __HIP_NOSAT, kind);
#endif
  // A subnormal number counts units of the smallest one.
  const Real units = size * (1 << (bias - 1 + fraction));
  if (units < (1 << fraction)) return sign | static_cast<unsigned>(to_whole(units, rounding::rn));
  const Bits bits = bit_cast<Bits>(size), almost_half = (Bits(1) << (dropped - 1)) - 1;
  const Bits code = ((bits + almost_half + (bits >> dropped & 1)) >> dropped) - ((wide_bias - bias) << fraction);
  // Infinity follows the largest number, or NaN in the format that has none.
  return sign | (code <= largest ? code : largest + (saturation != __HIP_SATFINITE));
}

template <class Real>
__host__ __device__ inline unsigned short to_fp8x2(Real low, Real high, __hip_saturation_t saturation, __hip_fp8_interpretation_t kind) {
  return to_fp8(low, saturation, kind) | to_fp8(high, saturation, kind) << 8;
}

// It reads the lowest byte. Both formats are the upper bits of a half, e4m3 with another bias.
__host__ __device__ inline float from_fp8(unsigned code, __hip_fp8_interpretation_t kind) {
  const auto as_half = [](unsigned bits) -> float { return bit_cast<_Float16>(static_cast<unsigned short>(bits)); };
  if (kind != __HIP_E4M3) return as_half(code << 8);
  return (code & 0x7f) == 0x7f ? __builtin_nanf("") : as_half((code & 0x80) << 8 | (code & 0x7f) << 7) * 256;
}
}  // namespace hipify

// AMD's own two formats are left to HIP's function, which is out of reach once it is corrected.
#define HIPIFY_TO_FP8(name, Storage, Origin, function, ...)                                          \
  namespace hipify {                                                                                 \
  __host__ __device__ inline Storage amd##name(Origin value, __hip_saturation_t saturation, __hip_fp8_interpretation_t kind) { \
    return name(value, saturation, kind);                                                            \
  }                                                                                                  \
  }                                                                                                  \
  HIPIFY_CORRECTION __host__ __device__ Storage name(Origin value, __hip_saturation_t saturation, __hip_fp8_interpretation_t kind) { \
    if (kind != __HIP_E4M3 && kind != __HIP_E5M2) return hipify::amd##name(value, saturation, kind); \
    return hipify::function(__VA_ARGS__, saturation, kind);                                          \
  }
HIPIFY_TO_FP8(__hip_cvt_float_to_fp8, __hip_fp8_storage_t, float, to_fp8, value)
HIPIFY_TO_FP8(__hip_cvt_double_to_fp8, __hip_fp8_storage_t, double, to_fp8, value)
HIPIFY_TO_FP8(__hip_cvt_halfraw_to_fp8, __hip_fp8_storage_t, __half_raw, to_fp8, __half2float(value))
HIPIFY_TO_FP8(__hip_cvt_bfloat16raw_to_fp8, __hip_fp8_storage_t, __hip_bfloat16_raw, to_fp8, __bfloat162float(value))
HIPIFY_TO_FP8(__hip_cvt_float2_to_fp8x2, __hip_fp8x2_storage_t, float2, to_fp8x2, value.x, value.y)
HIPIFY_TO_FP8(__hip_cvt_double2_to_fp8x2, __hip_fp8x2_storage_t, double2, to_fp8x2, value.x, value.y)
HIPIFY_TO_FP8(__hip_cvt_halfraw2_to_fp8x2, __hip_fp8x2_storage_t, __half2_raw, to_fp8x2, __low2float(value), __high2float(value))
HIPIFY_TO_FP8(__hip_cvt_bfloat16raw2_to_fp8x2, __hip_fp8x2_storage_t, __hip_bfloat162_raw, to_fp8x2, __low2float(value), __high2float(value))
#undef HIPIFY_TO_FP8
#endif
