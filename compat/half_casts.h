// A half that becomes an integer saturates, as in CUDA. HIP's conversion is undefined out of range.
#if HIPIFY_AMD_KERNELS
#include <hip/hip_fp16.h>

#ifndef __HIP_NO_HALF_CONVERSIONS__
// It is always inlined, since a file without this part has HIP's form under the same symbol.
#define HIPIFY_HALF_TO(Integer)                                                                     \
  template <>                                                                                       \
  __attribute__((always_inline)) __host__ __device__ inline __half::operator Integer() const {      \
    return hipify::to_integer<Integer>(static_cast<float>(data));                                   \
  }
HIPIFY_EACH_INTEGER_TYPE(HIPIFY_HALF_TO)
#undef HIPIFY_HALF_TO
#endif
#endif
