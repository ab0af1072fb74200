// MFMA ignores the exec mask. With -DLANES=32, half of the wave would lose registers.
#include <hip/hip_runtime.h>

typedef int four __attribute__((ext_vector_type(4)));

__global__ void multiply(int* sums) {
  int sum = threadIdx.x;
  if (threadIdx.x < LANES) sum = __builtin_amdgcn_mfma_i32_4x4x4i8(0x01010101, 0x02020202, four(sum), 0, 0, 0)[0];
  __syncthreads();
  sums[threadIdx.x] = sum;
}

int main() {
  int sums[64];
  multiply<<<1, 64>>>(sums);
  return sums[5] != 13;
}
