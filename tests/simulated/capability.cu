// Guards, kernels and the host all see the same GPU.
#include <tuple>

#include "capability.cuh"
#include "expect.cuh"

template <int Level>
__device__ int tile() { return tile_for(Level); }

template <class Device>
int level_of(const Device& device) { return LEVEL_OF(device); }

__global__ void agree(int by_properties, int by_attributes, int by_kernel) {
#ifdef __CUDA_ARCH__
  EXPECT(by_properties == __CUDA_ARCH__ && by_attributes == __CUDA_ARCH__ && by_kernel == __CUDA_ARCH__);
  EXPECT(tile<__CUDA_ARCH__>() == tile_for(by_properties));
#endif
  constexpr int compiled[] = {__CUDA_ARCH_LIST__};
  EXPECT(compiled[0] == by_properties && __CUDACC_VER_MAJOR__ >= 12);

#if __CUDA_ARCH__ >= HOPPER
  const int by_constant = 256;
#elif __CUDA_ARCH__ >= AMPERE
  const int by_constant = 128;
#else
  const int by_constant = 64;
#endif
#if __CUDA_ARCH__ >= 900
  const int by_literal = 256;
#elif __CUDA_ARCH__ >= 800
  const int by_literal = 128;
#else
  const int by_literal = 64;
#endif
  EXPECT(by_constant == tile_for(by_properties) && by_literal == by_constant);

#if AT_LEAST(VOLTA)
  EXPECT(by_properties >= VOLTA);
#else
  EXPECT(by_properties < VOLTA);
#endif
#if __CUDA_ARCH_LIST__ >= 700
  EXPECT(by_properties >= VOLTA);
#else
  EXPECT(by_properties < VOLTA);
#endif
#ifdef HAS_ASYNC_COPIES
  EXPECT(by_properties >= AMPERE);
#else
  EXPECT(by_properties < AMPERE);
#endif
}

int attribute(cudaDeviceAttr which) {
  int value = -1;
  cudaDeviceGetAttribute(&value, which, 0);
  return value;
}

int main() {
  cudaDeviceProp properties;
  cudaFuncAttributes kernel;
  int major, minor;
  cudaGetDeviceProperties(&properties, 0);
  cudaFuncGetAttributes(&kernel, agree);
  cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0);
  cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, 0);
  int layers = -1, is_shared = -1;
  cudaDeviceGetAttribute(&layers, cudaDevAttrMaxTexture2DLayeredLayers, 0);
  cudaDeviceGetAttribute(&is_shared, cudaDevAttrMpsEnabled, 0);
  if (layers != properties.maxTexture2DLayered[2] || layers < 1 || is_shared < 0 || attribute(cudaDevAttrMaxTexture2DLayeredHeight) != properties.maxTexture2DLayered[1]) return 1;
  const int& bound = properties.major;
  cudaDeviceProp wanted = {};
  if (std::tie(properties.major, properties.minor) != std::make_tuple(major, minor) || bound != major || wanted.major != 0) return 1;
  printf("capability %d\n", level_of(properties));
  agree<<<1, 1>>>(level_of(properties), major * 100 + minor * 10, kernel.ptxVersion * 10);
  return verdict();
}
