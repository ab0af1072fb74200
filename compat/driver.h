// The driver's calls that HIP lacks: copies between any two addresses, and the launches that came before cuLaunchKernel.
#if HIPIFY_AMD
#include <hip/hip_runtime_api.h>

static inline hipError_t cuMemcpy(hipDeviceptr_t target, hipDeviceptr_t origin, size_t size) {
  return hipMemcpy(target, origin, size, hipMemcpyDefault);
}
static inline hipError_t cuMemcpyAsync(hipDeviceptr_t target, hipDeviceptr_t origin, size_t size, hipStream_t stream) {
  return hipMemcpyAsync(target, origin, size, hipMemcpyDefault, stream);
}

// HIP has one context for each device.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
static inline hipError_t cuStreamGetCtx(hipStream_t stream, hipCtx_t* context) {
  hipDevice_t device;
  const hipError_t status = hipStreamGetDevice(stream, &device);
  return status == hipSuccess ? hipDevicePrimaryCtxRetain(context, device) : status;
}
#pragma GCC diagnostic pop

#ifdef __cplusplus
extern "C++" {
#include <cstring>
#include <map>
#include <mutex>

namespace hipify {
// What a function's next launch gets.
struct launch_setup {
  unsigned block[3], shared_bytes;
  size_t size;
  alignas(16) char parameters[4096];
};
inline launch_setup& setup_of(hipFunction_t function) {
  static std::mutex mutex;
  static std::map<hipFunction_t, launch_setup> setups;
  const std::lock_guard<std::mutex> lock(mutex);
  return setups[function];
}
}  // namespace hipify

inline hipError_t cuFuncSetBlockShape(hipFunction_t function, int x, int y, int z) {
  unsigned* block = hipify::setup_of(function).block;
  block[0] = x, block[1] = y, block[2] = z;
  return hipSuccess;
}
inline hipError_t cuFuncSetSharedSize(hipFunction_t function, unsigned bytes) {
  hipify::setup_of(function).shared_bytes = bytes;
  return hipSuccess;
}
inline hipError_t cuParamSetSize(hipFunction_t function, unsigned bytes) {
  if (bytes > sizeof(hipify::launch_setup::parameters)) return hipErrorInvalidValue;
  hipify::setup_of(function).size = bytes;
  return hipSuccess;
}
inline hipError_t cuParamSetv(hipFunction_t function, int offset, void* value, unsigned bytes) {
  if (offset < 0 || static_cast<size_t>(offset) + bytes > sizeof(hipify::launch_setup::parameters)) return hipErrorInvalidValue;
  std::memcpy(hipify::setup_of(function).parameters + offset, value, bytes);
  return hipSuccess;
}
inline hipError_t cuParamSeti(hipFunction_t function, int offset, unsigned value) { return cuParamSetv(function, offset, &value, sizeof value); }
inline hipError_t cuParamSetf(hipFunction_t function, int offset, float value) { return cuParamSetv(function, offset, &value, sizeof value); }

inline hipError_t cuLaunchGridAsync(hipFunction_t function, int width, int height, hipStream_t stream) {
  hipify::launch_setup& setup = hipify::setup_of(function);
  void* extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, setup.parameters, HIP_LAUNCH_PARAM_BUFFER_SIZE, &setup.size, HIP_LAUNCH_PARAM_END};
  return hipModuleLaunchKernel(function, width, height, 1, setup.block[0], setup.block[1], setup.block[2], setup.shared_bytes, stream,
                               nullptr, extra);
}
inline hipError_t cuLaunchGrid(hipFunction_t function, int width, int height) { return cuLaunchGridAsync(function, width, height, nullptr); }
inline hipError_t cuLaunch(hipFunction_t function) { return cuLaunchGrid(function, 1, 1); }

// AMD's shared memory is no part of the cache, so there is nothing to choose.
inline hipError_t cuFuncSetCacheConfig(hipFunction_t, hipFuncCache_t) { return hipSuccess; }
inline hipError_t cuFuncSetSharedMemConfig(hipFunction_t, hipSharedMemConfig) { return hipSuccess; }
}
#endif
#endif
