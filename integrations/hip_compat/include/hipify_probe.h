//
// What the test programs of CMake and Meson expect of nvcc. No source of the project sees it.
#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 9
#define __CUDACC_VER_BUILD__ 0

#define cudaDeviceProp hipDeviceProp_t
#define cudaError_t hipError_t
#define cudaGetDeviceCount hipGetDeviceCount
#ifndef cudaGetDeviceProperties
#define cudaGetDeviceProperties hipGetDeviceProperties
#endif
#define cudaSuccess hipSuccess
