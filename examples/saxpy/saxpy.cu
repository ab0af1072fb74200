// Scales a vector, adds another, and sums the result with warp shuffles.
#include <cstdio>

#define CHECK(call)                                                   \
  if (cudaError_t status = (call); status != cudaSuccess) {           \
    std::printf("%s failed: %s\n", #call, cudaGetErrorString(status)); \
    return 1;                                                         \
  }

__global__ void saxpy_sum(float a, const float* x, const float* y, float* sum) {
  float value = a * x[threadIdx.x] + y[threadIdx.x];
  for (int step = warpSize / 2; step > 0; step /= 2) value += __shfl_down_sync(0xffffffff, value, step);
  if (threadIdx.x % warpSize == 0) atomicAdd(sum, value);
}

int main() {
  float* data;
  CHECK(cudaMallocManaged(&data, 513 * sizeof(float)));
  for (int i = 0; i < 513; ++i) data[i] = i < 512;
  saxpy_sum<<<1, 256>>>(2, data, data + 256, data + 512);
  CHECK(cudaDeviceSynchronize());  // cudaDeviceSynchronize stays in this comment
  std::printf("cudaMallocManaged memory sums to %g\n", data[512]);
}
