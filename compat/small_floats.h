// What the half and bf16 parts share. Sums and products go through float, which is wide enough that
// rounding twice changes nothing.
#if HIPIFY_AMD_KERNELS
namespace hipify {
// Each of the two parts specialises this with `Pair`, `format`, `is_half`, `widen` and `narrow`.
template <class Scalar>
struct small_float;

template <class Scalar>
__host__ __device__ inline float widen(Scalar value) { return small_float<Scalar>::widen(value); }

template <class Scalar>
__host__ __device__ inline Scalar from_bits(unsigned bits) { return bit_cast<Scalar>(static_cast<unsigned short>(bits)); }

// Clamps to the range from +0 to 1. NaN gives +0.
template <class Scalar>
__host__ __device__ inline Scalar saturate_to_one(Scalar value) {
  return small_float<Scalar>::narrow(widen(value) > 0 ? __builtin_fminf(widen(value), 1) : 0.0f);
}

enum class extreme { least, greatest };
enum class on_nan { take_other, give_nan };

// -0 counts as less than +0, as it does to the GPU's own minimum and maximum.
template <extreme Wanted, class Real>
__device__ inline Real pick_on_gpu(Real one, Real two) {
  return Wanted == extreme::least ? __builtin_elementwise_min(one, two) : __builtin_elementwise_max(one, two);
}

template <extreme Wanted, on_nan Policy, class Scalar>
__host__ __device__ inline Scalar pick(Scalar left, Scalar right) {
  const float one = widen(left), two = widen(right);
  if (Policy == on_nan::give_nan && (one != one || two != two)) return from_bits<Scalar>(0x7fff);
#ifdef __HIP_DEVICE_COMPILE__
  if (small_float<Scalar>::is_half) return bit_cast<Scalar>(pick_on_gpu<Wanted>(bit_cast<_Float16>(left), bit_cast<_Float16>(right)));
  return from_bits<Scalar>(bit_cast<unsigned>(pick_on_gpu<Wanted>(one, two)) >> 16);
#else
  if (one != one || two != two) return one == one ? left : two == two ? right : from_bits<Scalar>(0x7fff);
  const bool is_left_less = one < two || (one == two && __builtin_signbit(one));
  return is_left_less == (Wanted == extreme::least) ? left : right;
#endif
}

template <extreme Wanted, class Scalar, class Pair>
__host__ __device__ inline Pair pick_each(Pair left, Pair right) {
#ifdef __HIP_DEVICE_COMPILE__
  if (small_float<Scalar>::is_half) return bit_cast<Pair>(pick_on_gpu<Wanted>(bit_cast<two_halves>(left), bit_cast<two_halves>(right)));
#endif
  return {pick<Wanted, on_nan::take_other>(left.x, right.x), pick<Wanted, on_nan::take_other>(left.y, right.y)};
}

template <class Scalar, class Integer>
__host__ __device__ inline Scalar from_integer(Integer value, rounding mode) {
  return from_bits<Scalar>(small_float<Scalar>::format::from_integer(value, mode));
}
}  // namespace hipify

// In the macros below, `Define` is HIPIFY_CORRECTION where HIP has the function, and HIPIFY_FALLBACK
// where it has none. In each expression `one` and `two` are the operands as floats.
#define HIPIFY_SMALL_PAIR(Scalar) hipify::small_float<Scalar>::Pair
#define HIPIFY_SMALL_NARROW(Scalar) hipify::small_float<Scalar>::narrow
#define HIPIFY_BINARY_FLOAT(Define, Scalar, name, pair_name, result)  \
  Define __host__ __device__ Scalar name(Scalar left, Scalar right) { \
    _Pragma("clang fp contract(off)") return result;                  \
  }                                                                   \
  HIPIFY_SMALL_PAIRWISE(Define, Scalar, pair_name, name)
#define HIPIFY_SMALL_PAIRWISE(Define, Scalar, pair_name, name) \
  Define __host__ __device__ HIPIFY_SMALL_PAIR(Scalar) pair_name(HIPIFY_SMALL_PAIR(Scalar) left, HIPIFY_SMALL_PAIR(Scalar) right) { \
    return {name(left.x, right.x), name(left.y, right.y)};     \
  }
#define HIPIFY_UNARY_FLOAT(Define, Scalar, name, pair_name, function)                                                 \
  Define __device__ Scalar name(Scalar value) { return HIPIFY_SMALL_NARROW(Scalar)(function(hipify::widen(value))); } \
  Define __device__ HIPIFY_SMALL_PAIR(Scalar) pair_name(HIPIFY_SMALL_PAIR(Scalar) value) { return {name(value.x), name(value.y)}; }

// `result` joins the answers for the low and the high halves.
#define HIPIFY_SMALL_COMPARISON(Define, Scalar, Result, name, expression, result)                           \
  Define __host__ __device__ Result name(HIPIFY_SMALL_PAIR(Scalar) left, HIPIFY_SMALL_PAIR(Scalar) right) { \
    const auto holds = [](float one, float two) -> bool { return expression; };                             \
    const bool low = holds(hipify::widen(left.x), hipify::widen(right.x));                                  \
    const bool high = holds(hipify::widen(left.y), hipify::widen(right.y));                                 \
    return result;                                                                                          \
  }
#define HIPIFY_SMALL_EACH(Define, Scalar, name, expression)                            \
  HIPIFY_SMALL_COMPARISON(Define, Scalar, HIPIFY_SMALL_PAIR(Scalar), name, expression, \
                    HIPIFY_SMALL_PAIR(Scalar)(HIPIFY_SMALL_NARROW(Scalar)(low), HIPIFY_SMALL_NARROW(Scalar)(high)))
#define HIPIFY_SMALL_BOTH(Scalar, name, expression) HIPIFY_SMALL_COMPARISON(HIPIFY_CORRECTION, Scalar, bool, name, expression, low && high)
#define HIPIFY_SMALL_MASK(Scalar, name, expression) \
  HIPIFY_SMALL_COMPARISON(HIPIFY_FALLBACK, Scalar, unsigned, name, expression, (low ? 0xffffu : 0) | (high ? 0xffff0000u : 0))

// `tag` is the type's name inside those of its functions.
#define HIPIFY_FROM_INTEGER(Define, Scalar, tag, name, Integer, mode)          \
  Define __host__ __device__ Scalar __##name##2##tag##_##mode(Integer value) { \
    return hipify::from_integer<Scalar>(value, hipify::rounding::mode);        \
  }
#define HIPIFY_TO_SATURATED(Define, Scalar, tag, name, Integer, mode)                                   \
  Define __host__ __device__ Integer __##tag##2##name##_##mode(Scalar value) {                          \
    return hipify::to_integer<Integer>(hipify::to_whole(hipify::widen(value), hipify::rounding::mode)); \
  }
#define HIPIFY_EACH_MODE(Conversion, ...) \
  Conversion(__VA_ARGS__, rn) Conversion(__VA_ARGS__, rz) Conversion(__VA_ARGS__, ru) Conversion(__VA_ARGS__, rd)
#define HIPIFY_EACH_INTEGER(...)                        \
  HIPIFY_EACH_MODE(__VA_ARGS__, short, short)           \
  HIPIFY_EACH_MODE(__VA_ARGS__, ushort, unsigned short) \
  HIPIFY_EACH_MODE(__VA_ARGS__, int, int)               \
  HIPIFY_EACH_MODE(__VA_ARGS__, uint, unsigned)         \
  HIPIFY_EACH_MODE(__VA_ARGS__, ll, long long)          \
  HIPIFY_EACH_MODE(__VA_ARGS__, ull, unsigned long long)

#define HIPIFY_SMALL_ARITHMETIC(Define, Scalar, name, operation)                                       \
  HIPIFY_BINARY_FLOAT(HIPIFY_FALLBACK, Scalar, __h##name##_rn, __h##name##2_rn,                        \
                      HIPIFY_SMALL_NARROW(Scalar)(hipify::widen(left) operation hipify::widen(right))) \
  HIPIFY_BINARY_FLOAT(Define, Scalar, __h##name##_sat, __h##name##2_sat, hipify::saturate_to_one(__h##name##_rn(left, right)))
#define HIPIFY_SMALL_EXTREME(Define, DefinePair, Scalar, name, wanted)                     \
  HIPIFY_CORRECTION __host__ __device__ Scalar __h##name(Scalar left, Scalar right) {      \
    return hipify::pick<hipify::extreme::wanted, hipify::on_nan::take_other>(left, right); \
  }                                                                                        \
  Define __host__ __device__ Scalar __h##name##_nan(Scalar left, Scalar right) {           \
    return hipify::pick<hipify::extreme::wanted, hipify::on_nan::give_nan>(left, right);   \
  }                                                                                        \
  DefinePair __host__ __device__ HIPIFY_SMALL_PAIR(Scalar)                                 \
  __h##name##2(HIPIFY_SMALL_PAIR(Scalar) left, HIPIFY_SMALL_PAIR(Scalar) right) {          \
    return hipify::pick_each<hipify::extreme::wanted, Scalar>(left, right);                \
  }                                                                                        \
  HIPIFY_SMALL_PAIRWISE(HIPIFY_FALLBACK, Scalar, __h##name##2_nan, __h##name##_nan)

#if HIPIFY_HAS_PAIR_ATOMICS
#define HIPIFY_ADD_PAIR(Scalar, Pair) \
  return hipify::bit_cast<Pair>(hipify::add_pair(address, hipify::bit_cast<unsigned>(value), !hipify::small_float<Scalar>::is_half));
#else
#define HIPIFY_ADD_PAIR(Scalar, Pair) return hipify::atomic_update(address, [=](Pair seen) { return __hadd2(seen, value); });
#endif

// `OfHalf` defines what HIP has only for half, and `OfBf16` what it has only for bfloat16.
#define HIPIFY_SMALL_FLOAT(Scalar, Pair, tag, OfHalf, OfBf16)                                                      \
  HIPIFY_EACH_INTEGER(HIPIFY_TO_SATURATED, OfHalf, Scalar, tag)                                                    \
  HIPIFY_EACH_INTEGER(HIPIFY_FROM_INTEGER, OfHalf, Scalar, tag)                                                    \
  HIPIFY_TO_SATURATED(HIPIFY_FALLBACK, Scalar, tag, char, signed char, rz)                                         \
  HIPIFY_TO_SATURATED(HIPIFY_FALLBACK, Scalar, tag, uchar, unsigned char, rz)                                      \
  OfBf16 __host__ __device__ Scalar __double2##tag(double value) {                                                 \
    return hipify::from_bits<Scalar>(hipify::small_float<Scalar>::format::from_real(value, hipify::rounding::rn)); \
  }                                                                                                                \
  HIPIFY_SMALL_ARITHMETIC(OfHalf, Scalar, add, +)                                                                  \
  HIPIFY_SMALL_ARITHMETIC(OfHalf, Scalar, sub, -)                                                                  \
  HIPIFY_SMALL_ARITHMETIC(OfHalf, Scalar, mul, *)                                                                  \
  HIPIFY_SMALL_EXTREME(OfHalf, OfBf16, Scalar, min, least)                                                         \
  HIPIFY_SMALL_EXTREME(OfHalf, OfBf16, Scalar, max, greatest)                                                      \
  HIPIFY_CORRECTION __host__ __device__ int __hisinf(Scalar value) {                                               \
    return __builtin_isinf_sign(hipify::widen(value));                                                             \
  }                                                                                                                \
  HIPIFY_CORRECTION __host__ __device__ bool __hne(Scalar left, Scalar right) {                                    \
    return __builtin_islessgreater(hipify::widen(left), hipify::widen(right));                                     \
  }                                                                                                                \
  HIPIFY_SMALL_EACH(HIPIFY_CORRECTION, Scalar, __hne2, one < two || one > two)                                     \
  HIPIFY_SMALL_BOTH(Scalar, __hbne2, one < two || one > two)                                                       \
  HIPIFY_SMALL_MASK(Scalar, __heq2_mask, one == two)                                                               \
  HIPIFY_SMALL_MASK(Scalar, __hne2_mask, one < two || one > two)                                                   \
  HIPIFY_SMALL_MASK(Scalar, __hle2_mask, one <= two)                                                               \
  HIPIFY_SMALL_MASK(Scalar, __hge2_mask, one >= two)                                                               \
  HIPIFY_SMALL_MASK(Scalar, __hlt2_mask, one < two)                                                                \
  HIPIFY_SMALL_MASK(Scalar, __hgt2_mask, one > two)                                                                \
  HIPIFY_SMALL_MASK(Scalar, __hequ2_mask, !(one < two || one > two))                                               \
  HIPIFY_SMALL_MASK(Scalar, __hneu2_mask, !(one == two))                                                           \
  HIPIFY_SMALL_MASK(Scalar, __hleu2_mask, !(one > two))                                                            \
  HIPIFY_SMALL_MASK(Scalar, __hgeu2_mask, !(one < two))                                                            \
  HIPIFY_SMALL_MASK(Scalar, __hltu2_mask, !(one >= two))                                                           \
  HIPIFY_SMALL_MASK(Scalar, __hgtu2_mask, !(one <= two))                                                           \
  HIPIFY_UNARY_FLOAT(HIPIFY_FALLBACK, Scalar, htanh, h2tanh, tanhf)                                                \
  HIPIFY_UNARY_FLOAT(HIPIFY_FALLBACK, Scalar, htanh_approx, h2tanh_approx, tanhf)                                  \
  HIPIFY_FALLBACK __device__ Scalar __hfma_relu(Scalar left, Scalar right, Scalar addend) {                        \
    return __hmax_nan(__hfma(left, right, addend), hipify::from_bits<Scalar>(0));                                  \
  }                                                                                                                \
  HIPIFY_FALLBACK __device__ Pair __hfma2_relu(Pair left, Pair right, Pair addend) {                               \
    return __hmax2_nan(__hfma2(left, right, addend), hipify::bit_cast<Pair>(0u));                                  \
  }                                                                                                                \
  OfHalf __device__ Scalar __hfma_sat(Scalar left, Scalar right, Scalar addend) {                                  \
    return hipify::saturate_to_one(__hfma(left, right, addend));                                                   \
  }                                                                                                                \
  OfHalf __device__ Pair __hfma2_sat(Pair left, Pair right, Pair addend) {                                         \
    const Pair sum = __hfma2(left, right, addend);                                                                 \
    return {hipify::saturate_to_one(sum.x), hipify::saturate_to_one(sum.y)};                                       \
  }                                                                                                                \
  HIPIFY_FALLBACK __device__ Pair __hcmadd(Pair left, Pair right, Pair addend) {                                   \
    return {__hfma(__hneg(left.y), right.y, __hfma(left.x, right.x, addend.x)),                                    \
            __hfma(left.y, right.x, __hfma(left.x, right.y, addend.y))};                                           \
  }                                                                                                                \
  HIPIFY_FALLBACK __device__ Scalar atomicAdd(Scalar* address, Scalar value) {                                     \
    return hipify::atomic_update(address, [=](Scalar seen) { return __hadd(seen, value); });                       \
  }                                                                                                                \
  HIPIFY_FALLBACK __device__ Pair atomicAdd(Pair* address, Pair value) {                                           \
    HIPIFY_ADD_PAIR(Scalar, Pair)                                                                                  \
  }
#endif
