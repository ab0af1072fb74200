// libcu++'s maths and complex numbers. The compiler gives kernels the standard library's.
#ifdef __cplusplus
#if HIPIFY_HAS_LIBCUDACXX
#include <cuda/std/cmath>
#include <cuda/std/complex>
#if __has_include(<cuda/cmath>)
#include <cuda/cmath>
#endif
#else
#include <cmath>
#include <complex>
#include <cstdlib>

namespace cuda {
template <class Integer, class Other>
HIPIFY_EVERYWHERE constexpr auto ceil_div(Integer value, Other unit) -> decltype(value / unit) { return value / unit + (value % unit != 0); }
template <class Integer, class Other>
HIPIFY_EVERYWHERE constexpr auto round_up(Integer value, Other unit) -> decltype(value / unit) { return ::cuda::ceil_div(value, unit) * unit; }
template <class Integer, class Other>
HIPIFY_EVERYWHERE constexpr auto round_down(Integer value, Other unit) -> decltype(value / unit) { return value / unit * unit; }

namespace std {
#define HIPIFY_MATHS(name) using ::std::name; using ::name##f;
HIPIFY_MATHS(acos) HIPIFY_MATHS(acosh) HIPIFY_MATHS(asin) HIPIFY_MATHS(asinh) HIPIFY_MATHS(atan) HIPIFY_MATHS(atan2)
HIPIFY_MATHS(atanh) HIPIFY_MATHS(cbrt) HIPIFY_MATHS(ceil) HIPIFY_MATHS(copysign) HIPIFY_MATHS(cos) HIPIFY_MATHS(cosh)
HIPIFY_MATHS(erf) HIPIFY_MATHS(erfc) HIPIFY_MATHS(exp) HIPIFY_MATHS(exp2) HIPIFY_MATHS(expm1) HIPIFY_MATHS(fabs)
HIPIFY_MATHS(fdim) HIPIFY_MATHS(floor) HIPIFY_MATHS(fma) HIPIFY_MATHS(fmax) HIPIFY_MATHS(fmin) HIPIFY_MATHS(fmod)
HIPIFY_MATHS(frexp) HIPIFY_MATHS(hypot) HIPIFY_MATHS(ilogb) HIPIFY_MATHS(ldexp) HIPIFY_MATHS(lgamma) HIPIFY_MATHS(llrint)
HIPIFY_MATHS(llround) HIPIFY_MATHS(log) HIPIFY_MATHS(log10) HIPIFY_MATHS(log1p) HIPIFY_MATHS(log2) HIPIFY_MATHS(logb)
HIPIFY_MATHS(lrint) HIPIFY_MATHS(lround) HIPIFY_MATHS(modf) HIPIFY_MATHS(nearbyint) HIPIFY_MATHS(nextafter) HIPIFY_MATHS(pow)
HIPIFY_MATHS(remainder) HIPIFY_MATHS(remquo) HIPIFY_MATHS(rint) HIPIFY_MATHS(round) HIPIFY_MATHS(scalbn) HIPIFY_MATHS(sin)
HIPIFY_MATHS(sinh) HIPIFY_MATHS(sqrt) HIPIFY_MATHS(tan) HIPIFY_MATHS(tanh) HIPIFY_MATHS(tgamma) HIPIFY_MATHS(trunc)
#undef HIPIFY_MATHS
using ::std::abs; using ::std::isfinite; using ::std::isinf; using ::std::isnan; using ::std::isnormal; using ::std::signbit;

// It is a type of its own, since a program may have overloads for both, and it is aligned as a whole.
template <class Real>
class alignas(2 * sizeof(Real)) complex {
  Real re, im;

 public:
  using value_type = Real;
  HIPIFY_EVERYWHERE constexpr complex(Real real_part = Real(), Real imaginary_part = Real()) : re(real_part), im(imaginary_part) {}
  template <class Other> HIPIFY_EVERYWHERE constexpr complex(const complex<Other>& other) : re(other.real()), im(other.imag()) {}
  template <class Other> HIPIFY_EVERYWHERE constexpr complex(const ::std::complex<Other>& other) : re(other.real()), im(other.imag()) {}
  HIPIFY_EVERYWHERE constexpr operator ::std::complex<Real>() const { return {re, im}; }

  HIPIFY_EVERYWHERE constexpr Real real() const { return re; }
  HIPIFY_EVERYWHERE constexpr Real imag() const { return im; }
  HIPIFY_EVERYWHERE void real(Real part) { re = part; }
  HIPIFY_EVERYWHERE void imag(Real part) { im = part; }

#define HIPIFY_ASSIGN(sign)                                                                                                        \
  HIPIFY_EVERYWHERE complex& operator sign##=(const Real& other) { return *this = *this sign other; }                              \
  template <class Other> HIPIFY_EVERYWHERE complex& operator sign##=(const complex<Other>& other) { return *this = *this sign complex(other); }
  HIPIFY_ASSIGN(+) HIPIFY_ASSIGN(-) HIPIFY_ASSIGN(*) HIPIFY_ASSIGN(/)
#undef HIPIFY_ASSIGN
};

#define HIPIFY_ON_COMPLEX template <class Real> HIPIFY_EVERYWHERE inline
#define HIPIFY_AS_STANDARD(value) ::std::complex<Real>((value).real(), (value).imag())
#define HIPIFY_OPERATOR(Result, sign)                                                                                                                \
  HIPIFY_ON_COMPLEX Result operator sign(const complex<Real>& left, const complex<Real>& right) { return HIPIFY_AS_STANDARD(left) sign HIPIFY_AS_STANDARD(right); } \
  HIPIFY_ON_COMPLEX Result operator sign(const complex<Real>& left, const Real& right) { return HIPIFY_AS_STANDARD(left) sign right; }             \
  HIPIFY_ON_COMPLEX Result operator sign(const Real& left, const complex<Real>& right) { return left sign HIPIFY_AS_STANDARD(right); }
HIPIFY_OPERATOR(complex<Real>, +) HIPIFY_OPERATOR(complex<Real>, -) HIPIFY_OPERATOR(complex<Real>, *) HIPIFY_OPERATOR(complex<Real>, /)
HIPIFY_OPERATOR(bool, ==) HIPIFY_OPERATOR(bool, !=)
HIPIFY_ON_COMPLEX complex<Real> operator+(const complex<Real>& value) { return value; }
HIPIFY_ON_COMPLEX complex<Real> operator-(const complex<Real>& value) { return {-value.real(), -value.imag()}; }

#define HIPIFY_FUNCTION(Result, name) HIPIFY_ON_COMPLEX Result name(const complex<Real>& value) { return ::std::name(HIPIFY_AS_STANDARD(value)); }
#define HIPIFY_TO_COMPLEX(name) HIPIFY_FUNCTION(complex<Real>, name)
HIPIFY_FUNCTION(Real, abs) HIPIFY_FUNCTION(Real, arg) HIPIFY_FUNCTION(Real, imag) HIPIFY_FUNCTION(Real, norm) HIPIFY_FUNCTION(Real, real)
HIPIFY_TO_COMPLEX(acos) HIPIFY_TO_COMPLEX(acosh) HIPIFY_TO_COMPLEX(asin) HIPIFY_TO_COMPLEX(asinh) HIPIFY_TO_COMPLEX(atan) HIPIFY_TO_COMPLEX(atanh)
HIPIFY_TO_COMPLEX(conj) HIPIFY_TO_COMPLEX(cos) HIPIFY_TO_COMPLEX(cosh) HIPIFY_TO_COMPLEX(exp) HIPIFY_TO_COMPLEX(log) HIPIFY_TO_COMPLEX(log10)
HIPIFY_TO_COMPLEX(sin) HIPIFY_TO_COMPLEX(sinh) HIPIFY_TO_COMPLEX(sqrt) HIPIFY_TO_COMPLEX(tan) HIPIFY_TO_COMPLEX(tanh)
HIPIFY_ON_COMPLEX complex<Real> polar(const Real& size, const Real& angle = Real()) { return {size * ::std::cos(angle), size * ::std::sin(angle)}; }
HIPIFY_ON_COMPLEX complex<Real> pow(const complex<Real>& base, const complex<Real>& power) { return ::std::pow(HIPIFY_AS_STANDARD(base), HIPIFY_AS_STANDARD(power)); }
HIPIFY_ON_COMPLEX complex<Real> pow(const complex<Real>& base, const typename complex<Real>::value_type& power) { return pow(base, complex<Real>(power)); }
HIPIFY_ON_COMPLEX complex<Real> pow(const typename complex<Real>::value_type& base, const complex<Real>& power) { return pow(complex<Real>(base), power); }
template <class Real, class Other>
HIPIFY_EVERYWHERE inline complex<decltype(Real() + Other())> pow(const complex<Real>& base, const complex<Other>& power) {
  using Wider = complex<decltype(Real() + Other())>;
  return pow(Wider(base), Wider(power));
}
#define HIPIFY_OF_REAL(name)                                                                              \
  template <class Real, class = typename ::std::enable_if<::std::is_floating_point<Real>::value>::type>   \
  HIPIFY_EVERYWHERE inline auto name(Real value) -> decltype(name(complex<Real>())) { return name(complex<Real>(value)); }
HIPIFY_OF_REAL(arg) HIPIFY_OF_REAL(conj) HIPIFY_OF_REAL(imag) HIPIFY_OF_REAL(norm) HIPIFY_OF_REAL(real)
#undef HIPIFY_OF_REAL
template <class Real, class Character, class Traits>
::std::basic_ostream<Character, Traits>& operator<<(::std::basic_ostream<Character, Traits>& out, const complex<Real>& value) { return out << HIPIFY_AS_STANDARD(value); }
#undef HIPIFY_TO_COMPLEX
#undef HIPIFY_FUNCTION
#undef HIPIFY_OPERATOR
#undef HIPIFY_AS_STANDARD
#undef HIPIFY_ON_COMPLEX
}  // namespace std
}  // namespace cuda
#endif
#endif
