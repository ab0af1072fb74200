// Says which GPU `hipify-ts self-test` runs on.
#include <hip/hip_runtime.h>

#include <cstdio>

int main() {
  hipDeviceProp_t gpu;
  hipError_t error = hipGetDeviceProperties(&gpu, 0);
  if (error != hipSuccess) return printf("HIP says \"%s\"\n", hipGetErrorString(error)), 1;
  printf("found %s %s (%s, %d lanes) with HIP %d.%d and clang %d\n", gpu.gcnArchName, gpu.name, gpu.gcnArchName, gpu.warpSize,
         HIP_VERSION_MAJOR, HIP_VERSION_MINOR, __clang_major__);
}
