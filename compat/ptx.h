// The choice between PTX and its translation, and PTX's instructions as plain functions. The ptx_ parts build on
// some of these. All stay, since sources that are ported already call them.

// Chooses between the two forms inside a macro, where no #if can stand.
#if HIPIFY_AMD_KERNELS
#define HIPIFY_PTX(equivalent, ...) equivalent
#else
#define HIPIFY_PTX(equivalent, ...) __VA_ARGS__
#endif

#if HIPIFY_AMD_KERNELS
namespace hipify {
template <class Word>
__device__ inline Word low_bits(unsigned count) { return count >= 8 * sizeof(Word) ? ~Word(0) : (Word(1) << count) - 1; }

template <class Word>
__device__ inline Word extract(Word word, unsigned start, unsigned length, bool is_signed) {
  constexpr unsigned bits = 8 * sizeof(Word);
  start &= 0xff, length &= 0xff;
  if (length == 0) return 0;
  const unsigned inside = start >= bits ? 0 : length < bits - start ? length : bits - start;
  const Word field = inside ? word >> start & low_bits<Word>(inside) : 0;
  const bool is_negative = is_signed && (word >> (inside ? start + inside - 1 : bits - 1) & 1);
  return is_negative ? field | ~low_bits<Word>(inside) : field;
}

template <class Word>
__device__ inline Word insert(Word field, Word word, unsigned start, unsigned length) {
  start &= 0xff, length &= 0xff;
  if (start >= 8 * sizeof(Word)) return word;
  const Word place = low_bits<Word>(length) << start;
  return (word & ~place) | (field << start & place);
}

__device__ inline float flush(float value) {
  return __builtin_fabsf(value) < __FLT_MIN__ ? __builtin_copysignf(0.0f, value) : value;
}

// An operand of asm is a register's bits, whatever its type. A load may widen it and a store cut it.
template <class Target, class Origin, bool = sizeof(Target) == sizeof(Origin)>
struct operand {
  __device__ static Target from(Origin value) { return bit_cast<Target>(value); }
};
template <class Target, class Origin>
struct operand<Target, Origin, false> {
  __device__ static Target from(Origin value) { return static_cast<Target>(value); }
};

template <class Stored, class Address>
__device__ inline Stored* at_offset(Address address, long long offset) {
  return reinterpret_cast<Stored*>((char*)(address) + offset);
}
}  // namespace hipify

__device__ inline unsigned hipify_ptx_bfe_u32(unsigned word, unsigned start, unsigned length) {
  return hipify::extract(word, start, length, false);
}
__device__ inline int hipify_ptx_bfe_s32(unsigned word, unsigned start, unsigned length) {
  return static_cast<int>(hipify::extract(word, start, length, true));
}
__device__ inline unsigned long long hipify_ptx_bfe_u64(unsigned long long word, unsigned start, unsigned length) {
  return hipify::extract(word, start, length, false);
}
__device__ inline long long hipify_ptx_bfe_s64(unsigned long long word, unsigned start, unsigned length) {
  return static_cast<long long>(hipify::extract(word, start, length, true));
}
__device__ inline unsigned hipify_ptx_bfi_b32(unsigned field, unsigned word, unsigned start, unsigned length) {
  return hipify::insert(field, word, start, length);
}
__device__ inline unsigned long long hipify_ptx_bfi_b64(unsigned long long field, unsigned long long word,
                                                        unsigned start, unsigned length) {
  return hipify::insert(field, word, start, length);
}
__device__ inline unsigned hipify_ptx_bfind_u32(unsigned word) { return word ? 31 - __builtin_clz(word) : ~0u; }

// Unlike __byte_perm, a selector's top bit spreads the byte's sign.
__device__ inline unsigned hipify_ptx_prmt(unsigned low_word, unsigned high_word, unsigned selectors) {
  const unsigned long long bytes = static_cast<unsigned long long>(high_word) << 32 | low_word;
  unsigned result = 0;
  for (unsigned index = 0; index < 4; ++index, selectors >>= 4) {
    const unsigned chosen = bytes >> (8 * (selectors & 7)) & 0xff;
    result |= (selectors & 8 ? (chosen >> 7) * 0xff : chosen) << (8 * index);
  }
  return result;
}

__device__ inline unsigned hipify_ptx_lop3(unsigned first, unsigned second, unsigned third, unsigned table) {
  unsigned result = 0;
  for (unsigned entry = 0; entry < 8; ++entry) {
    if (table >> entry & 1) result |= (entry & 4 ? first : ~first) & (entry & 2 ? second : ~second) & (entry & 1 ? third : ~third);
  }
  return result;
}

// A shift and an addition. `clamp` limits the distance to 32.
__device__ inline unsigned hipify_ptx_vshr_add(unsigned word, unsigned distance, unsigned addend) {
  return (distance < 32 ? word >> distance : 0) + addend;
}
__device__ inline unsigned hipify_ptx_vshl_add(unsigned word, unsigned distance, unsigned addend) {
  return (distance < 32 ? word << distance : 0) + addend;
}

#define HIPIFY_APPROXIMATE(name, expression)                                             \
  __device__ inline float hipify_ptx_##name(float value) { return expression; }          \
  __device__ inline float hipify_ptx_##name##_ftz(float value) {                         \
    return hipify::flush(hipify_ptx_##name(hipify::flush(value)));                       \
  }
HIPIFY_APPROXIMATE(cos, cosf(value))
HIPIFY_APPROXIMATE(ex2, exp2f(value))
HIPIFY_APPROXIMATE(lg2, log2f(value))
HIPIFY_APPROXIMATE(rcp, 1 / value)
HIPIFY_APPROXIMATE(rsqrt, 1 / sqrtf(value))
HIPIFY_APPROXIMATE(sin, sinf(value))
HIPIFY_APPROXIMATE(sqrt, sqrtf(value))
HIPIFY_APPROXIMATE(tanh, tanhf(value))
#undef HIPIFY_APPROXIMATE

__device__ inline float hipify_ptx_div(float left, float right) { return left / right; }
__device__ inline float hipify_ptx_div_ftz(float left, float right) {
  return hipify::flush(hipify::flush(left) / hipify::flush(right));
}
__device__ inline double hipify_ptx_rcp_f64(double value) { return 1 / value; }
__device__ inline double hipify_ptx_rsqrt_f64(double value) { return 1 / __builtin_sqrt(value); }

#define HIPIFY_APPROXIMATE_HALF(name)                                                              \
  __device__ inline unsigned short hipify_ptx_##name##_f16(unsigned short bits) {                  \
    const float value = hipify_ptx_##name(static_cast<float>(hipify::bit_cast<_Float16>(bits)));   \
    return hipify::bit_cast<unsigned short>(static_cast<_Float16>(value));                         \
  }                                                                                                \
  __device__ inline unsigned hipify_ptx_##name##_f16x2(unsigned bits) {                            \
    return hipify_ptx_##name##_f16(bits & 0xffff) | static_cast<unsigned>(hipify_ptx_##name##_f16(bits >> 16)) << 16; \
  }
HIPIFY_APPROXIMATE_HALF(ex2)
HIPIFY_APPROXIMATE_HALF(tanh)
#undef HIPIFY_APPROXIMATE_HALF

template <class Stored, class Register, class Address>
__device__ inline void hipify_ptx_load(Register& target, Address address, long long offset) {
  Stored value;
  __builtin_memcpy(&value, __builtin_assume_aligned(hipify::at_offset<Stored>(address, offset), sizeof(Stored)), sizeof(Stored));
  target = hipify::operand<Register, Stored>::from(value);
}
template <class Stored, class Register, class Address>
__device__ inline void hipify_ptx_load_volatile(Register& target, Address address, long long offset) {
  target = hipify::operand<Register, Stored>::from(hipify::load_volatile(hipify::at_offset<Stored>(address, offset)));
}
template <class Stored, class Register, class Address>
__device__ inline void hipify_ptx_store(Register value, Address address, long long offset) {
  const Stored stored = hipify::operand<Stored, Register>::from(value);
  __builtin_memcpy(__builtin_assume_aligned(hipify::at_offset<Stored>(address, offset), sizeof(Stored)), &stored, sizeof(Stored));
}
template <class Stored, class Register, class Address>
__device__ inline void hipify_ptx_store_volatile(Register value, Address address, long long offset) {
  hipify::store_volatile(hipify::at_offset<Stored>(address, offset), hipify::operand<Stored, Register>::from(value));
}
#endif
