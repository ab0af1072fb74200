// What the parts below share.
#if HIPIFY_AMD_KERNELS && !defined(HIPIFY_COMMON_H)
#define HIPIFY_COMMON_H
#include <hip/hip_runtime.h>

namespace hipify {
template <class Target, class Origin>
__host__ __device__ inline Target bit_cast(const Origin& origin) {
  static_assert(sizeof(Target) == sizeof(Origin), "the sizes differ");
  Target target;
  __builtin_memcpy(static_cast<void*>(&target), static_cast<const void*>(&origin), sizeof(Target));
  return target;
}

typedef unsigned __attribute__((may_alias)) any_word;
typedef unsigned short __attribute__((may_alias)) any_half_word;

// Copies a power of two of bytes, which are aligned to their size or to 16, in as few accesses as can be.
template <size_t Size>
__device__ inline void copy_aligned(void* target, const void* origin) {
  struct alignas(Size < 16 ? Size : 16) bytes { char all[Size]; };
  __builtin_memcpy(target, static_cast<const bytes*>(origin), Size);
}

// Passes each 32-bit word of a value through a function. A lane exchanges one word at a time.
template <class Value, class Function>
__device__ inline Value map_words(Value value, Function function) {
  int words[(sizeof(Value) + 3) / 4] = {};
  __builtin_memcpy(words, static_cast<const void*>(&value), sizeof(Value));
  for (int& word : words) word = function(word);
  __builtin_memcpy(static_cast<void*>(&value), words, sizeof(Value));
  return value;
}

// The pieces in which a value can be read or written past the first-level cache.
template <unsigned Alignment> struct piece { using type = unsigned long long; };
template <> struct piece<16> { typedef unsigned type __attribute__((ext_vector_type(4))); };
template <> struct piece<4> { using type = unsigned; };
template <> struct piece<2> { using type = unsigned short; };
template <> struct piece<1> { using type = unsigned char; };

// Replaces a value of 2 or 4 bytes atomically, through the 32-bit word that holds it.
template <class Value, class Function>
__device__ inline Value atomic_update(Value* address, Function function) {
  using Bits = typename piece<sizeof(Value)>::type;
  const unsigned offset = sizeof(Value) < 4 ? reinterpret_cast<__UINTPTR_TYPE__>(address) & 2 : 0, shift = 8 * offset;
  unsigned* word = reinterpret_cast<unsigned*>(reinterpret_cast<char*>(address) - offset);
  unsigned seen = __atomic_load_n(word, __ATOMIC_RELAXED), wanted;
  Value before;
  do {
    const Bits bits = static_cast<Bits>(seen >> shift);
    before = bit_cast<Value>(bits);
    wanted = seen ^ static_cast<unsigned>(bits ^ bit_cast<Bits>(static_cast<Value>(function(before)))) << shift;
  } while (!__atomic_compare_exchange_n(word, &seen, wanted, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
  return before;
}

template <class Value>
__device__ inline Value load_volatile(const Value* address) {
  using Piece = typename piece<alignof(Value)>::type;
  typedef Piece __attribute__((may_alias)) Alias;
  Piece pieces[sizeof(Value) / sizeof(Piece)];
  const volatile Alias* origin = reinterpret_cast<const volatile Alias*>(address);
  for (Piece& each : pieces) each = *origin++;
  return bit_cast<Value>(pieces);
}

template <class Value>
__device__ inline void store_volatile(Value* address, const Value& value) {
  using Piece = typename piece<alignof(Value)>::type;
  typedef Piece __attribute__((may_alias)) Alias;
  Piece pieces[sizeof(Value) / sizeof(Piece)];
  __builtin_memcpy(pieces, static_cast<const void*>(&value), sizeof(Value));
  volatile Alias* target = reinterpret_cast<volatile Alias*>(address);
  for (Piece each : pieces) *target++ = each;
}
}  // namespace hipify
#endif
