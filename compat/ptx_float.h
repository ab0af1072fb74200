// PTX's instructions on floats, halves and bfloat16. An approximate one has AMD's error in place of NVIDIA's, and
// a NaN may have other bits.
#if HIPIFY_AMD_KERNELS
namespace hipify {
namespace ptx {
// How a type holds its one or two numbers, and the type that they are worked on in.
template <class Type> struct real {};
template <> struct real<float> {
  using wide = float;
  using format = float_format;
  static constexpr int count = 1;
  __device__ static float read(uint64_t bits) { return cut<float>(bits); }
  template <class Number> __device__ static uint64_t nearest(Number value) { return widen(static_cast<float>(value)); }
};
template <> struct real<double> {
  using wide = double;
  using format = double_format;
  static constexpr int count = 1;
  __device__ static double read(uint64_t bits) { return cut<double>(bits); }
  template <class Number> __device__ static uint64_t nearest(Number value) { return widen(static_cast<double>(value)); }
};
template <> struct real<hipify_f16> {
  using wide = float;
  using format = half_format;
  static constexpr int count = 1;
  __device__ static float read(uint64_t bits) { return cut<_Float16>(bits); }
  __device__ static uint64_t nearest(float value) { return bit_cast<uint16_t>(static_cast<_Float16>(value)); }
  __device__ static uint64_t nearest(double value) { return format::from_real(value, rounding::rn); }
  template <class Integer> __device__ static uint64_t nearest(Integer value) { return format::from_integer(value, rounding::rn); }
};
template <> struct real<hipify_bf16> {
  using wide = float;
  using format = bf16_format;
  static constexpr int count = 1;
  __device__ static float read(uint64_t bits) { return cut<float>(bits << 16); }
  template <class Number> __device__ static uint64_t nearest(Number value) { return format::from_real(value, rounding::rn); }
};
template <> struct real<hipify_f16x2> : real<hipify_f16> { static constexpr int count = 2; };
template <> struct real<hipify_bf16x2> : real<hipify_bf16> { static constexpr int count = 2; };

template <hipify_ptx_word... Words>
__device__ constexpr rounding mode() {
  return HIPIFY_WITH(hipify_rz) || HIPIFY_WITH(hipify_rzi)   ? rounding::rz
         : HIPIFY_WITH(hipify_rp) || HIPIFY_WITH(hipify_rpi) ? rounding::ru
         : HIPIFY_WITH(hipify_rm) || HIPIFY_WITH(hipify_rmi) ? rounding::rd
         : HIPIFY_WITH(hipify_rna)                           ? rounding::rna
                                                             : rounding::rn;
}

template <class Type>
__device__ inline uint64_t flushed(uint64_t bits) {
  using Format = typename real<Type>::format;
  return bits & Format::infinity ? bits : bits & Format::sign;
}

HIPIFY_INSTRUCTION typename real<Type>::wide read(hipify_bits<Type> operand, int index = 0) {
  const uint64_t bits = widen(operand.value) >> 16 * index;
  return real<Type>::read(HIPIFY_WITH(hipify_ftz) ? flushed<Type>(bits) : bits);
}

// Applies the words that limit a result.
HIPIFY_INSTRUCTION uint64_t limit(uint64_t bits) {
  const auto value = real<Type>::read(bits);
  if (HIPIFY_WITH(hipify_sat) && !(value > 0 && value < 1)) return value > 0 ? real<Type>::nearest(1.0f) : 0;
  if (HIPIFY_WITH(hipify_relu) && value <= 0) return 0;
  if (HIPIFY_WITH(hipify_satfinite) && __builtin_isinf(value)) return bits - 1;
  return HIPIFY_WITH(hipify_ftz) ? flushed<Type>(bits) : bits;
}

// A float has over twice a half's digits, so a sum or product that is rounded to one first is still the nearest.
template <class Type, hipify_ptx_word... Words, class Operation>
__device__ inline hipify_bits<Type> on_each(hipify_bits<Type> first, hipify_bits<Type> second, hipify_bits<Type> third, Operation operation) {
  uint64_t bits = 0;
  for (int index = 0; index < real<Type>::count; ++index) {
    const auto result = operation(read<Type, Words...>(first, index), read<Type, Words...>(second, index), read<Type, Words...>(third, index));
    bits |= limit<Type, Words...>(real<Type>::nearest(result)) << 16 * index;
  }
  return bits;
}

// The GPU works on halves as they are, two at a time.
template <class Type, hipify_ptx_word... Words, class Operation>
__device__ inline hipify_bits<Type> on_halves(hipify_bits<Type> first, hipify_bits<Type> second, hipify_bits<Type> third, Operation operation) {
  const auto halves = [](hipify_bits<Type> operand) {
    const uint32_t bits = operand;
    return cut<two_halves>(HIPIFY_WITH(hipify_ftz) ? flushed<Type>(bits & 0xffff) | flushed<Type>(bits >> 16) << 16 : bits);
  };
  const uint32_t bits = bit_cast<uint32_t>(operation(halves(first), halves(second), halves(third)));
  return limit<Type, Words...>(bits & 0xffff) | limit<Type, Words...>(bits >> 16) << 16;
}

#define HIPIFY_ROUNDED(name, Real, parameters, arguments, intrinsic, plain)                        \
  template <rounding Mode>                                                                         \
  __device__ inline Real name parameters {                                                         \
    _Pragma("clang fp contract(off)")                                                              \
    return Mode == rounding::rz   ? intrinsic##_rz arguments                                       \
           : Mode == rounding::ru ? intrinsic##_ru arguments                                       \
           : Mode == rounding::rd ? intrinsic##_rd arguments                                       \
                                  : plain;                                                         \
  }
#define HIPIFY_ARITHMETIC(Real, prefix, suffix)                                                           \
  HIPIFY_ROUNDED(plus, Real, (Real one, Real two), (one, two), prefix##add, one + two)                    \
  HIPIFY_ROUNDED(times, Real, (Real one, Real two), (one, two), prefix##mul, one * two)                   \
  HIPIFY_ROUNDED(over, Real, (Real one, Real two), (one, two), prefix##div, one / two)                    \
  HIPIFY_ROUNDED(root_of, Real, (Real one), (one), prefix##sqrt, __builtin_sqrt##suffix(one))             \
  HIPIFY_ROUNDED(fused_as, Real, (Real, Real one, Real two, Real three), (one, two, three), __fma##suffix, \
                 __builtin_fma##suffix(one, two, three))
HIPIFY_ARITHMETIC(float, __f, f)
HIPIFY_ARITHMETIC(double, __d, )
#undef HIPIFY_ARITHMETIC
#undef HIPIFY_ROUNDED

template <rounding>
__device__ inline float fused_as(hipify_bf16, float one, float two, float three) { return cut<float>(fused_to_bf16(one, two, three) << 16); }
template <rounding Mode>
__device__ inline float fused_as(hipify_bf16x2, float one, float two, float three) { return fused_as<Mode>(hipify_bf16(), one, two, three); }

// To the GPU too -0 is less than +0. A NaN loses unless the opcode has `.NaN`.
template <class Real>
__device__ inline Real unless_nan(Real result, Real one, Real two) { return (one != one) | (two != two) ? one + two : result; }
#define HIPIFY_EXTREME(name, builtin)                                                                  \
  template <hipify_ptx_word... Words, class Real>                                                      \
  __device__ inline Real name(Real one, Real two) {                                                    \
    return HIPIFY_WITH(hipify_NaN) ? unless_nan(builtin(one, two), one, two) : builtin(one, two);      \
  }
HIPIFY_EXTREME(least, __builtin_elementwise_min)
HIPIFY_EXTREME(most, __builtin_elementwise_max)
#undef HIPIFY_EXTREME

// The GPU's own approximations take no subnormal number and give none, so they serve where `.ftz` says the same.
#define HIPIFY_APPROXIMATE(name, native, other)                                                    \
  template <hipify_ptx_word... Words, class Real>                                                  \
  __device__ inline Real name(Real value) {                                                        \
    return __is_same(Real, float) && HIPIFY_WITH(hipify_ftz) && HIPIFY_WITH(hipify_approx) ? native(static_cast<float>(value)) : other; \
  }
HIPIFY_APPROXIMATE(inverse, __builtin_amdgcn_rcpf, over<mode<Words...>()>(Real(1), value))
HIPIFY_APPROXIMATE(root, __builtin_amdgcn_sqrtf, root_of<mode<Words...>()>(value))
HIPIFY_APPROXIMATE(inverse_root, __builtin_amdgcn_rsqf, __is_same(Real, float) ? rsqrtf(value) : 1 / __builtin_sqrt(value))
HIPIFY_APPROXIMATE(power_of_two, __builtin_amdgcn_exp2f, __builtin_exp2f(value))
HIPIFY_APPROXIMATE(logarithm, __builtin_amdgcn_logf, __builtin_log2f(value))
#undef HIPIFY_APPROXIMATE

// The type of which `.ftz` speaks in a conversion is float alone.
HIPIFY_INSTRUCTION typename real<Type>::wide converted(hipify_bits<Type> origin) {
  return HIPIFY_WITH(hipify_ftz) && __is_same(Type, float) ? read<Type, hipify_ftz>(origin) : read<Type>(origin);
}
}  // namespace ptx
}  // namespace hipify

// In each expression `one`, `two` and `three` are the operands' numbers. `of_halves` has pairs of halves in their place.
#define HIPIFY_OPERATION(Number, ...) \
  [](Number one, __attribute__((unused)) Number two, __attribute__((unused)) Number three) { _Pragma("clang fp contract(off)") return __VA_ARGS__; }
#define HIPIFY_REAL_AS(name, condition, ...)                                                                                       \
  HIPIFY_INSTRUCTION typename hipify::ptx::if_so<condition, hipify_bits<Type>>::type hipify_ptx_##name(                            \
      hipify_bits<Type> first, hipify_bits<Type> second = {}, hipify_bits<Type> third = {}) {                                      \
    using Wide __attribute__((unused)) = typename hipify::ptx::real<Type>::wide;                                                   \
    return __VA_ARGS__;                                                                                                            \
  }
#define HIPIFY_ON_EACH(...) hipify::ptx::on_each<Type, Words...>(first, second, third, HIPIFY_OPERATION(Wide, __VA_ARGS__))
#define HIPIFY_IS_HALF (__is_same(typename hipify::ptx::real<Type>::format, hipify::half_format))
#define HIPIFY_REAL(name, ...) HIPIFY_REAL_AS(name, true, HIPIFY_ON_EACH(__VA_ARGS__))
#define HIPIFY_PACKED(name, of_halves, ...)                                                                                        \
  HIPIFY_REAL_AS(name, !HIPIFY_IS_HALF, HIPIFY_ON_EACH(__VA_ARGS__))                                                               \
  HIPIFY_REAL_AS(name, HIPIFY_IS_HALF, hipify::ptx::on_halves<Type, Words...>(first, second, third, HIPIFY_OPERATION(hipify::two_halves, of_halves)))
// An approximation flushes by itself.
#define HIPIFY_APPROXIMATE(name, function)                                                                                         \
  HIPIFY_REAL_AS(name, true, __is_same(Type, float) && HIPIFY_WITH(hipify_approx)                                                  \
                                 ? hipify::ptx::on_each<Type>(first, second, third, HIPIFY_OPERATION(Wide, hipify::ptx::function<Words...>(one))) \
                                 : HIPIFY_ON_EACH(hipify::ptx::function<Words...>(one)))
#define HIPIFY_MODE hipify::ptx::mode<Words...>()
HIPIFY_PACKED(fadd, one + two, hipify::ptx::plus<HIPIFY_MODE>(one, two))
HIPIFY_PACKED(fsub, one - two, hipify::ptx::plus<HIPIFY_MODE>(one, -two))
HIPIFY_PACKED(fmul, one * two, hipify::ptx::times<HIPIFY_MODE>(one, two))
HIPIFY_PACKED(fma, __builtin_elementwise_fma(one, two, three), hipify::ptx::fused_as<HIPIFY_MODE>(Type(), one, two, three))
HIPIFY_PACKED(fabs, __builtin_elementwise_abs(one), __builtin_elementwise_abs(one))
HIPIFY_PACKED(fneg, -one, -one)
HIPIFY_PACKED(fmin, hipify::ptx::least<Words...>(one, two), hipify::ptx::least<Words...>(one, two))
HIPIFY_PACKED(fmax, hipify::ptx::most<Words...>(one, two), hipify::ptx::most<Words...>(one, two))
HIPIFY_REAL(fdiv, __is_same(Type, float) && HIPIFY_WITH(hipify_approx) ? hipify::quick_quotient(one, two) : hipify::ptx::over<HIPIFY_MODE>(one, two))
HIPIFY_REAL(copysign, __builtin_elementwise_copysign(two, one))
HIPIFY_REAL(sin, __sinf(one))
HIPIFY_REAL(cos, __cosf(one))
// Near 0 the difference would lose its digits, and the number itself is close enough.
HIPIFY_REAL(tanh, __builtin_fabsf(one) < 0x1p-7f ? one : 1 - 2 * __builtin_amdgcn_rcpf(__builtin_amdgcn_exp2f(one * 2.88539008f) + 1))
HIPIFY_APPROXIMATE(rcp, inverse)
HIPIFY_APPROXIMATE(sqrt, root)
HIPIFY_APPROXIMATE(rsqrt, inverse_root)
HIPIFY_APPROXIMATE(lg2, logarithm)
HIPIFY_APPROXIMATE(ex2, power_of_two)
#undef HIPIFY_APPROXIMATE
#undef HIPIFY_PACKED
#undef HIPIFY_REAL
#undef HIPIFY_IS_HALF
#undef HIPIFY_ON_EACH
#undef HIPIFY_REAL_AS
#undef HIPIFY_OPERATION

// Zero counts as normal.
HIPIFY_INSTRUCTION hipify_bits<bool> hipify_ptx_testp(hipify_bits<Type> operand) {
  const Type value = operand.value;
  const bool is_normal = __builtin_isnormal(value) || value == 0;
  return HIPIFY_WITH(hipify_finite)       ? __builtin_isfinite(value)
         : HIPIFY_WITH(hipify_infinite)   ? __builtin_isinf(value)
         : HIPIFY_WITH(hipify_number)     ? value == value
         : HIPIFY_WITH(hipify_notanumber) ? value != value
         : HIPIFY_WITH(hipify_normal)     ? is_normal
                                          : __builtin_isfinite(value) && !is_normal;
}

// The second result is the opposite of the first, or for a pair the comparison of the upper halves.
HIPIFY_INSTRUCTION hipify::ptx::results<bool, 2> hipify_ptx_fsetp(hipify_bits<Type> left, hipify_bits<Type> right, hipify_bits<bool> other = {}) {
  constexpr int count = hipify::ptx::real<Type>::count;
  hipify::ptx::results<bool, 2> both;
  for (int index = 0; index < 2; ++index) {
    const bool holds = hipify::ptx::compare<Words...>(hipify::ptx::read<Type, Words...>(left, index % count),
                                                      hipify::ptx::read<Type, Words...>(right, index % count));
    both.at(index) = hipify::ptx::combine<Words...>(holds != (index >= count), other.value);
  }
  return both;
}

#define HIPIFY_TWO_TYPES template <class Type, class Origin, hipify_ptx_word... Words> __device__ inline
// True is all ones. For a pair, each comparison gives half of the result.
HIPIFY_TWO_TYPES hipify_bits<Type> hipify_ptx_fset_mask(hipify_bits<Origin> left, hipify_bits<Origin> right, hipify_bits<bool> other = {}) {
  auto both = hipify_ptx_fsetp<Origin, Words...>(left, right, other);
  return (both.value ? 0xffffu : 0) | (both.at(hipify::ptx::real<Origin>::count - 1).value ? 0xffff0000u : 0);
}
HIPIFY_TWO_TYPES hipify_bits<Type> hipify_ptx_fset(hipify_bits<Origin> left, hipify_bits<Origin> right, hipify_bits<bool> other = {}) {
  const uint64_t unit = hipify::ptx::real<Type>::nearest(1.0f);
  return hipify_ptx_fset_mask<uint32_t, Origin, Words...>(left, right, other).value & (hipify::ptx::real<Type>::count == 2 ? unit * 0x10001 : unit);
}

HIPIFY_TWO_TYPES hipify_bits<Type> hipify_ptx_cvt_to_integer(hipify_bits<Origin> origin) {
  return hipify::to_integer<Type>(hipify::to_whole(hipify::ptx::converted<Origin, Words...>(origin), HIPIFY_MODE));
}
HIPIFY_TWO_TYPES hipify_bits<Type> hipify_ptx_cvt_from_integer(hipify_bits<Origin> origin) {
  using Real = hipify::ptx::real<Type>;
  const bool is_nearest = HIPIFY_MODE == hipify::rounding::rn;
  return hipify::ptx::limit<Type, Words...>(is_nearest ? Real::nearest(origin.value) : Real::format::from_integer(origin.value, HIPIFY_MODE));
}
HIPIFY_TWO_TYPES hipify_bits<Type> hipify_ptx_fcvt(hipify_bits<Origin> origin) {
  using Real = hipify::ptx::real<Type>;
  auto value = hipify::ptx::converted<Origin, Words...>(origin);
  if (HIPIFY_WITH(hipify_rni) || HIPIFY_WITH(hipify_rzi) || HIPIFY_WITH(hipify_rmi) || HIPIFY_WITH(hipify_rpi)) {
    value = hipify::to_whole(value, HIPIFY_MODE);
  }
  const uint64_t bits = HIPIFY_MODE == hipify::rounding::rn ? Real::nearest(value) : Real::format::from_real(value, HIPIFY_MODE);
  // Only a float is flushed.
  return hipify::ptx::limit<Type, (Words == hipify_ftz && !__is_same(Type, float) ? hipify_rn : Words)...>(bits);
}
HIPIFY_TWO_TYPES hipify_bits<Type> hipify_ptx_cvt_pair(hipify_bits<Origin> upper, hipify_bits<Origin> lower) {
  return hipify_ptx_fcvt<Type, Origin, Words...>(upper).value.bits << 16 | hipify_ptx_fcvt<Type, Origin, Words...>(lower).value.bits;
}
HIPIFY_TWO_TYPES hipify_bits<Type> hipify_ptx_cvt_tf32(hipify_bits<Origin> origin) {
  return hipify::ptx::limit<float, Words...>(hipify::to_tf32(origin.value, HIPIFY_MODE)) >> 13 << 13;
}
#undef HIPIFY_TWO_TYPES
#undef HIPIFY_MODE
#endif
