#include "lanes.cuh"
#include "vectors.h"

__global__ void sum_kernel(const float* values, int count, float* total) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  const float part = warp_sum(index < count ? values[index] : 0);
  if (threadIdx.x % warpSize == 0) atomicAdd(total, part);
}

cudaError_t sum(const float* values, int count, float* total, cudaStream_t stream) {
  sum_kernel<<<blocks_for(count), kBlockSize, 0, stream>>>(values, count, total);
  return cudaGetLastError();
}
