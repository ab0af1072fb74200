// Lets hipMemAdvise take a device or a location, as CUDA's does. HIP's takes a device, and from version 8 of its API a location.
#if HIPIFY_AMD
#include <hip/hip_runtime_api.h>

// Before 7.1 there is only the form with a device, and an older target API hides the other.
#if HIP_VERSION >= 70100000 && !(HIP_TARGET_API_VERSION + 0 > 0 && HIP_TARGET_API_VERSION + 0 < 700)
static inline hipError_t hipify_advise_device(const void* address, size_t size, hipMemoryAdvise advice, int device) {
  hipMemLocation place;
  place.type = device == hipCpuDeviceId ? hipMemLocationTypeHost : hipMemLocationTypeDevice;
  place.id = device;
  return hipMemAdvise_v2(address, size, advice, place);
}

#ifdef __cplusplus
extern "C++" {
HIPIFY_FALLBACK hipError_t hipMemAdvise(const void* address, size_t size, hipMemoryAdvise advice, int device) {
  return hipify_advise_device(address, size, advice, device);
}
HIPIFY_FALLBACK hipError_t hipMemAdvise(const void* address, size_t size, hipMemoryAdvise advice, hipMemLocation place) {
  return hipMemAdvise_v2(address, size, advice, place);
}
}
#else
// C has no overloads, so a macro chooses by the types. HIP's own function comes first here too.
#ifdef hipMemAdvise
#undef hipMemAdvise
#define HIPIFY_ADVISE_DEVICE hipify_advise_device
#else
#define HIPIFY_ADVISE_DEVICE \
  _Generic(&hipMemAdvise, __typeof__(&hipify_advise_device): hipMemAdvise, default: hipify_advise_device)
#endif
#define hipMemAdvise(address, size, advice, ...) \
  (__extension__ _Generic((__VA_ARGS__), hipMemLocation: hipMemAdvise_v2, default: HIPIFY_ADVISE_DEVICE))(address, size, advice, __VA_ARGS__)
#endif
#endif
#endif
