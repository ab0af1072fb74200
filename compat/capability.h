// A port emulates one NVIDIA GPU. Its guards, its kernels and the host all see this number, the setting `capability`.
#if HIPIFY_AMD
#include <hip/hip_runtime_api.h>
#define HIPIFY_CAPABILITY 800

// Code reads these constants in both passes. To a condition they count as 0, as nvcc's macros do where it doesn't define them.
#ifdef __cplusplus
#define HIPIFY_CONSTANT(name, value) constexpr int name = value;
#else
#define HIPIFY_CONSTANT(name, value) enum { name = value };
#endif
#ifdef __HIP_DEVICE_COMPILE__
#define HIPIFY_CUDA_ARCH HIPIFY_CAPABILITY
#else
HIPIFY_CONSTANT(HIPIFY_CUDA_ARCH, HIPIFY_CAPABILITY)
#endif
#ifndef __CUDA_ARCH__
HIPIFY_CONSTANT(__CUDA_ARCH__, HIPIFY_CAPABILITY)
#endif
#ifndef __CUDA_ARCH_LIST__
HIPIFY_CONSTANT(__CUDA_ARCH_LIST__, HIPIFY_CAPABILITY)
#endif
#ifndef __CUDACC_VER_MAJOR__
HIPIFY_CONSTANT(__CUDACC_VER_MAJOR__, 12)
HIPIFY_CONSTANT(__CUDACC_VER_MINOR__, 9)
HIPIFY_CONSTANT(__CUDACC_VER_BUILD__, 0)
#endif

#define HIPIFY_NUMBERS {HIPIFY_CAPABILITY / 100, HIPIFY_CAPABILITY % 100 / 10, HIPIFY_CAPABILITY / 10, HIPIFY_CAPABILITY / 10}
static const struct hipify_gpu { int major, minor, ptxVersion, binaryVersion; } hipify_emulated_gpu __attribute__((unused)) = HIPIFY_NUMBERS;

// Stands around a device's properties or a kernel's attributes where one of those members is read. Any other object is left as it is.
#ifdef __cplusplus
extern "C++" {
namespace hipify {
// The numbers lie in an object of their own, to which a reference can bind. Properties that the program has filled in itself stay.
HIPIFY_EVERYWHERE inline hipDeviceProp_t& emulated(const hipDeviceProp_t* reported) {
  static hipDeviceProp_t numbers;
  const hipify_gpu gpu = HIPIFY_NUMBERS;
  if (reported->major < 9 || !reported->gcnArchName[0]) return *const_cast<hipDeviceProp_t*>(reported);
  if (numbers.major != gpu.major || numbers.minor != gpu.minor) numbers.minor = gpu.minor, numbers.major = gpu.major;
  return numbers;
}
HIPIFY_EVERYWHERE inline hipify_gpu& emulated(const hipFuncAttributes*) {
  static hipify_gpu numbers = HIPIFY_NUMBERS;
  return numbers;
}
template <class Object>
constexpr auto as_cuda(Object&& reported, int) -> decltype(hipify::emulated(&reported)) { return hipify::emulated(&reported); }
template <class Object>
constexpr Object&& as_cuda(Object&& other, long) { return static_cast<Object&&>(other); }
}  // namespace hipify

namespace hipcub {
inline hipError_t PtxVersion(int& version, int = 0) { return version = HIPIFY_CAPABILITY, hipSuccess; }
inline hipError_t SmVersion(int& version, int = 0) { return version = HIPIFY_CAPABILITY, hipSuccess; }
}  // namespace hipcub
}
#define HIPIFY_AS_CUDA(...) ::hipify::as_cuda((__VA_ARGS__), 0)
#else
#define HIPIFY_AS_CUDA(...) \
  _Generic((__VA_ARGS__), hipDeviceProp_t: hipify_emulated_gpu, hipFuncAttributes: hipify_emulated_gpu, default: (__VA_ARGS__))
#endif

static inline hipError_t hipify_capability_properties(hipDeviceProp_t* properties, int device) {
  const hipError_t status = hipGetDeviceProperties(properties, device);
  if (status == hipSuccess) properties->major = hipify_emulated_gpu.major, properties->minor = hipify_emulated_gpu.minor;
  return status;
}

// The `attributes` part numbers its own from here, by their place in the properties. The name's places stand for features that AMD lacks.
#define HIPIFY_OWN_ATTRIBUTES 30000
static inline hipError_t hipify_capability_property(int* value, int offset, int device) {
  hipDeviceProp_t properties;
  const hipError_t status = hipGetDeviceProperties(&properties, device);
  if (status == hipSuccess && offset < (int)sizeof properties.name) *value = 0;
  else if (status == hipSuccess) __builtin_memcpy(value, (const char*)&properties + offset, sizeof *value);
  return status;
}

static inline hipError_t hipify_capability_attribute(int* value, hipDeviceAttribute_t attribute, int device) {
  if ((int)attribute >= HIPIFY_OWN_ATTRIBUTES) return hipify_capability_property(value, (int)attribute - HIPIFY_OWN_ATTRIBUTES, device);
  const hipError_t status = hipDeviceGetAttribute(value, attribute, device);
  if (status == hipSuccess && attribute == hipDeviceAttributeComputeCapabilityMajor) *value = hipify_emulated_gpu.major;
  if (status == hipSuccess && attribute == hipDeviceAttributeComputeCapabilityMinor) *value = hipify_emulated_gpu.minor;
  return status;
}

static inline hipError_t hipify_capability_of(int* major, int* minor, hipDevice_t device) {
  const hipError_t status = hipify_capability_attribute(major, hipDeviceAttributeComputeCapabilityMajor, device);
  return status == hipSuccess ? hipify_capability_attribute(minor, hipDeviceAttributeComputeCapabilityMinor, device) : status;
}

static inline hipError_t hipify_capability_of_function(int* value, hipFunction_attribute attribute, hipFunction_t function) {
  const hipError_t status = hipFuncGetAttribute(value, attribute, function);
  const int is_version = attribute == HIP_FUNC_ATTRIBUTE_PTX_VERSION || attribute == HIP_FUNC_ATTRIBUTE_BINARY_VERSION;
  if (status == hipSuccess && is_version) *value = hipify_emulated_gpu.ptxVersion;
  return status;
}
#else
#define HIPIFY_CAPABILITY __CUDA_ARCH__
#define HIPIFY_CUDA_ARCH __CUDA_ARCH__
#define HIPIFY_AS_CUDA(...) (__VA_ARGS__)
#define hipify_capability_attribute hipDeviceGetAttribute
#define hipify_capability_of hipDeviceComputeCapability
#define hipify_capability_of_function hipFuncGetAttribute
#endif
