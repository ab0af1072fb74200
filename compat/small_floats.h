// What the half and bf16 parts share. Sums and products go through float, which is wide enough that
// rounding twice changes nothing.
#if HIPIFY_AMD_KERNELS
namespace hipify {
__host__ __device__ inline float max_or_nan(float left, float right) {
  return left != left || right != right ? __builtin_nanf("") : __builtin_fmaxf(left, right);
}
}  // namespace hipify

// In each expression `one` and `two` are the operands as floats.
#define HIPIFY_SCALAR(name, Scalar, widen, narrow, expression)               \
  HIPIFY_FALLBACK __device__ Scalar name(Scalar left, Scalar right) {        \
    _Pragma("clang fp contract(off)")                                        \
    const float one = widen(left), two = widen(right);                       \
    return narrow(expression);                                               \
  }
#define HIPIFY_PAIRWISE(name, scalar, Pair, join, low, high)                       \
  HIPIFY_FALLBACK __device__ Pair name(Pair left, Pair right) {                    \
    return join(scalar(low(left), low(right)), scalar(high(left), high(right)));   \
  }
#define HIPIFY_MASK(name, Pair, widen, low, high, expression)                                   \
  HIPIFY_FALLBACK __device__ unsigned name(Pair left, Pair right) {                             \
    const auto holds = [](float one, float two) { return (expression) ? 0xffffu : 0u; };        \
    return holds(widen(low(left)), widen(low(right))) | holds(widen(high(left)), widen(high(right))) << 16; \
  }
#define HIPIFY_TANH(name, pair_name, Scalar, Pair, widen, narrow, join, low, high)                 \
  HIPIFY_FALLBACK __device__ Scalar name(Scalar value) { return narrow(tanhf(widen(value))); }     \
  HIPIFY_FALLBACK __device__ Pair pair_name(Pair value) { return join(name(low(value)), name(high(value))); }

#define HIPIFY_SMALL_FLOAT(Scalar, Pair, widen, narrow, join, low, high)                          \
  HIPIFY_SCALAR(__hadd_rn, Scalar, widen, narrow, one + two)                                      \
  HIPIFY_SCALAR(__hsub_rn, Scalar, widen, narrow, one - two)                                      \
  HIPIFY_SCALAR(__hmul_rn, Scalar, widen, narrow, one * two)                                      \
  HIPIFY_SCALAR(__hadd_sat, Scalar, widen, narrow, __builtin_fminf(__builtin_fmaxf(one + two, 0), 1)) \
  HIPIFY_SCALAR(__hsub_sat, Scalar, widen, narrow, __builtin_fminf(__builtin_fmaxf(one - two, 0), 1)) \
  HIPIFY_SCALAR(__hmul_sat, Scalar, widen, narrow, __builtin_fminf(__builtin_fmaxf(one * two, 0), 1)) \
  HIPIFY_SCALAR(__hmax_nan, Scalar, widen, narrow, hipify::max_or_nan(one, two))                  \
  HIPIFY_SCALAR(__hmin_nan, Scalar, widen, narrow, -hipify::max_or_nan(-one, -two))               \
  HIPIFY_PAIRWISE(__hadd2_rn, __hadd_rn, Pair, join, low, high)                                   \
  HIPIFY_PAIRWISE(__hsub2_rn, __hsub_rn, Pair, join, low, high)                                   \
  HIPIFY_PAIRWISE(__hmul2_rn, __hmul_rn, Pair, join, low, high)                                   \
  HIPIFY_PAIRWISE(__hadd2_sat, __hadd_sat, Pair, join, low, high)                                 \
  HIPIFY_PAIRWISE(__hsub2_sat, __hsub_sat, Pair, join, low, high)                                 \
  HIPIFY_PAIRWISE(__hmul2_sat, __hmul_sat, Pair, join, low, high)                                 \
  HIPIFY_PAIRWISE(__hmax2, __hmax, Pair, join, low, high)                                         \
  HIPIFY_PAIRWISE(__hmin2, __hmin, Pair, join, low, high)                                         \
  HIPIFY_PAIRWISE(__hmax2_nan, __hmax_nan, Pair, join, low, high)                                 \
  HIPIFY_PAIRWISE(__hmin2_nan, __hmin_nan, Pair, join, low, high)                                 \
  HIPIFY_MASK(__heq2_mask, Pair, widen, low, high, one == two)                                    \
  HIPIFY_MASK(__hne2_mask, Pair, widen, low, high, one < two || one > two)                        \
  HIPIFY_MASK(__hle2_mask, Pair, widen, low, high, one <= two)                                    \
  HIPIFY_MASK(__hge2_mask, Pair, widen, low, high, one >= two)                                    \
  HIPIFY_MASK(__hlt2_mask, Pair, widen, low, high, one < two)                                     \
  HIPIFY_MASK(__hgt2_mask, Pair, widen, low, high, one > two)                                     \
  HIPIFY_MASK(__hequ2_mask, Pair, widen, low, high, !(one < two || one > two))                    \
  HIPIFY_MASK(__hneu2_mask, Pair, widen, low, high, !(one == two))                                \
  HIPIFY_MASK(__hleu2_mask, Pair, widen, low, high, !(one > two))                                 \
  HIPIFY_MASK(__hgeu2_mask, Pair, widen, low, high, !(one < two))                                 \
  HIPIFY_MASK(__hltu2_mask, Pair, widen, low, high, !(one >= two))                                \
  HIPIFY_MASK(__hgtu2_mask, Pair, widen, low, high, !(one <= two))                                \
  HIPIFY_TANH(htanh, h2tanh, Scalar, Pair, widen, narrow, join, low, high)                        \
  HIPIFY_TANH(htanh_approx, h2tanh_approx, Scalar, Pair, widen, narrow, join, low, high)          \
  HIPIFY_FALLBACK __device__ Scalar __hfma_relu(Scalar left, Scalar right, Scalar addend) {       \
    return __hmax_nan(__hfma(left, right, addend), narrow(0.0f));                                 \
  }                                                                                               \
  HIPIFY_FALLBACK __device__ Pair __hfma2_relu(Pair left, Pair right, Pair addend) {              \
    return __hmax2_nan(__hfma2(left, right, addend), join(narrow(0.0f), narrow(0.0f)));           \
  }                                                                                               \
  HIPIFY_FALLBACK __device__ Scalar __hfma_sat(Scalar left, Scalar right, Scalar addend) {        \
    return __hadd_sat(__hfma(left, right, addend), narrow(0.0f));                                 \
  }                                                                                               \
  HIPIFY_FALLBACK __device__ Pair __hfma2_sat(Pair left, Pair right, Pair addend) {               \
    return __hadd2_sat(__hfma2(left, right, addend), join(narrow(0.0f), narrow(0.0f)));           \
  }                                                                                               \
  HIPIFY_FALLBACK __device__ Pair __hcmadd(Pair left, Pair right, Pair addend) {                  \
    return join(__hfma(__hneg(high(left)), high(right), __hfma(low(left), low(right), low(addend))), \
                __hfma(high(left), low(right), __hfma(low(left), high(right), high(addend))));    \
  }                                                                                               \
  HIPIFY_FALLBACK __device__ Scalar atomicAdd(Scalar* address, Scalar value) {                    \
    return hipify::atomic_update(address, [=](Scalar seen) { return __hadd(seen, value); });      \
  }                                                                                               \
  HIPIFY_FALLBACK __device__ Pair atomicAdd(Pair* address, Pair value) {                          \
    return hipify::atomic_update(address, [=](Pair seen) { return __hadd2(seen, value); });       \
  }
#endif
