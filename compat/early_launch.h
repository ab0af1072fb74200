// CUDA may start a kernel before the previous one has ended, if the launch allows it. Here each waits, as by default.
#if HIPIFY_AMD_KERNELS
__device__ inline void cudaGridDependencySynchronize() {}
__device__ inline void cudaTriggerProgrammaticLaunchCompletion() {}
#endif

#if HIPIFY_AMD && defined(__cplusplus)
#include <hip/hip_runtime_api.h>
#if HIP_VERSION_MAJOR >= 7
#include <utility>

// HIP's numbers leave this one free. Any member of the union can hold its value.
constexpr auto cudaLaunchAttributeProgrammaticStreamSerialization = static_cast<hipLaunchAttributeID>(6);
#define programmaticStreamSerializationAllowed cooperative

// Of the attributes that HIP has, only this one is more than a hint.
inline hipError_t hipify_launch_kernel_ex_c(const hipLaunchConfig_t* launch, const void* kernel, void** arguments) {
  for (unsigned index = 0; index < launch->numAttrs; ++index) {
    if (launch->attrs[index].id == hipLaunchAttributeCooperative && launch->attrs[index].val.cooperative) {
      const auto shared = static_cast<unsigned>(launch->dynamicSmemBytes);
      return hipLaunchCooperativeKernel(kernel, launch->gridDim, launch->blockDim, arguments, shared, launch->stream);
    }
  }
  return hipLaunchKernel(kernel, launch->gridDim, launch->blockDim, arguments, launch->dynamicSmemBytes, launch->stream);
}
template <class... Parameters, class... Arguments>
inline hipError_t hipify_launch_kernel_ex(const hipLaunchConfig_t* launch, void (*kernel)(Parameters...), Arguments&&... arguments) {
  const auto start = [&](Parameters... converted) {
    void* addresses[] = {const_cast<void*>(static_cast<const void*>(&converted))..., nullptr};
    return hipify_launch_kernel_ex_c(launch, reinterpret_cast<const void*>(kernel), addresses);
  };
  return start(std::forward<Arguments>(arguments)...);
}
#endif
#elif !HIPIFY_AMD
#define hipify_launch_kernel_ex cudaLaunchKernelEx
#define hipify_launch_kernel_ex_c cudaLaunchKernelExC
#endif
