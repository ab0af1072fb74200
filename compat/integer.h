// Integer intrinsics that HIP lacks, or whose result it gets wrong or gives the other signedness.
#if HIPIFY_AMD_KERNELS
HIPIFY_CORRECTION __device__ int __popc(unsigned bits) { return __builtin_popcount(bits); }
HIPIFY_CORRECTION __device__ int __popcll(unsigned long long bits) { return __builtin_popcountll(bits); }
HIPIFY_CORRECTION __device__ int __ffs(int bits) { return __builtin_ffs(bits); }
HIPIFY_CORRECTION __device__ int __ffs(unsigned bits) { return __builtin_ffs(static_cast<int>(bits)); }
HIPIFY_CORRECTION __device__ int __ffsll(long long bits) { return __builtin_ffsll(bits); }
HIPIFY_CORRECTION __device__ int __ffsll(unsigned long long bits) {
  return __builtin_ffsll(static_cast<long long>(bits));
}
// CUDA has one __ffs and one __ffsll, so any integer converts. HIP's pairs are ambiguous for the rest.
template <class Integer>
__device__ inline int __ffs(Integer bits) { return __builtin_ffs(static_cast<int>(bits)); }
template <class Integer>
__device__ inline int __ffsll(Integer bits) { return __builtin_ffsll(static_cast<long long>(bits)); }
HIPIFY_CORRECTION __device__ unsigned __umul24(unsigned left, unsigned right) {
  return (left & 0xffffffu) * (right & 0xffffffu);
}
HIPIFY_CORRECTION __device__ unsigned __sad(int left, int right, unsigned addend) {
  const unsigned difference = static_cast<unsigned>(left) - static_cast<unsigned>(right);
  return left > right ? addend + difference : addend - difference;
}
HIPIFY_CORRECTION __device__ unsigned __fns(unsigned mask, unsigned base, int offset) {
  return static_cast<unsigned>(__fns32(mask, base, offset));
}
// HIP's goes through an array in memory.
HIPIFY_CORRECTION __device__ unsigned __byte_perm(unsigned low_word, unsigned high_word, unsigned selectors) {
  return hipify::choose_bytes(low_word, high_word, selectors);
}
HIPIFY_FALLBACK __host__ __device__ unsigned short __nv_bswap16(unsigned short bits) { return __builtin_bswap16(bits); }
HIPIFY_FALLBACK __host__ __device__ unsigned __nv_bswap32(unsigned bits) { return __builtin_bswap32(bits); }
HIPIFY_FALLBACK __host__ __device__ unsigned long long __nv_bswap64(unsigned long long bits) { return __builtin_bswap64(bits); }

namespace hipify {
// Multiplies the fields of `left` with bytes of `right`, from `first_byte` on. The sum wraps.
template <class Field, class Byte>
__device__ inline unsigned dot(unsigned left, unsigned right, unsigned first_byte, unsigned sum) {
  if (sizeof(Field) == 1) return dot_of_bytes<(Field(-1) < 0), (Byte(-1) < 0)>(left, right, sum);
  for (unsigned index = 0; index < 2; ++index) {
    const Field field = static_cast<Field>(left >> (8 * sizeof(Field) * index));
    sum += static_cast<unsigned>(field * static_cast<Byte>(right >> (8 * (first_byte + index))));
  }
  return sum;
}
}  // namespace hipify

#define HIPIFY_DOT(name, Word, Field, Byte, Fields, Bytes, first_byte)                             \
  HIPIFY_FALLBACK __device__ Word name(Word left, Word right, Word sum) {                          \
    return hipify::dot<Field, Byte>(left, right, first_byte, sum);                                 \
  }                                                                                                \
  HIPIFY_FALLBACK __device__ Word name(Fields left, Bytes right, Word sum) {                       \
    return name(hipify::bit_cast<Word>(left), hipify::bit_cast<Word>(right), sum);                 \
  }
HIPIFY_DOT(__dp4a, int, signed char, signed char, char4, char4, 0)
HIPIFY_DOT(__dp4a, unsigned, unsigned char, unsigned char, uchar4, uchar4, 0)
HIPIFY_DOT(__dp2a_lo, int, short, signed char, short2, char4, 0)
HIPIFY_DOT(__dp2a_lo, unsigned, unsigned short, unsigned char, ushort2, uchar4, 0)
HIPIFY_DOT(__dp2a_hi, int, short, signed char, short2, char4, 2)
HIPIFY_DOT(__dp2a_hi, unsigned, unsigned short, unsigned char, ushort2, uchar4, 2)
#undef HIPIFY_DOT
#endif
