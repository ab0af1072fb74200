// Checks the arithmetic and PTX parts against the CPU's own rounding modes and SSE instructions,
// against bit-by-bit readings of the PTX manual, and against values worked out by hand.
#define HIPIFY_USE_HOST_MATH
#define HIPIFY_USE_INTEGER
#define HIPIFY_USE_MEMORY
#define HIPIFY_USE_MIN_MAX
#define HIPIFY_USE_PTX
#define HIPIFY_USE_ROUNDING
#define HIPIFY_USE_SIMD
#include <immintrin.h>

#include <cfenv>
#include <limits>
#include <random>
#include <type_traits>

#include "expect.h"
#include "hipify_compat.h"

static std::mt19937_64 random_bits;

template <class Real>
static bool same(Real one, Real other) {
  return one != one ? other != other : one == other && std::signbit(one) == std::signbit(other);
}

template <class Real>
static std::vector<Real> reals() {
  using Limits = std::numeric_limits<Real>;
  std::vector<Real> values = {0, 1, 3, Real(0.1), Limits::min(), Limits::denorm_min(), Limits::max(), Limits::epsilon(),
                              1 + Limits::epsilon(), Limits::infinity(), Limits::quiet_NaN()};
  for (int count = 0; count < 60; ++count) {
    const auto bits = random_bits();
    Real any;
    __builtin_memcpy(&any, &bits, sizeof any);
    values.insert(values.end(), {any, Real(bits % 1000003) / 977});
  }
  for (size_t index = values.size(); index-- > 0;) values.push_back(-values[index]);
  return values;
}

#define ROUNDED(mode, expression) [&] { std::fesetround(mode); volatile auto exact = expression; std::fesetround(FE_TONEAREST); return exact; }()
#define DIRECTED(Real, prefix, suffix, mode)                                  \
  for (volatile Real one : reals<Real>()) {                                   \
    EXPECT(same(prefix##sqrt_##suffix(one), ROUNDED(mode, std::sqrt(one))));  \
    EXPECT(same(prefix##rcp_##suffix(one), ROUNDED(mode, 1 / one)));          \
    for (volatile Real two : reals<Real>()) {                                 \
      EXPECT(same(prefix##add_##suffix(one, two), ROUNDED(mode, one + two))); \
      EXPECT(same(prefix##sub_##suffix(one, two), ROUNDED(mode, one - two))); \
      EXPECT(same(prefix##mul_##suffix(one, two), ROUNDED(mode, one * two))); \
      EXPECT(same(prefix##div_##suffix(one, two), ROUNDED(mode, one / two))); \
      for (volatile float three : {-float(one) * float(two), 1.0f, float(one)}) \
        EXPECT(same(__fmaf_##suffix(float(one), float(two), three),           \
                    [&, left = float(one), right = float(two)] { return ROUNDED(mode, std::fma(left, right, three)); }())); \
    }                                                                         \
  }

static void rounding() {
  DIRECTED(float, __f, rz, FE_TOWARDZERO)
  DIRECTED(float, __f, ru, FE_UPWARD)
  DIRECTED(float, __f, rd, FE_DOWNWARD)
  DIRECTED(double, __d, rz, FE_TOWARDZERO)
  DIRECTED(double, __d, ru, FE_UPWARD)
  DIRECTED(double, __d, rd, FE_DOWNWARD)
  EXPECT(__saturatef(NAN) == 0 && __saturatef(-2) == 0 && __saturatef(0.5f) == 0.5f && __saturatef(INFINITY) == 1);
}

static std::vector<unsigned> words() {
  std::vector<unsigned> values = {0, ~0u, 0x80808080, 0x7f7f7f7f, 0x80008000, 0x7fff7fff, 0x01ff807f};
  for (int count = 0; count < 60; ++count) values.push_back(random_bits());
  return values;
}

#define LIKE_SSE(ours, theirs) EXPECT(ours(one, two) == unsigned(_mm_cvtsi128_si32(theirs(left, right))))
#define BOTH_WIDTHS(ours, theirs) LIKE_SSE(ours##4, theirs##8), LIKE_SSE(ours##2, theirs##16)

static void simd() {
  for (unsigned one : words()) {
    for (unsigned two : words()) {
      const __m128i left = _mm_cvtsi32_si128(one), right = _mm_cvtsi32_si128(two);
      BOTH_WIDTHS(__vadd, _mm_add_epi), BOTH_WIDTHS(__vaddss, _mm_adds_epi), BOTH_WIDTHS(__vaddus, _mm_adds_epu);
      BOTH_WIDTHS(__vsub, _mm_sub_epi), BOTH_WIDTHS(__vsubss, _mm_subs_epi), BOTH_WIDTHS(__vsubus, _mm_subs_epu);
      BOTH_WIDTHS(__vmaxs, _mm_max_epi), BOTH_WIDTHS(__vmaxu, _mm_max_epu), BOTH_WIDTHS(__vavgu, _mm_avg_epu);
      BOTH_WIDTHS(__vmins, _mm_min_epi), BOTH_WIDTHS(__vminu, _mm_min_epu);
      BOTH_WIDTHS(__vcmpeq, _mm_cmpeq_epi), BOTH_WIDTHS(__vcmpgts, _mm_cmpgt_epi), BOTH_WIDTHS(__vcmplts, _mm_cmplt_epi);
      LIKE_SSE(__vsadu4, _mm_sad_epu8);
      EXPECT(__vsetgeu4(one, two) == (~__vcmpltu4(one, two) & 0x01010101));
      EXPECT(__vabsdiffu2(one, two) == (__vsubus2(one, two) | __vsubus2(two, one)));
      const __m128i sums = _mm_madd_epi16(_mm_cvtepi8_epi16(left), _mm_cvtepi8_epi16(right));
      EXPECT(__dp4a(int(one), int(two), 5) == _mm_extract_epi32(sums, 0) + _mm_extract_epi32(sums, 1) + 5);
    }
  }
  EXPECT(__vabs4(0x80ff7f00) == 0x80017f00 && __vabsss4(0x80ff7f00) == 0x7f017f00);
  EXPECT(__vneg2(0x80000001) == 0x8000ffff && __vnegss2(0x80000001) == 0x7fffffff);
  EXPECT(__vavgs4(0x01ff8003, 0x00008000) == 0x01ff8002 && __vhaddu4(0xff010203, 0xff000000) == 0xff000101);
  EXPECT(__vsads2(0x7fff8000, 0x80007fff) == 2 * 65535 && __vabsdiffs4(0x7f, 0x80) == 0xff);
  EXPECT(__vimax3_s32(-3, -1, -2) == -1 && __vimax3_s32_relu(-3, -1, -2) == 0 && __viaddmin_u32(~0u, 2, 5) == 1);
  EXPECT(__viaddmax_s16x2_relu(0x0001ffff, 0x0002fffe, 0x0002fff0) == 0x00030000);
  bool high, low;
  EXPECT(__vibmin_u16x2(0x00010009, 0x00020003, &high, &low) == 0x00010003 && high && !low);
  EXPECT(__dp4a(0xffffffffu, 0xffffffffu, 1u) == 4 * 255 * 255 + 1);
  EXPECT(__dp2a_lo(int(0xffff0002), 0x7f7f0305, 0) == 7 && __dp2a_hi(0xffff0002u, 0x03057f7fu, 0u) == 10 + 3 * 65535);
}

static void ptx() {
  for (unsigned word : words()) {
    for (unsigned start : {0u, 1u, 8u, 31u, 32u, 40u, 257u}) {
      for (unsigned length : {0u, 1u, 7u, 24u, 32u, 33u, 260u}) {
        const unsigned from = start & 0xff, count = length & 0xff;
        unsigned plain = 0, extended = 0, inserted = ~word;
        for (unsigned bit = 0; bit < 32; ++bit) {
          const bool is_inside = bit < count && from + bit < 32;
          const unsigned sign = count && word >> std::min(from + count - 1, 31u) & 1;
          plain |= (is_inside ? word >> (from + bit) & 1 : 0) << bit;
          extended |= (is_inside ? word >> (from + bit) & 1 : sign) << bit;
          if (is_inside) inserted = (inserted & ~(1u << (from + bit))) | (word >> bit & 1) << (from + bit);
        }
        EXPECT(hipify_ptx_bfe_u32(word, start, length) == plain && hipify_ptx_bfe_s32(word, start, length) == int(extended));
        EXPECT(hipify_ptx_bfi_b32(word, ~word, start, length) == inserted);
      }
    }
    EXPECT(hipify_ptx_lop3(word, word >> 3, word * 7, 0x96) == (word ^ word >> 3 ^ word * 7));
    EXPECT(hipify_ptx_lop3(word, word >> 3, word * 7, 0xca) == ((word & word >> 3) | (~word & word * 7)));
    EXPECT(hipify_ptx_prmt(word, 0, 0x0123) == __builtin_bswap32(word));
  }
  EXPECT(hipify_ptx_bfe_s64(0x8000000000000000, 60, 8) == -8 && hipify_ptx_bfi_b64(~0ull, 0, 60, 8) == 0xf000000000000000);
  EXPECT(hipify_ptx_prmt(0x00000080, 0x7f000000, 0x7f80) == 0x7f00ff80);
  EXPECT(hipify_ptx_bfind_u32(0) == ~0u && hipify_ptx_bfind_u32(0x50) == 6 && hipify_ptx_vshr_add(~0u, 40, 3) == 3);
  EXPECT(hipify_ptx_ex2(-130) > 0 && hipify_ptx_ex2_ftz(-130) == 0 && hipify_ptx_rcp_ftz(-1e-40f) == -INFINITY);
  EXPECT(hipify_ptx_lg2(8) == 3 && hipify_ptx_rsqrt(4) == 0.5f && hipify_ptx_ex2_f16x2(0x3c000000) == 0x40003c00);

  alignas(8) unsigned char bytes[8] = {0, 0, 0x80, 0x3f, 0xfe};
  float real;
  int widened;
  hipify_ptx_load<unsigned>(real, bytes, 0);
  hipify_ptx_load_volatile<signed char>(widened, reinterpret_cast<std::uintptr_t>(bytes), 4);
  hipify_ptx_store<unsigned char>(0x1234, bytes, 5);
  EXPECT(real == 1 && widened == -2 && bytes[5] == 0x34 && bytes[6] == 0);
  struct Triple { short x, y, z; } triple = {1, 2, 3}, copy;
  __stcg(&copy, __ldcv(&triple));
  EXPECT(copy.x == 1 && copy.z == 3);
}

static void overloads() {
  static_assert(std::is_same_v<decltype(min(1u, 1)), unsigned> && std::is_same_v<decltype(max(1.0f, 1.0)), double>);
  EXPECT(min(7, 9u) / 2 * 2 == 6 && min(-1, 1u) == 1 && max(size_t(1) << 40, size_t(2)) == size_t(1) << 40);
  EXPECT(min(NAN, 2.5f) == 2.5f && llmax(-1, -2) == -1 && umin(-1, 1) == 1);
  EXPECT(__popc(0) - 1 < 0 && __ffs(short(8)) == 4 && __umul24(0xff000002, 0xffffff) == 0x1fffffe);
  auto is_near = [](double got, double wanted) { return std::fabs(got - wanted) <= 4e-15 * std::fabs(wanted); };
  EXPECT(rsqrtf(4) == 0.5f && sinpi(1e9) == 0 && cospi(0.5) == 0 && cospi(3.0) == -1 && is_near(sinpi(1.0 / 6), 0.5));
  EXPECT(is_near(erfinv(0.5), 0.47693627620446987) && is_near(std::erf(erfinv(1e-9)), 1e-9) && erfinv(-1.0) == -INFINITY);
  EXPECT(is_near(normcdfinv(0.975), 1.959963984540054) && is_near(normcdf(1.0), 0.8413447460685429));
  EXPECT(is_near(erfcx(1.0), 0.427583576155807) && std::isnan(erfcinv(3.0)));
}

int main() {
  rounding();
  simd();
  ptx();
  overloads();
  return verdict();
}
