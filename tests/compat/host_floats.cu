// Compares the host's conversions of bf16 and half with a search among all the numbers of each format.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <limits>
#include <vector>

static long checks, failures;

static void expect(bool holds, const char* what, double value) {
  ++checks;
  if (!holds && ++failures < 10) std::printf("%s fails for %a\n", what, value);
}

template <class Target, class Origin>
static Target as(Origin origin) {
  Target target;
  std::memcpy(&target, &origin, sizeof target);
  return target;
}

// The numbers from zero up, each at the index of its bits. The last is the power of two that stands for infinity.
static std::vector<double> numbers(int exponent_bits, int fraction_bits) {
  std::vector<double> all;
  const int bias = (1 << (exponent_bits - 1)) - 1, one = 1 << fraction_bits;
  for (int bits = 0; bits <= (2 * bias + 1) * one; ++bits) {
    all.push_back(std::ldexp(bits < one ? bits : one + bits % one, std::max(bits / one, 1) - bias - fraction_bits));
  }
  return all;
}

static unsigned nearest(const std::vector<double>& all, double value) {
  const double size = std::fabs(value);
  unsigned bits = std::lower_bound(all.begin(), all.end() - 1, size) - all.begin();
  const double middle = bits ? (all[bits - 1] + all[bits]) / 2 : 0;
  if (bits && (size < middle || (size == middle && bits % 2))) --bits;
  return bits | (std::signbit(value) ? 0x8000 : 0);
}

template <class Small, class Real>
static void check_narrowing(const char* what, const std::vector<double>& all) {
  using Limits = std::numeric_limits<Real>;
  const auto narrow = [](volatile Real value) { return as<unsigned short>(static_cast<Small>(value)); };
  const auto check_around = [&](Real at) {
    for (Real value : {std::nextafter(at, Real(0)), at, std::nextafter(at, Limits::infinity())}) {
      expect(narrow(value) == nearest(all, value) && narrow(-value) == nearest(all, -value), what, value);
    }
  };
  // Beside a tie, a double that became a float first would round the wrong way.
  for (size_t bits = 0; bits + 1 < all.size(); ++bits) check_around(all[bits]), check_around((all[bits] + all[bits + 1]) / 2);
  for (Real power = Limits::denorm_min(); power < Limits::infinity(); power *= 2) check_around(power);
  check_around(Limits::max());

  // The first NaN has only its lowest bit set, which no small format keeps.
  Real faint = Limits::infinity();
  reinterpret_cast<unsigned char*>(&faint)[0] |= 1;
  for (Real nan : {faint, -faint, Limits::quiet_NaN()}) expect((narrow(nan) & 0x7fffu) >= all.size(), what, nan);
}

int main(int count, char**) {
  const std::vector<double> bf16 = numbers(8, 7), half = numbers(5, 10);
  check_narrowing<__bf16, float>("float to bf16", bf16);
  check_narrowing<__bf16, double>("double to bf16", bf16);
  check_narrowing<_Float16, float>("float to half", half);
  check_narrowing<_Float16, double>("double to half", half);
  for (volatile unsigned bits = 0; bits < 0x10000; bits = bits + 1) {
    const unsigned index = bits & 0x7fff;
    const float wide = __half2float(as<__half>(static_cast<unsigned short>(bits)));
    const double size = index + 1 < half.size() ? half[index] : INFINITY;
    expect(index < half.size() ? std::fabs(wide) == size && std::signbit(wide) == (bits > index) : std::isnan(wide), "half to float", bits);
  }
  expect(__bfloat162float(__float2bfloat16(count * 1.5f)) == 1.5f, "CUDA's functions", count);
  std::printf("%ld of %ld fail\n", failures, checks);
  return failures != 0;
}
