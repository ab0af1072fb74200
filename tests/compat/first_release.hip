// The PTX helpers that the first release wrote into users' code, against bit-by-bit readings of the PTX manual.
#define HIPIFY_USE_PTX
#include "hipify_compat.h"

#include "expect.cuh"

__global__ void ptx() {
  for (unsigned word : {0u, ~0u, 0x80808080u, 0x7f7f7f7fu, 0x01ff807fu, 0x9e3779b9u, 0x2545f491u}) {
    for (unsigned start : {0u, 1u, 8u, 31u, 32u, 40u, 257u}) {
      for (unsigned length : {0u, 1u, 7u, 24u, 32u, 33u, 260u}) {
        const unsigned from = start & 0xff, count = length & 0xff;
        unsigned plain = 0, extended = 0, inserted = ~word;
        for (unsigned bit = 0; bit < 32; ++bit) {
          const bool is_inside = bit < count && from + bit < 32;
          const unsigned sign = count && word >> min(from + count - 1, 31u) & 1;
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
}

int main() {
  ptx<<<1, 1>>>();
  return verdict();
}
