#include <sums.h>

#include <cstdlib>

extern "C" void sums(const void* halves, void* total) { add_up(halves, total, cudaStreamPerThread); }

extern "C" int major_version() {
  cudaDeviceProp device;
  return cudaGetDeviceProperties(&device, 0) == cudaSuccess && device.major >= 8;
}

extern "C" const char* visible_devices() { return std::getenv("CUDA_VISIBLE_DEVICES"); }
