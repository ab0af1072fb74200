// The forms of the runtime's and the driver's calls that differ from HIP's in a const, a type or a default.
#if HIPIFY_AMD && defined(__cplusplus)
#include <hip/hip_runtime_api.h>

extern "C++" {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
// A template loses to HIP's own function, and is looked into only where it is called.
#define HIPIFY_FORM HIPIFY_FALLBACK hipError_t
#define HIPIFY_SYMBOL_FORM template <class Symbol> inline hipError_t
#define HIPIFY_COPY size_t size, size_t offset, hipMemcpyKind kind
#define HIPIFY_NEW_NODE hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* earlier, size_t count
#define HIPIFY_SYMBOL_COPY(name, LEADING, ...)                                                              \
  HIPIFY_SYMBOL_FORM name##ToSymbol(LEADING, const Symbol& symbol, const void* origin, HIPIFY_COPY) {       \
    return name##ToSymbol(__VA_ARGS__, static_cast<const void*>(&symbol), origin, size, offset, kind);      \
  }                                                                                                         \
  HIPIFY_SYMBOL_FORM name##FromSymbol(LEADING, void* target, const Symbol& symbol, HIPIFY_COPY) {           \
    return name##FromSymbol(__VA_ARGS__, target, static_cast<const void*>(&symbol), size, offset, kind);    \
  }
#define HIPIFY_RUNNING_NODE hipGraphExec_t graph, hipGraphNode_t node
HIPIFY_SYMBOL_COPY(hipGraphAddMemcpyNode, HIPIFY_NEW_NODE, node, graph, earlier, count)
HIPIFY_SYMBOL_COPY(hipGraphMemcpyNodeSetParams, hipGraphNode_t node, node)
HIPIFY_SYMBOL_COPY(hipGraphExecMemcpyNodeSetParams, HIPIFY_RUNNING_NODE, graph, node)

HIPIFY_FORM hipGraphExecMemcpyNodeSetParams(HIPIFY_RUNNING_NODE, const hipMemcpy3DParms* copy) {
  return hipGraphExecMemcpyNodeSetParams(graph, node, const_cast<hipMemcpy3DParms*>(copy));
}
HIPIFY_FORM hipGraphBatchMemOpNodeSetParams(hipGraphNode_t node, const hipBatchMemOpNodeParams* batch) {
  return hipGraphBatchMemOpNodeSetParams(node, const_cast<hipBatchMemOpNodeParams*>(batch));
}
HIPIFY_FORM hipMipmappedArrayCreate(hipMipmappedArray_t* array, const HIP_ARRAY3D_DESCRIPTOR* shape, unsigned levels) {
  return hipMipmappedArrayCreate(array, const_cast<HIP_ARRAY3D_DESCRIPTOR*>(shape), levels);
}
template <class Object>
inline hipError_t hipUserObjectCreate(hipUserObject_t* handle, Object* object, unsigned count, unsigned flags) {
  return hipUserObjectCreate(handle, object, [](void* it) { delete static_cast<Object*>(it); }, count, flags);
}

// The driver's enums for textures have the numbers of the runtime's.
HIPIFY_FORM hipTexRefSetAddressMode(textureReference* texture, int axis, HIPaddress_mode mode) {
  return hipTexRefSetAddressMode(texture, axis, static_cast<hipTextureAddressMode>(mode));
}
HIPIFY_FORM hipTexRefGetAddressMode(HIPaddress_mode* mode, const textureReference* texture, int axis) {
  hipTextureAddressMode found = hipAddressModeWrap;
  const hipError_t status = hipTexRefGetAddressMode(&found, texture, axis);
  *mode = static_cast<HIPaddress_mode>(found);
  return status;
}
#define HIPIFY_FILTER_MODE(name)                                                          \
  HIPIFY_FORM hipTexRefSet##name(textureReference* texture, HIPfilter_mode mode) {        \
    return hipTexRefSet##name(texture, static_cast<hipTextureFilterMode>(mode));          \
  }                                                                                       \
  HIPIFY_FORM hipTexRefGet##name(HIPfilter_mode* mode, const textureReference* texture) { \
    hipTextureFilterMode found = hipFilterModePoint;                                      \
    const hipError_t status = hipTexRefGet##name(&found, texture);                        \
    *mode = static_cast<HIPfilter_mode>(found);                                           \
    return status;                                                                        \
  }
HIPIFY_FILTER_MODE(FilterMode)
HIPIFY_FILTER_MODE(MipmapFilterMode)

#if HIP_VERSION >= 70100000
HIPIFY_FORM hipMemcpy3DPeer(const hipMemcpy3DPeerParms* copy) { return hipMemcpy3DPeer(const_cast<hipMemcpy3DPeerParms*>(copy)); }
HIPIFY_FORM hipMemcpy3DPeerAsync(const hipMemcpy3DPeerParms* copy, hipStream_t stream = nullptr) {
  return hipMemcpy3DPeerAsync(const_cast<hipMemcpy3DPeerParms*>(copy), stream);
}
template <class Target, class Origin>
inline hipError_t hipMemcpyBatchAsync(Target** targets, Origin** origins, size_t* sizes, size_t count, hipMemcpyAttributes* attributes,
                                      size_t* starts, size_t attribute_count, size_t* failed, hipStream_t stream) {
  return hipMemcpyBatchAsync((void**)targets, (void**)origins, sizes, count, attributes, starts, attribute_count, failed, stream);
}
#endif
#undef HIPIFY_FILTER_MODE
#undef HIPIFY_RUNNING_NODE
#undef HIPIFY_SYMBOL_COPY
#undef HIPIFY_NEW_NODE
#undef HIPIFY_COPY
#undef HIPIFY_SYMBOL_FORM
#undef HIPIFY_FORM
#pragma GCC diagnostic pop
}
#endif
