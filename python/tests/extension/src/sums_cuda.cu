#include <ATen/cuda/Atomic.cuh>
#include <ATen/cuda/DeviceUtils.cuh>
#include <c10/util/BFloat16.h>
#include <sums.h>

template <class Number>
__global__ void add(const Number* values, Number* total) {
  Number own = __ldg(values + threadIdx.x);
  own += WARP_SHFL_DOWN(own, C10_WARP_SIZE / 2);
  for (int gap = warpSize / 4; gap > 0; gap /= 2) own += __shfl_down_sync(0xffffffff, own, gap);
  if (threadIdx.x % 32 == 0) atomicAdd(total, own);
}
template __global__ void add(const c10::BFloat16*, c10::BFloat16*);

__global__ void add_plain(const __nv_bfloat16* values, __half2* total) {
  atomicAdd(total, __float2half2_rn(__bfloat162float(__ldg(values))));
}

void add_up(const void* halves, void* total, cudaStream_t stream) {
  add<<<1, CUDA_BLOCK, 0, stream>>>(static_cast<const c10::Half*>(halves), static_cast<c10::Half*>(total));
}
