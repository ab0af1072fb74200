// Arithmetic with a stated rounding. HIP's _rn functions are plain operators, which the compiler
// fuses into an FMA, and its __fsqrt_rn is approximate. It has no _rz, _ru or _rd functions.
#if HIPIFY_AMD_KERNELS
namespace hipify {
// Each operation gives the nearest result, and an error whose sign tells where the exact one lies.
template <class Real>
struct nearest {
  Real value, error;

  __device__ Real toward(rounding mode) const {
    const bool goes_up = error > 0 && (mode == rounding::ru || (mode == rounding::rz && value < 0));
    const bool goes_down = error < 0 && (mode == rounding::rd || (mode == rounding::rz && value > 0));
    if (!goes_up && !goes_down) return value;
    using Bits = typename piece<sizeof(Real)>::type;
    const bool grows = goes_up != static_cast<bool>(__builtin_signbit(value));
    return bit_cast<Real>(static_cast<Bits>(grows ? bit_cast<Bits>(value) + 1 : bit_cast<Bits>(value) - 1));
  }
};

template <class Real>
__device__ inline nearest<Real> sum(Real left, Real right, rounding mode) {
#pragma clang fp contract(off)
  const Real value = left + right;
  if (!__builtin_isfinite(left) || !__builtin_isfinite(right)) return {value, 0};
  if (!__builtin_isfinite(value)) return {value, -value};
  // Rounding down, x - x is -0.
  if (value == 0 && mode == rounding::rd) return {-(-left - right), 0};
  const bool left_leads = __builtin_fabs(left) >= __builtin_fabs(right);
  return {value, left_leads ? right - (value - left) : left - (value - right)};
}

// The errors below are found on fractions near 1, where they can't underflow.
template <class Real>
__device__ inline nearest<Real> product(Real left, Real right, rounding) {
#pragma clang fp contract(off)
  const Real value = left * right;
  int left_power, right_power;
  const double one = __builtin_frexp(left, &left_power), two = __builtin_frexp(right, &right_power);
  return {value, static_cast<Real>(__builtin_fma(one, two, -__builtin_ldexp(value, -left_power - right_power)))};
}

template <class Real>
__device__ inline nearest<Real> quotient(Real left, Real right, rounding) {
  const Real value = left / right;
  int left_power, right_power;
  const double one = __builtin_frexp(left, &left_power), two = __builtin_frexp(right, &right_power);
  return {value, static_cast<Real>(__builtin_fma(-__builtin_ldexp(value, right_power - left_power), two, one) * two)};
}

__device__ inline float exact_sqrt(float square) { return __builtin_sqrtf(square); }
__device__ inline double exact_sqrt(double square) { return __builtin_sqrt(square); }

template <class Real>
__device__ inline nearest<Real> root(Real square) {
  const Real value = exact_sqrt(square);
  int power;
  const double fraction = __builtin_frexp(value, &power);
  return {value, static_cast<Real>(__builtin_fma(-fraction, fraction, __builtin_ldexp(square, -2 * power)))};
}

// A product of floats is exact as a double.
__device__ inline float fused(float left, float right, float addend, rounding mode) {
  const nearest<double> wide = sum<double>(static_cast<double>(left) * right, addend, mode);
  const float value = static_cast<float>(wide.value);
  const double error = wide.value != value ? wide.value - value : wide.error;
  return nearest<float>{value, error > 0 ? 1.0f : error < 0 ? -1.0f : 0.0f}.toward(mode);
}

// A finite number as `digits` times two to the power of `power`, with room for a product of doubles.
struct wide_number {
  bool is_negative;
  unsigned __int128 digits;
  int power;

  __device__ static wide_number of(double value) {
    int power;
    const double fraction = __builtin_frexp(__builtin_fabs(value), &power);
    return {value < 0, static_cast<unsigned long long>(fraction * 0x1p53), power - 53};
  }

  // The digits that don't fit leave the last one odd, which is all that rounding needs of them.
  __device__ unsigned __int128 digits_at(int higher_power) const {
    const int dropped = higher_power - power < 127 ? higher_power - power : 127;
    return digits >> dropped | (digits >> dropped << dropped != digits);
  }
};

__device__ inline double fused(double left, double right, double addend, rounding mode) {
  if (!__builtin_isfinite(left) || !__builtin_isfinite(right) || !__builtin_isfinite(addend)) {
    return __builtin_fma(left, right, addend);
  }
  if (left == 0 || right == 0) return sum(left * right, addend, mode).toward(mode);
  if (addend == 0) return product(left, right, mode).toward(mode);
  // Both terms get 126 digits, so that one loses none unless it is far smaller than the other.
  const wide_number one = wide_number::of(left), two = wide_number::of(right), three = wide_number::of(addend);
  const wide_number first = {one.is_negative != two.is_negative, one.digits * two.digits << 20, one.power + two.power - 20};
  const wide_number second = {three.is_negative, three.digits << 73, three.power - 73};
  const int power = first.power > second.power ? first.power : second.power;
  const auto term = [=](wide_number number) {
    const __int128 digits = static_cast<__int128>(number.digits_at(power));
    return number.is_negative ? -digits : digits;
  };
  const __int128 total = term(first) + term(second);
  if (total == 0) return mode == rounding::rd ? -0.0 : 0.0;
  const wide_number result = {total < 0, static_cast<unsigned __int128>(total < 0 ? -total : total), power};
  const unsigned long long upper = static_cast<unsigned long long>(result.digits >> 64);
  const int final_power = power + (upper ? 64 - __builtin_clzll(upper) : 0);
  const unsigned long long digits = static_cast<unsigned long long>(result.digits_at(final_power));
  return bit_cast<double>(double_format::from_digits(result.is_negative, digits, final_power, mode));
}
}  // namespace hipify

#define HIPIFY_NEAREST(name, Real, operation)                           \
  HIPIFY_CORRECTION __device__ Real name(Real left, Real right) {       \
    _Pragma("clang fp contract(off)") return left operation right;      \
  }
HIPIFY_NEAREST(__fadd_rn, float, +)
HIPIFY_NEAREST(__fsub_rn, float, -)
HIPIFY_NEAREST(__fmul_rn, float, *)
HIPIFY_NEAREST(__dadd_rn, double, +)
HIPIFY_NEAREST(__dsub_rn, double, -)
HIPIFY_NEAREST(__dmul_rn, double, *)
#undef HIPIFY_NEAREST

HIPIFY_CORRECTION __device__ float __fsqrt_rn(float square) { return hipify::exact_sqrt(square); }
HIPIFY_CORRECTION __device__ float __frsqrt_rn(float square) {
  return static_cast<float>(1 / __builtin_sqrt(static_cast<double>(square)));
}
// NaN gives 0.
HIPIFY_CORRECTION __device__ float __saturatef(float value) { return value > 0 ? (value < 1 ? value : 1.0f) : 0.0f; }
HIPIFY_FALLBACK __device__ float __fmaf_ieee_rn(float left, float right, float addend) {
  return __builtin_fmaf(left, right, addend);
}

#define HIPIFY_DIRECTED_BINARY(name, Real, mode, operation, sign)                                \
  HIPIFY_FALLBACK __device__ Real name(Real left, Real right) {                                  \
    return hipify::operation(left, sign right, hipify::rounding::mode).toward(hipify::rounding::mode); \
  }
#define HIPIFY_DIRECTED_TYPE(prefix, Real, mode)                                                 \
  HIPIFY_DIRECTED_BINARY(prefix##add_##mode, Real, mode, sum, +)                                 \
  HIPIFY_DIRECTED_BINARY(prefix##sub_##mode, Real, mode, sum, -)                                 \
  HIPIFY_DIRECTED_BINARY(prefix##mul_##mode, Real, mode, product, +)                             \
  HIPIFY_DIRECTED_BINARY(prefix##div_##mode, Real, mode, quotient, +)                            \
  HIPIFY_FALLBACK __device__ Real prefix##rcp_##mode(Real value) { return prefix##div_##mode(1, value); } \
  HIPIFY_FALLBACK __device__ Real prefix##sqrt_##mode(Real square) {                             \
    return hipify::root(square).toward(hipify::rounding::mode);                                  \
  }
#define HIPIFY_DIRECTED(mode)                                                                    \
  HIPIFY_DIRECTED_TYPE(__f, float, mode)                                                         \
  HIPIFY_DIRECTED_TYPE(__d, double, mode)                                                        \
  HIPIFY_FALLBACK __device__ float __fmaf_##mode(float left, float right, float addend) {        \
    return hipify::fused(left, right, addend, hipify::rounding::mode);                           \
  }                                                                                              \
  HIPIFY_FALLBACK __device__ double __fma_##mode(double left, double right, double addend) {     \
    return hipify::fused(left, right, addend, hipify::rounding::mode);                           \
  }                                                                                              \
  HIPIFY_FALLBACK __device__ float __fmaf_ieee_##mode(float left, float right, float addend) {   \
    return __fmaf_##mode(left, right, addend);                                                   \
  }
HIPIFY_DIRECTED(rz)
HIPIFY_DIRECTED(ru)
HIPIFY_DIRECTED(rd)
#undef HIPIFY_DIRECTED
#undef HIPIFY_DIRECTED_TYPE
#undef HIPIFY_DIRECTED_BINARY

#define HIPIFY_PAIRS(mode)                                                                            \
  HIPIFY_FALLBACK __device__ float2 __fadd2_##mode(float2 left, float2 right) {                       \
    return make_float2(__fadd_##mode(left.x, right.x), __fadd_##mode(left.y, right.y));               \
  }                                                                                                   \
  HIPIFY_FALLBACK __device__ float2 __fmul2_##mode(float2 left, float2 right) {                       \
    return make_float2(__fmul_##mode(left.x, right.x), __fmul_##mode(left.y, right.y));               \
  }                                                                                                   \
  HIPIFY_FALLBACK __device__ float2 __ffma2_##mode(float2 left, float2 right, float2 addend) {        \
    return make_float2(__fmaf_##mode(left.x, right.x, addend.x), __fmaf_##mode(left.y, right.y, addend.y)); \
  }
HIPIFY_PAIRS(rn)
HIPIFY_PAIRS(rz)
HIPIFY_PAIRS(ru)
HIPIFY_PAIRS(rd)
#undef HIPIFY_PAIRS
#endif
