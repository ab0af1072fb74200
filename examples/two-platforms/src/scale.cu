#include "vectors.h"

int blocks_for(int count) { return (count + kBlockSize - 1) / kBlockSize; }

__global__ void scale_kernel(float* values, int count, float factor) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) values[index] *= factor;
}

cudaError_t scale(float* values, int count, float factor, cudaStream_t stream) {
  scale_kernel<<<blocks_for(count), kBlockSize, 0, stream>>>(values, count, factor);
  return cudaGetLastError();
}
