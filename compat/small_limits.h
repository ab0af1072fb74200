// The limits of the small floats, which are all zero in the standard library and in older releases of libhipcxx.
#if HIPIFY_AMD && defined(__cplusplus)
#include <limits>

struct __half;
struct __hip_bfloat16;
struct hipify_fp8_e4m3;
struct hipify_fp8_e5m2;

template <class Small, class Bits>
HIPIFY_EVERYWHERE inline Small hipify_from_bits(Bits bits) {
  Small value;
  __builtin_memcpy(static_cast<void*>(&value), &bits, sizeof bits);
  return value;
}
#define HIPIFY_LIMIT(name, bits) \
  HIPIFY_EVERYWHERE static constexpr Small (name)() { return hipify_from_bits<Small>(static_cast<Bits>(bits)); }
template <class Small, int FractionBits, int Largest10, class Bits = unsigned short>
struct hipify_small_limits : ::std::numeric_limits<float> {
  static constexpr int digits = FractionBits + 1, digits10 = FractionBits * 3 / 10, max_digits10 = digits * 3 / 10 + 2;
  static constexpr int max_exponent = 1 << (14 - FractionBits), min_exponent = 3 - max_exponent;
  static constexpr int max_exponent10 = Largest10, min_exponent10 = FractionBits == 10 ? -4 : -37;
  HIPIFY_LIMIT(min, 1 << FractionBits)
  HIPIFY_LIMIT(max, 0x7fff - (1 << FractionBits))
  HIPIFY_LIMIT(lowest, 0xffff - (1 << FractionBits))
  HIPIFY_LIMIT(epsilon, (max_exponent - 1 - FractionBits) << FractionBits)
  HIPIFY_LIMIT(round_error, (max_exponent - 2) << FractionBits)
  HIPIFY_LIMIT(infinity, 0x8000 - (1 << FractionBits))
  HIPIFY_LIMIT(quiet_NaN, 0x7fff)
  HIPIFY_LIMIT(signaling_NaN, 0x8001 - (1 << FractionBits))
  HIPIFY_LIMIT(denorm_min, 1)
};
// The figures are libcu++'s.
template <class Small, bool IsE4M3, class Bits = unsigned char>
struct hipify_fp8_limits : ::std::numeric_limits<float> {
  static constexpr int digits = IsE4M3 ? 4 : 3, digits10 = 0, max_digits10 = IsE4M3 ? 3 : 2;
  static constexpr int max_exponent = IsE4M3 ? 8 : 15, min_exponent = IsE4M3 ? -6 : -15;
  static constexpr int max_exponent10 = IsE4M3 ? 2 : 4, min_exponent10 = IsE4M3 ? -2 : -5;
  static constexpr bool has_infinity = !IsE4M3, has_signaling_NaN = !IsE4M3, is_iec559 = false;
  HIPIFY_LIMIT(min, IsE4M3 ? 0x08 : 0x04)
  HIPIFY_LIMIT(max, IsE4M3 ? 0x7e : 0x7b)
  HIPIFY_LIMIT(lowest, IsE4M3 ? 0xfe : 0xfb)
  HIPIFY_LIMIT(epsilon, IsE4M3 ? 0x20 : 0x34)
  HIPIFY_LIMIT(round_error, IsE4M3 ? 0x30 : 0x38)
  HIPIFY_LIMIT(infinity, IsE4M3 ? 0 : 0x7c)
  HIPIFY_LIMIT(quiet_NaN, IsE4M3 ? 0x7f : 0x7e)
  HIPIFY_LIMIT(signaling_NaN, IsE4M3 ? 0 : 0x7d)
  HIPIFY_LIMIT(denorm_min, 1)
};
#undef HIPIFY_LIMIT
#endif
