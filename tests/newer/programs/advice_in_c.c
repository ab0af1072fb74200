#include <cuda_runtime.h>

void advise_in_c(const void* data) {
  int device = 6;
  cudaMemAdvise(data, 6, cudaMemAdviseSetAccessedBy, device++);
  cudaMemAdvise(data, 7, cudaMemAdviseSetAccessedBy, device);
  cudaMemAdvise(data, 8, cudaMemAdviseSetPreferredLocation, cudaCpuDeviceId);
#ifndef ONLY_DEVICES
  cudaMemAdvise(data, 9, cudaMemAdviseSetAccessedBy, (struct cudaMemLocation){cudaMemLocationTypeDevice, 9});
#endif
}
