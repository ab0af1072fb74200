// The matrix instructions: CDNA's MFMA in its 4x4x4 form, and RDNA 3's WMMA. check_matrix.py holds the layouts to AMD's calculator.
#include <cmath>
#include <cstring>
#include <type_traits>

#include "wave.h"

namespace {
struct Operands {
  void* result;
  const void *a, *b, *c;
};

struct Bf16 {
  uint16_t bits;
  explicit operator double() const { return __builtin_bit_cast(float, uint32_t(bits) << 16); }
};

template <class Element>
double element(const void* vector, int index) {
  Element value;
  memcpy(&value, static_cast<const char*>(vector) + index * sizeof value, sizeof value);
  return double(value);
}

// Integers wrap.
template <class Sum>
void keep(void* vector, int index, double exact) {
  const Sum sum = std::is_integral_v<Sum> ? Sum(int64_t(exact)) : Sum(exact);
  memcpy(static_cast<char*>(vector) + index * sizeof sum, &sum, sizeof sum);
}

// Each quad of lanes is a block. `cbsz` joins blocks into groups, which all take A from their block `abid`.
template <class Element, class Sum>
void mfma(Operands own, unsigned cbsz, unsigned abid, unsigned blgp) {
  void* const* lanes = gather(&own);
  if (!lanes) return;
  if (blgp) wave_unsupported("MFMA's blgp");
  // The GPU ignores the exec mask. Here lanes have no registers to lose, so the program stops.
  if (has_waiting_lanes()) wave_fault("MFMA wrote the registers of lanes that wait elsewhere");
  for (unsigned lane = 0; lane < 64; ++lane) {
    const auto* mine = static_cast<const Operands*>(lanes[lane]);
    const unsigned block = cbsz ? lane / 4 >> cbsz << cbsz | abid : lane / 4;
    for (int row = 0; mine && row < 4; ++row) {
      const auto* other = static_cast<const Operands*>(lanes[4 * block + row]);
      if (!other) wave_fault("MFMA read a lane that has no operands");
      double sum = element<Sum>(mine->c, row);
      for (int step = 0; step < 4; ++step) sum += element<Element>(other->a, step) * element<Element>(mine->b, step);
      keep<Sum>(mine->result, row, sum);
    }
  }
}

using Reader = double(const void*, int);

template <class Sum>
void wmma(Operands own, Reader* read_a, Reader* read_b, size_t bytes) {
  void* const* lanes = gather(&own);
  if (!lanes) return;
  const auto at = [=](unsigned lane) { return static_cast<const Operands*>(lanes[lane]); };
  for (unsigned lane = 0; lane < 16; ++lane) {
    if (!at(lane) || !at(lane + 16)) wave_fault("WMMA needs all 32 lanes");
    if (memcmp(at(lane)->a, at(lane + 16)->a, bytes) || memcmp(at(lane)->b, at(lane + 16)->b, bytes)) wave_fault("WMMA's two copies of a factor differ");
  }
  for (unsigned lane = 0; lane < 32; ++lane) {
    for (int index = 0; index < 8; ++index) {
      double sum = element<Sum>(at(lane)->c, index);
      for (int step = 0; step < 16; ++step) sum += read_a(at(2 * index + lane / 16)->a, step) * read_b(at(lane)->b, step);
      keep<Sum>(at(lane)->result, index, sum);
    }
  }
}

Reader* bytes(bool is_signed) { return is_signed ? element<int8_t> : element<uint8_t>; }
}  // namespace

extern "C" {
#define MFMA(name, Element, Sum)                                                                     \
  void name(void* d, void* a, void* b, void* c, unsigned cbsz, unsigned abid, unsigned blgp) {       \
    mfma<Element, Sum>({d, a, b, c}, cbsz, abid, blgp);                                              \
  }
MFMA(wave_mfma_f32_4x4x4f16, _Float16, float)
MFMA(wave_mfma_f32_4x4x4bf16_1k, Bf16, float)
MFMA(wave_mfma_i32_4x4x4i8, int8_t, int32_t)

void wave_wmma_f32_16x16x16_f16(void* d, void* a, void* b, void* c) { wmma<float>({d, a, b, c}, element<_Float16>, element<_Float16>, 32); }
void wave_wmma_f32_16x16x16_bf16(void* d, void* a, void* b, void* c) { wmma<float>({d, a, b, c}, element<Bf16>, element<Bf16>, 32); }
void wave_wmma_i32_16x16x16_iu8(void* d, unsigned is_a_signed, void* a, unsigned is_b_signed, void* b, void* c, unsigned clamps) {
  if (clamps) wave_unsupported("WMMA's clamp");
  wmma<int32_t>({d, a, b, c}, bytes(is_a_signed), bytes(is_b_signed), 16);
}
}
