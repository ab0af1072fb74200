// Conversions between number formats, with CUDA's rounding and saturation, for the parts that convert.
#if HIPIFY_AMD_KERNELS
namespace hipify {
// To nearest with ties to even, toward zero, up, down, and to nearest with ties away from zero.
enum class rounding { rn, rz, ru, rd, rna };

// Cuts off the fraction and saturates. NaN gives 0, or the top bit where either type has 64 bits.
template <class Integer, class Real>
__host__ __device__ inline Integer to_integer(Real value) {
  constexpr bool is_signed = Integer(-1) < Integer(1);
  constexpr Integer largest = static_cast<Integer>(~0ull >> (64 - 8 * sizeof(Integer) + is_signed));
  constexpr Integer smallest = static_cast<Integer>(~largest);
#ifdef __HIP_DEVICE_COMPILE__
  if (sizeof(Integer) <= 4 && !__builtin_constant_p(value)) {
    // The GPU's own conversion saturates and takes NaN for 0. The optimiser, to which those are undefined, must not see the number.
    asm("" : "+v"(value));
    const long long whole = is_signed ? static_cast<long long>(static_cast<int>(value)) : static_cast<unsigned>(value);
    if (sizeof(Real) == 8 && value != value) return static_cast<Integer>(1ull << (8 * sizeof(Integer) - 1));
    return whole > static_cast<long long>(largest) ? largest : whole < static_cast<long long>(smallest) ? smallest : static_cast<Integer>(whole);
  }
#endif
  if (value != value) return static_cast<Integer>(1ull << (sizeof(Real) == 8 ? 8 * sizeof(Integer) - 1 : 63));
  if (value >= static_cast<Real>(largest)) return largest;
  return value <= static_cast<Real>(smallest) ? smallest : static_cast<Integer>(value);
}

#define HIPIFY_EACH_INTEGER_TYPE(each)                                                                     \
  each(char) each(signed char) each(unsigned char) each(short) each(unsigned short) each(int) each(unsigned) \
  each(long) each(unsigned long) each(long long) each(unsigned long long)

#define HIPIFY_TO_WHOLE(Real, suffix)                                    \
  __host__ __device__ inline Real to_whole(Real value, rounding mode) {  \
    return mode == rounding::rz   ? __builtin_trunc##suffix(value)       \
           : mode == rounding::ru ? __builtin_ceil##suffix(value)        \
           : mode == rounding::rd ? __builtin_floor##suffix(value)       \
                                  : __builtin_rint##suffix(value);       \
  }
HIPIFY_TO_WHOLE(float, f)
HIPIFY_TO_WHOLE(double, )
#undef HIPIFY_TO_WHOLE

// A binary floating-point format in IEEE 754's layout. Each `from` rounds once, and gives the bits.
template <class Bits, int ExponentBits, int FractionBits>
struct binary_format {
  using bits = Bits;
  static constexpr int fraction_bits = FractionBits, bias = (1 << (ExponentBits - 1)) - 1;
  static constexpr unsigned long long sign = 1ull << (ExponentBits + FractionBits);
  static constexpr unsigned long long infinity = sign - (1ull << FractionBits), nan = sign - 1;

  // The number is `digits` times two to the power of `power`.
  __host__ __device__ static Bits from_digits(bool is_negative, unsigned long long digits, int power, rounding mode) {
    const unsigned long long signed_zero = is_negative ? sign : 0;
    if (digits == 0) return static_cast<Bits>(signed_zero);
    const int zeros = __builtin_clzll(digits), exponent = power + 63 - zeros + bias;
    const int field = exponent > 1 ? exponent : 1, dropped = 63 - FractionBits + field - exponent;
    digits <<= zeros;
    const unsigned long long kept = dropped < 64 ? digits >> dropped : 0, half = 1ull << 63;
    const unsigned long long rest = dropped < 64 ? digits << (64 - dropped) : dropped == 64 ? digits : 1;
    const bool is_nearest = mode == rounding::rn || mode == rounding::rna;
    const bool is_outward = mode == (is_negative ? rounding::rd : rounding::ru);
    if (exponent > 2 * bias) return static_cast<Bits>(signed_zero | (infinity - !(is_nearest || is_outward)));
    const bool breaks_tie = mode == rounding::rna || (kept & 1);
    const bool grows = is_nearest ? rest > half || (rest == half && breaks_tie) : is_outward && rest != 0;
    // The leading digit adds one to the exponent's field, and so does a carry out of the fraction.
    return static_cast<Bits>(signed_zero | ((static_cast<unsigned long long>(field - 1) << FractionBits) + kept + grows));
  }

  __host__ __device__ static Bits from_real(double value, rounding mode) {
    const unsigned long long all = bit_cast<unsigned long long>(value), fraction = all & ((1ull << 52) - 1);
    const int field = static_cast<int>(all >> 52 & 0x7ff);
    if (field == 0x7ff) return static_cast<Bits>(fraction ? nan : all >> 63 ? sign | infinity : infinity);
    return from_digits(all >> 63, field ? fraction | 1ull << 52 : fraction, (field ? field : 1) - 1075, mode);
  }

  template <class Integer>
  __host__ __device__ static Bits from_integer(Integer value, rounding mode) {
    const bool is_negative = value != 0 && !(value > 0);
    const unsigned long long digits = static_cast<unsigned long long>(value);
    return from_digits(is_negative, is_negative ? 0 - digits : digits, 0, mode);
  }
};
using float_format = binary_format<unsigned, 8, 23>;
using double_format = binary_format<unsigned long long, 11, 52>;

// A float whose last digit is odd if it is inexact. Rounding it to fewer digits gives what rounding the number itself would.
__host__ __device__ inline float to_odd(float value) { return value; }
__host__ __device__ inline float to_odd(double value) {
  const float near = static_cast<float>(value);
  return bit_cast<float>((bit_cast<unsigned>(near) - (__builtin_fabs(near) > __builtin_fabs(value))) | __builtin_islessgreater(near, value));
}
template <class Integer>
__host__ __device__ inline float to_odd(Integer value) {
  if (sizeof(Integer) < 4) return static_cast<float>(value);
  const Integer sticky = sizeof(Integer) == 4 ? 0xff : 0xfff, odd = (value | ((value & sticky) + sticky)) & ~sticky;
  if (sizeof(Integer) == 4) return static_cast<float>(__builtin_fabsf(static_cast<float>(value)) < 0x1p24f ? value : odd);
  return to_odd(static_cast<double>(__builtin_fabs(static_cast<double>(value)) < 0x1p53 ? value : odd));
}

// The bits of a float without its last `Dropped` digits.
template <int Dropped>
__host__ __device__ inline unsigned shortened(float value, rounding mode) {
  constexpr unsigned half = 1u << (Dropped - 1);
  const unsigned bits = bit_cast<unsigned>(value);
  const bool is_outward = mode == (bits >> 31 ? rounding::rd : rounding::ru);
  const unsigned addend = mode == rounding::rn ? half - 1 + (bits >> Dropped & 1) : mode == rounding::rna ? half : is_outward ? 2 * half - 1 : 0;
  return (value != value ? 0x7fffffffu : bits + addend) >> Dropped;
}

struct bf16_format : binary_format<unsigned short, 8, 7> {
  template <class Number>
  __host__ __device__ static bits from_real(Number value, rounding mode) { return static_cast<bits>(shortened<16>(to_odd(value), mode)); }
  template <class Integer>
  __host__ __device__ static bits from_integer(Integer value, rounding mode) { return from_real(value, mode); }
};

// The GPU gives the nearest half, which may be one step too far.
struct half_format : binary_format<unsigned short, 5, 10> {
#ifdef __HIP_DEVICE_COMPILE__
  template <class Real>
  __host__ __device__ static bits from_real(Real given, rounding mode) {
    const float value = to_odd(given);
    const _Float16 near = static_cast<_Float16>(value);
    const float size = __builtin_fabsf(value), near_size = __builtin_fabsf(near);
    const bool is_outward = mode == (value < 0 ? rounding::rd : rounding::ru);
    return static_cast<bits>(bit_cast<bits>(near) + (mode == rounding::rn ? 0 : is_outward ? near_size < size : -(near_size > size)));
  }
  // An integer that a float can't hold is beyond every half.
  template <class Integer>
  __host__ __device__ static bits from_integer(Integer value, rounding mode) { return from_real(static_cast<float>(value), mode); }
#endif
};

// TF32 is a float whose lowest 13 bits are zero.
__host__ __device__ inline unsigned to_tf32(float value, rounding mode) { return shortened<13>(value, mode) << 13; }
}  // namespace hipify
#endif
