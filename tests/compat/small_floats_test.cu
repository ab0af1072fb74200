// Runs the half and bf16 conversions on the host, with ROCm's own types. Each result is checked
// against the exact value, by looking at the neighbouring values of the small type.
#define HIPIFY_USE_BF16
#define HIPIFY_USE_HALF
#include <climits>
#include <cmath>
#include <random>

#include "expect.h"
#include "hipify_compat.h"

static long double step(__hip_bfloat16 value, int steps) {
  const unsigned short bits = hipify::bit_cast<unsigned short>(value);
  return hipify::bit_cast<float>(unsigned(bits + (bits >> 15 ? -steps : steps)) << 16);
}

static void check(long double exact, __hip_bfloat16 down, __hip_bfloat16 up, __hip_bfloat16 zero, __hip_bfloat16 nearest) {
  EXPECT(step(down, 0) <= exact && exact < step(down, 1));
  EXPECT(step(up, 0) >= exact && exact > step(up, -1));
  EXPECT(step(zero, 0) == step(exact > 0 ? down : up, 0));
  const long double below = exact - step(down, 0), above = step(up, 0) - exact;
  EXPECT(below == above ? below == 0 || hipify::bit_cast<unsigned short>(nearest) % 2 == 0 : step(nearest, 0) == step(below < above ? down : up, 0));
}

int main() {
  std::mt19937_64 random_bits;
  for (int count = 0; count < 20000; ++count) {
    // Every other one is a tie but for its last bit.
    const long long wide = count % 2 ? (long long)random_bits() >> count % 50 | 1 : (0x101ll << (count % 50 + 4)) + count % 3 - 1;
    check(wide, __ll2bfloat16_rd(wide), __ll2bfloat16_ru(wide), __ll2bfloat16_rz(wide), __ll2bfloat16_rn(wide));
    const float real = wide / 3.0f;
    check(real, __float2bfloat16_rd(real), __float2bfloat16_ru(real), __float2bfloat16_rz(real), __float2bfloat16_rn(real));
  }
  const auto bf16 = [](float value) { return __float2bfloat16(value); };
  EXPECT(__bfloat162int_rn(bf16(2.5f)) == 2 && __bfloat162int_ru(bf16(-2.5f)) == -2 && __bfloat162int_rd(bf16(-2.5f)) == -3);
  EXPECT(__bfloat162int_rz(bf16(1e20f)) == INT_MAX && __bfloat162uint_rz(bf16(-1)) == 0 && __bfloat162char_rz(bf16(-300)) == -128);
  EXPECT(__bfloat162short_rz(bf16(NAN)) == 0 && __bfloat162ll_rz(bf16(NAN)) == LLONG_MIN && std::isnan(step(__float2bfloat16_rz(NAN), 0)));
  // Through a float, this would round to a tie, and then down to 1.
  EXPECT(__half2float(__double2half(1 + 0x1p-11 + 0x1p-40)) == 1 + 0x1p-10f && __half2float(__double2half(1 + 0x1p-11)) == 1);
  return verdict();
}
