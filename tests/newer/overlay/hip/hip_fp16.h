// HIP 7.13 has atomic additions of halves, and later versions open the groups' namespace here.
#pragma once
#include_next <hip/hip_fp16.h>
#ifdef __HIP__
inline __device__ __half atomicAdd(__half* const, const __half step) { return step; }
inline __device__ __half2 atomicAdd(__half2* const, const __half2 step) { return step; }
namespace cooperative_groups { namespace impl {} }
#endif
