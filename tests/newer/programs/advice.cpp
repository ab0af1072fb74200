#include <cuda.h>
#include <cuda_runtime.h>

#define gpuMemAdvise cudaMemAdvise

template <class Place>
void advise(const void* data, Place place) { cudaMemAdvise(data, 5, cudaMemAdviseSetAccessedBy, place); }

extern "C" void advise_in_c(const void* data);

int main() {
  static char data[8];
  cudaMemLocation place = {cudaMemLocationTypeDevice, 4};
  cudaMemAdvise(data, 1, cudaMemAdviseSetReadMostly, 0);
  gpuMemAdvise(data, 2, cudaMemAdviseSetPreferredLocation, cudaCpuDeviceId);
  cuMemAdvise((CUdeviceptr)data, 3, CU_MEM_ADVISE_SET_ACCESSED_BY, 3);
#ifndef ONLY_DEVICES
  cudaMemAdvise(data, 4, cudaMemAdviseSetAccessedBy, place);
  advise(data, place);
#endif
  advise_in_c(data);
}
