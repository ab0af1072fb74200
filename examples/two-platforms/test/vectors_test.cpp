// Checks the host's code everywhere, and the kernels where there is a GPU.
#include "vectors.h"

int main() {
  if (blocks_for(kBlockSize + 1) != 2) return 1;
  int devices = 0;
  if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) return 0;

  void* memory;
  if (cudaMallocManaged(&memory, 201 * sizeof(float), cudaMemAttachGlobal) != cudaSuccess) return 1;
  float* values = static_cast<float*>(memory);
  for (int i = 0; i <= 200; ++i) values[i] = i < 200;
  if (scale(values, 200, 3, nullptr) != cudaSuccess || sum(values, 200, values + 200, nullptr) != cudaSuccess) return 1;
  return cudaDeviceSynchronize() != cudaSuccess || values[200] != 600;
}
