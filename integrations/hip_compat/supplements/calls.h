// The forms of the runtime's functions that only CUDA has: with a kernel, with defaults, or with other arguments.
#if defined(__cplusplus) && !defined(HIPIFY_HAS_CALLS)
#define HIPIFY_HAS_CALLS
#define HIPIFY_KERNEL_CALL template <class... Parameters> inline hipError_t
#define HIPIFY_KERNEL void (*kernel)(Parameters...)
HIPIFY_KERNEL_CALL hipFuncGetAttributes(hipFuncAttributes* attributes, HIPIFY_KERNEL) {
  return hipFuncGetAttributes(attributes, (const void*)kernel);
}
HIPIFY_KERNEL_CALL hipFuncSetAttribute(HIPIFY_KERNEL, hipFuncAttribute attribute, int value) {
  return hipFuncSetAttribute((const void*)kernel, attribute, value);
}
HIPIFY_KERNEL_CALL hipFuncSetCacheConfig(HIPIFY_KERNEL, hipFuncCache_t choice) {
  return hipFuncSetCacheConfig((const void*)kernel, choice);
}
HIPIFY_KERNEL_CALL hipFuncSetSharedMemConfig(HIPIFY_KERNEL, hipSharedMemConfig choice) {
  return hipFuncSetSharedMemConfig((const void*)kernel, choice);
}
HIPIFY_KERNEL_CALL hipGetFuncBySymbol(hipFunction_t* function, HIPIFY_KERNEL) {
  return hipGetFuncBySymbol(function, (const void*)kernel);
}
HIPIFY_KERNEL_CALL hipLaunchKernel(HIPIFY_KERNEL, dim3 grid, dim3 block, void** arguments, size_t shared = 0, hipStream_t stream = 0) {
  return hipLaunchKernel((const void*)kernel, grid, block, arguments, shared, stream);
}

template <class Kernel>
inline hipError_t hipLaunchCooperativeKernel(Kernel* kernel, dim3 grid, dim3 block, void** arguments, size_t shared = 0) {
  return hipLaunchCooperativeKernel((const void*)kernel, grid, block, arguments, shared, 0);
}
template <class Value>
inline hipError_t hipHostGetDevicePointer(Value** on_device, void* on_host, unsigned flags) {
  return hipHostGetDevicePointer((void**)on_device, on_host, flags);
}
template <class Symbol>
inline hipError_t hipMemcpyFromSymbolAsync(void* target, const Symbol& symbol, size_t size, size_t offset = 0) {
  return hipMemcpyFromSymbolAsync(target, symbol, size, offset, hipMemcpyDeviceToHost);
}
template <class Symbol>
inline hipError_t hipMemcpyToSymbolAsync(const Symbol& symbol, const void* origin, size_t size, size_t offset = 0) {
  return hipMemcpyToSymbolAsync(symbol, origin, size, offset, hipMemcpyHostToDevice);
}

inline hipError_t hipEventCreate(hipEvent_t* event, unsigned flags) { return hipEventCreateWithFlags(event, flags); }
inline hipError_t hipGraphInstantiate(hipGraphExec_t* executable, hipGraph_t graph, unsigned long long flags = 0) {
  return hipGraphInstantiateWithFlags(executable, graph, flags);
}
inline hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t* executable, hipGraph_t graph) {
  return hipGraphInstantiateWithFlags(executable, graph, 0);
}
inline hipError_t hipLaunchCooperativeKernelMultiDevice(hipLaunchParams* launches, unsigned count) {
  return hipLaunchCooperativeKernelMultiDevice(launches, static_cast<int>(count), 0);
}
// The `arrays` part has these two under macros, with their defaults.
#ifndef hipMalloc3DArray
inline hipError_t hipMalloc3DArray(hipArray_t* array, const hipChannelFormatDesc* format, hipExtent extent) {
  return hipMalloc3DArray(array, format, extent, 0);
}
inline hipError_t hipMemcpy2DArrayToArray(hipArray_t target, size_t target_x, size_t target_y, hipArray_const_t origin,
                                          size_t origin_x, size_t origin_y, size_t width, size_t height) {
  return hipMemcpy2DArrayToArray(target, target_x, target_y, origin, origin_x, origin_y, width, height, hipMemcpyDeviceToDevice);
}
#endif
inline hipError_t hipStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus* status, unsigned long long* id,
                                          hipGraph_t* graph, const hipGraphNode_t** nodes = 0, size_t* count = 0) {
  return hipStreamGetCaptureInfo_v2(stream, status, id, graph, nodes, count);
}

#if HIP_VERSION_MAJOR >= 7
HIPIFY_KERNEL_CALL hipLaunchKernelExC(const hipLaunchConfig_t* launch, HIPIFY_KERNEL, void** arguments) {
  return hipLaunchKernelExC(launch, (const void*)kernel, arguments);
}
#endif
#if HIP_VERSION >= 70100000
#ifndef HIPIFY_HAS_ADVICE
template <int = 0>
inline hipError_t hipMemAdvise(const void* address, size_t size, hipMemoryAdvise advice, hipMemLocation place) {
  return hipMemAdvise_v2(address, size, advice, place);
}
#endif
inline hipError_t hipMemPrefetchAsync(const void* address, size_t size, hipMemLocation place, unsigned flags, hipStream_t stream = 0) {
  return hipMemPrefetchAsync_v2(address, size, place, flags, stream);
}
#endif
#undef HIPIFY_KERNEL
#undef HIPIFY_KERNEL_CALL
#endif
