#define HIPIFY_USE_LANGUAGE
#ifndef __HIP_PLATFORM_AMD__
#define HIPIFY_OVERRIDE
#endif
#include <cuda_runtime.h>
__device__ inline float2 HIPIFY_OVERRIDE operator*(float2 a, float2 b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }
__global__ void square(float2* z) {
  z[0] = z[0] * z[0];
  z[1].x = __shfl_down_sync(~0u, z[0].x, 1);
}
#ifdef PROFILE
__global__ void mark() { asm("pmevent 1;"); }
#endif
int main() { return cudaFree(0); }
