#include <cuda_bf16.h>
#include <cuda_fp16.h>

#if __CUDA_ARCH__ < 800 || defined(USE_ROCM)
__device__ inline void atomicAdd(__nv_bfloat16* sum, __nv_bfloat16 step) { *sum = step; }

namespace quantized {
__device__ __forceinline__ void atomicAdd(half* sum, half step) { *sum = step; }
__device__ __forceinline__ void atomicAdd(half2* sum, half2 step) { *sum = step; }
}  // namespace quantized

namespace apart { __device__ void atomicAdd(half* sum, half step); }
__device__ void apart::atomicAdd(half* sum, half step) { *sum = step; }
#endif

__global__ void add(__nv_bfloat16* sums) { atomicAdd(sums, sums[1]); }

namespace quantized {
__global__ void add(half* one, half2* two) {
  atomicAdd(one, one[1]);
  atomicAdd(two, two[1]);
}
}  // namespace quantized
