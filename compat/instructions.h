// Instructions of AMD's GPUs that both an intrinsic and a PTX instruction come down to.
#if HIPIFY_AMD_KERNELS
namespace hipify {
// Copies the first `used` of 4, 8 or 16 bytes, and clears the others. Both addresses are aligned to the size.
template <int Words>
__device__ inline void copy_words(void* target, const void* origin, unsigned used) {
  typedef unsigned __attribute__((ext_vector_type(Words), may_alias)) Piece;
  Piece piece = 0;
  if (used >= sizeof piece) piece = *static_cast<const Piece*>(origin);
  *static_cast<Piece*>(target) = piece;
  if (__builtin_expect(used > 0 && used < sizeof piece, false)) {
#pragma nounroll
    for (unsigned at = 0; at < used; ++at) static_cast<char*>(target)[at] = static_cast<const char*>(origin)[at];
  }
}
__device__ inline void copy_or_clear(void* target, const void* origin, unsigned size, unsigned used) {
  size == 16 ? copy_words<4>(target, origin, used) : size == 8 ? copy_words<2>(target, origin, used) : copy_words<1>(target, origin, used);
}

// The bytes of two words that the low three bits of four nibbles choose.
__device__ inline unsigned choose_bytes(unsigned low_word, unsigned high_word, unsigned nibbles) {
  const unsigned pairs = __builtin_amdgcn_perm(nibbles, nibbles >> 4, 0x01050004);
  return __builtin_amdgcn_perm(high_word, low_word, pairs & 0x07070707u);
}

// Adds the products of four pairs of bytes to a sum, which wraps.
template <bool IsLeftSigned, bool IsRightSigned>
__device__ inline unsigned dot_of_bytes(unsigned left, unsigned right, unsigned sum) {
#if __has_builtin(__builtin_amdgcn_sudot4)
  return __builtin_amdgcn_sudot4(IsLeftSigned, left, IsRightSigned, right, sum, false);
#elif __has_builtin(__builtin_amdgcn_sdot4) && __has_builtin(__builtin_amdgcn_udot4)
  if (IsLeftSigned && IsRightSigned) return __builtin_amdgcn_sdot4(left, right, sum, false);
  // A signed byte is the unsigned one, less twice its top bit.
  const unsigned tops = __builtin_amdgcn_udot4(IsLeftSigned ? left & 0x80808080u : left, IsRightSigned ? right & 0x80808080u : right, 0, false);
  return __builtin_amdgcn_udot4(left, right, sum, false) - (IsLeftSigned || IsRightSigned ? 2 * tops : 0);
#else
  const auto byte = [](unsigned word, bool is_signed) -> int { return is_signed ? static_cast<signed char>(word) : word & 0xff; };
  for (int shift = 0; shift < 32; shift += 8) sum += byte(left >> shift, IsLeftSigned) * byte(right >> shift, IsRightSigned);
  return sum;
#endif
}

typedef _Float16 two_halves __attribute__((ext_vector_type(2)));

// The bits of the bfloat16 that is nearest to the exact `left * right + addend`, for operands that are bfloat16 too.
__device__ inline unsigned fused_to_bf16(float left, float right, float addend) {
#pragma clang fp contract(off)
  // The float may lie halfway between two results only by its own rounding. The larger term is then near it, so their difference is exact.
  const float sum = __builtin_fmaf(left, right, addend);
  const float leading = __builtin_fabsf(addend) > __builtin_fabsf(left * right) ? addend : 0;
  const float error = __builtin_fmaf(left, right, leading - sum) + (addend - leading);
  const unsigned bits = bit_cast<unsigned>(sum);
  const unsigned grows = __builtin_islessgreater(error, 0.0f) ? ~(bit_cast<unsigned>(error) ^ bits) >> 31 : bits >> 16 & 1;
  return sum != sum ? 0x7fff : (bits + 0x7fff + grows) >> 16;
}

// As CUDA's, it gives 0 for a divisor above 2 to the power of 126. The GPU's reciprocal takes no subnormal one.
__device__ inline float quick_quotient(float dividend, float divisor) {
  const float scale = __builtin_fabsf(divisor) < __FLT_MIN__ ? 0x1p24f : 1.0f;
  return dividend * scale * __builtin_amdgcn_rcpf(divisor * scale);
}

// Whether one instruction adds a pair of halves or of bfloat16 atomically. gfx90a's misses memory that the host shares.
#if defined(__HIP_DEVICE_COMPILE__) && defined(__GFX9__) && __has_builtin(__builtin_amdgcn_flat_atomic_fadd_v2f16)
#define HIPIFY_HAS_PAIR_ATOMICS 1
typedef short two_bf16s __attribute__((ext_vector_type(2)));
__device__ inline unsigned add_pair(void* address, unsigned pair, bool is_bf16) {
  // With an address space in the pointer's type, clang takes the result for a bool.
  if (is_bf16) return bit_cast<unsigned>(__builtin_amdgcn_flat_atomic_fadd_v2bf16(static_cast<two_bf16s*>(address), bit_cast<two_bf16s>(pair)));
  return bit_cast<unsigned>(__builtin_amdgcn_flat_atomic_fadd_v2f16(static_cast<two_halves*>(address), bit_cast<two_halves>(pair)));
}
#else
#define HIPIFY_HAS_PAIR_ATOMICS 0
#endif
}  // namespace hipify
#endif
