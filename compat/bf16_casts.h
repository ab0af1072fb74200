// CUDA's conversions between bf16 and other numbers. HIP's are undefined out of an integer's range, round a
// large integer or a double twice, and take no 64-bit integer.
#if HIPIFY_AMD_KERNELS
#ifdef _HIP_INCLUDE_HIP_AMD_DETAIL_HIP_BF16_H_
#warning "include hipify_compat.h before ROCm's headers, or conversions of bf16 have HIP's results"
#else
#include <algorithm>
#include <climits>
#include <cmath>

namespace hipify {
// A float holds a small integer exactly, so that only one step rounds.
template <class Integer>
__host__ __device__ inline unsigned short bf16_bits(Integer value) {
  const float wide = static_cast<float>(value);
  if (!(__builtin_fabsf(wide) < 0x1p24f)) return bf16_format::from_integer(value, rounding::rn);
  const unsigned bits = bit_cast<unsigned>(wide);
  return static_cast<unsigned short>((bits + 0x7fff + (bits >> 16 & 1)) >> 16);
}
__host__ __device__ inline unsigned short bf16_bits(double value) { return bf16_format::from_real(value, rounding::rn); }
}  // namespace hipify

#define HIPIFY_BF16_TO(Integer)                                                                    \
  HIPIFY_CORRECTION __host__ __device__ operator Integer() const {                                 \
    return hipify::to_integer<Integer>(hipify::bit_cast<float>(static_cast<unsigned>(__x) << 16)); \
  }
#define HIPIFY_BF16_FROM(Number)                                                                       \
  HIPIFY_CORRECTION __host__ __device__ __hip_bfloat16(Number value) : __x(hipify::bf16_bits(value)) {} \
  HIPIFY_CORRECTION __host__ __device__ __hip_bfloat16& operator=(Number value) {                      \
    __x = hipify::bf16_bits(value);                                                                    \
    return *this;                                                                                      \
  }

// A conversion must be a member. HIP's header has this keyword once, in the class, so they go in there.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wkeyword-macro"
#pragma push_macro("protected")
#undef protected
#define protected                                                                                          \
  public:                                                                                                  \
  HIPIFY_EACH_INTEGER_TYPE(HIPIFY_BF16_TO)                                                                 \
  HIPIFY_BF16_FROM(int) HIPIFY_BF16_FROM(unsigned) HIPIFY_BF16_FROM(long) HIPIFY_BF16_FROM(unsigned long)  \
  HIPIFY_BF16_FROM(long long) HIPIFY_BF16_FROM(unsigned long long) HIPIFY_BF16_FROM(double)                \
  protected
#include <hip/hip_bf16.h>
#pragma pop_macro("protected")
#pragma clang diagnostic pop
#undef HIPIFY_BF16_FROM
#undef HIPIFY_BF16_TO
#endif
#endif
