// In CUDA __half_raw and __half2_raw hold bits. In HIP's kernels the first starts with a number, and the
// second holds two of the first. HIPIFY_HALF_BITS(n) is an item of their braced lists, and
// HIPIFY_BITS_OF(pair.x) is a member of a pair.
#if HIPIFY_AMD_KERNELS
#include <type_traits>

namespace hipify {
template <class Item>
constexpr bool is_bits = std::is_integral<Item>::value || std::is_enum<Item>::value;

template <class Item, typename std::enable_if<is_bits<Item>, int>::type = 0>
__host__ __device__ constexpr _Float16 half_bits(Item bits) {
  return __builtin_bit_cast(_Float16, static_cast<unsigned short>(bits));
}
// Anything else is a whole value, which the list copies.
template <class Item, typename std::enable_if<!is_bits<Item>, int>::type = 0>
__host__ __device__ constexpr Item half_bits(Item whole) { return whole; }
}  // namespace hipify

#define HIPIFY_HALF_BITS(...) ::hipify::half_bits(__VA_ARGS__)
#define HIPIFY_BITS_OF(...) (__VA_ARGS__).x
#else
#define HIPIFY_HALF_BITS(...) (__VA_ARGS__)
#define HIPIFY_BITS_OF(...) (__VA_ARGS__)
#endif
