//
// What the test programs of CMake and Meson expect of nvcc. No source of the project sees it.
#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 9
#define __CUDACC_VER_BUILD__ 0

// They ask for the machine's NVIDIA GPU, which the architecture `native` needs, and bin/nvcc then ignores.
struct hipify_probed {
  int major, minor;
};
#undef cudaDeviceProp
#undef cudaError_t
#undef cudaGetDeviceCount
#undef cudaGetDeviceProperties
#undef cudaSuccess
#define cudaDeviceProp hipify_probed
#define cudaError_t int
#define cudaGetDeviceCount(count) (*(count) = 1, 0)
#define cudaGetDeviceProperties(found, device) ((found)->major = 8, (found)->minor = 0, 0)
#define cudaSuccess 0
