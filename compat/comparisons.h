// The comparison operators on half and bf16 whose results differ from CUDA's. A comparison of pairs
// holds if it holds for both halves, and only != holds for NaN. No header is included here, so a file
// can still set the macros that HIP's headers read.
#if HIPIFY_AMD_KERNELS
struct __half;
struct __half2;
struct __hip_bfloat162;

namespace hipify {
template <class Element>
__host__ __device__ inline Element element(const void* elements, int index) {
  Element value;
  __builtin_memcpy(&value, static_cast<const char*>(elements) + index * sizeof value, sizeof value);
  return value;
}
__host__ __device__ inline _Float16 half_at(const void* halves, int index) { return element<_Float16>(halves, index); }
__host__ __device__ inline float bf16_at(const void* halves, int index) {
  return bit_cast<float>(static_cast<unsigned>(element<unsigned short>(halves, index)) << 16);
}
}  // namespace hipify

#define HIPIFY_HOLDS(at, index, symbol) hipify::at(__builtin_addressof(left), index) symbol hipify::at(__builtin_addressof(right), index)
#define HIPIFY_OPERATOR(Type, symbol, result) \
  HIPIFY_CORRECTION __host__ __device__ bool operator symbol(const Type& left, const Type& right) { return result; }
#define HIPIFY_PAIR_OPERATOR(Pair, at, symbol) \
  HIPIFY_OPERATOR(Pair, symbol, HIPIFY_HOLDS(at, 0, symbol) && HIPIFY_HOLDS(at, 1, symbol))
#ifndef __HIP_NO_HALF_OPERATORS__
HIPIFY_OPERATOR(__half, <=, HIPIFY_HOLDS(half_at, 0, <=))
HIPIFY_OPERATOR(__half, >=, HIPIFY_HOLDS(half_at, 0, >=))
HIPIFY_PAIR_OPERATOR(__half2, half_at, !=)
HIPIFY_PAIR_OPERATOR(__half2, half_at, <=)
HIPIFY_PAIR_OPERATOR(__half2, half_at, >=)
#endif
HIPIFY_PAIR_OPERATOR(__hip_bfloat162, bf16_at, !=)
HIPIFY_PAIR_OPERATOR(__hip_bfloat162, bf16_at, <)
HIPIFY_PAIR_OPERATOR(__hip_bfloat162, bf16_at, <=)
HIPIFY_PAIR_OPERATOR(__hip_bfloat162, bf16_at, >)
HIPIFY_PAIR_OPERATOR(__hip_bfloat162, bf16_at, >=)
#undef HIPIFY_PAIR_OPERATOR
#undef HIPIFY_OPERATOR
#undef HIPIFY_HOLDS
#endif
