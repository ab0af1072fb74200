// Maths functions that nvcc gives to host code too.
#if HIPIFY_AMD_KERNELS
#include <cmath>

using std::isfinite;
using std::isinf;
using std::isnan;
using std::signbit;

namespace hipify {
constexpr long double half_turn = 3.14159265358979323846264338327950288L;

// The argument is folded into [-1/2, 1/2] first, exactly, so that whole numbers give zero.
inline double sin_of_half_turns(long double turns) {
  turns = std::remainder(turns, 2.0L);
  if (std::fabs(turns) > 0.5L) turns = std::copysign(1.0L, turns) - turns;
  return static_cast<double>(std::sin(half_turn * turns));
}

// Bisects erfc, which falls from 2 to 0. The bounds hold every result that a double can have.
inline double inverse_erfc(long double target) {
  if (!(target > 0 && target < 2)) return target == 0 ? HUGE_VAL : target == 2 ? -HUGE_VAL : NAN;
  if (target > 1) return -inverse_erfc(2 - target);
  long double below = 0, above = 28;
  for (int step = 0; step < 128; ++step) {
    const long double middle = (below + above) / 2;
    const bool is_short = target > 0.5L ? std::erf(middle) < 1 - target : std::erfc(middle) > target;
    (is_short ? below : above) = middle;
  }
  return static_cast<double>(below);
}

// Near zero, 1 - value would lose the digits, and two terms of the series are exact.
inline double inverse_erf(long double value) {
  const long double scaled = value * std::sqrt(half_turn) / 2;
  if (std::fabs(value) < 1e-4L) return static_cast<double>(scaled + scaled * scaled * scaled / 3);
  return inverse_erfc(1 - value);
}

// Beyond 100 the factors leave the range of any type, and the asymptotic series has converged.
inline double scaled_erfc(long double value) {
  if (value < 100) return static_cast<double>(std::exp(value * value) * std::erfc(value));
  const long double step = 1 / (2 * value * value);
  return static_cast<double>((1 - step * (1 - 3 * step * (1 - 5 * step))) / (value * std::sqrt(half_turn)));
}
}  // namespace hipify

#define HIPIFY_HOST_FUNCTION(name, expression)                                                   \
  HIPIFY_FALLBACK __host__ double name(double value) { return expression; }                      \
  HIPIFY_FALLBACK __host__ float name##f(float value) { return static_cast<float>(name(static_cast<double>(value))); } \
  HIPIFY_FALLBACK __host__ float name(float value) { return name##f(value); }
HIPIFY_HOST_FUNCTION(rsqrt, 1 / std::sqrt(value))
HIPIFY_HOST_FUNCTION(rcbrt, 1 / std::cbrt(value))
HIPIFY_HOST_FUNCTION(sinpi, hipify::sin_of_half_turns(value))
HIPIFY_HOST_FUNCTION(cospi, hipify::sin_of_half_turns(0.5L - std::fabs(std::remainder(value, 2.0))))
HIPIFY_HOST_FUNCTION(erfinv, hipify::inverse_erf(value))
HIPIFY_HOST_FUNCTION(erfcinv, hipify::inverse_erfc(value))
HIPIFY_HOST_FUNCTION(erfcx, hipify::scaled_erfc(value))
HIPIFY_HOST_FUNCTION(normcdf, static_cast<double>(std::erfc(-value / std::sqrt(2.0L)) / 2))
HIPIFY_HOST_FUNCTION(normcdfinv, -std::sqrt(2.0) * hipify::inverse_erfc(2.0L * value))
#undef HIPIFY_HOST_FUNCTION

HIPIFY_FALLBACK __host__ void sincospi(double value, double* sine, double* cosine) {
  *sine = sinpi(value);
  *cosine = cospi(value);
}
HIPIFY_FALLBACK __host__ void sincospi(float value, float* sine, float* cosine) {
  *sine = sinpif(value);
  *cosine = cospif(value);
}
HIPIFY_FALLBACK __host__ void sincospif(float value, float* sine, float* cosine) {
  *sine = sinpif(value);
  *cosine = cospif(value);
}
#endif
