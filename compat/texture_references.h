// The texture references of CUDA 11 and before, on the parts `arrays` and `textures`. Binding one gives it a texture object.
#if HIPIFY_AMD && defined(__cplusplus)
#include <hip/hip_runtime.h>

extern "C++" {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
namespace hipify {
namespace images {
// The GPU has a copy of the reference, which holds the object.
inline hipError_t bind(size_t* offset, const textureReference* reference, const hipResourceDesc& resource) {
  hipTextureDesc reading = {};
  memcpy(reading.addressMode, reference->addressMode, sizeof reading.addressMode);
  reading.filterMode = reference->filterMode, reading.readMode = reference->readMode;
  reading.normalizedCoords = reference->normalized, reading.sRGB = reference->sRGB;
  if (offset) *offset = 0;
  textureReference* const bound = const_cast<textureReference*>(reference);
  hipError_t status = hipDestroyTextureObject(bound->textureObject);
  if (status == hipSuccess) status = hipify_new_sampler(&bound->textureObject, &resource, &reading);
  return status == hipSuccess ? hipMemcpyToSymbol(static_cast<const void*>(reference), reference, sizeof *reference, 0, hipMemcpyHostToDevice) : status;
}
}  // namespace images
}  // namespace hipify

inline hipError_t hipify_hipUnbindTexture(const textureReference* reference) {
  if (!reference || !hipify_has_software_textures()) return hipUnbindTexture(reference);
  const hipError_t status = hipDestroyTextureObject(reference->textureObject);
  const_cast<textureReference*>(reference)->textureObject = nullptr;
  return status;
}
inline hipError_t hipify_hipBindTexture(size_t* offset, const textureReference* reference, const void* data, const hipChannelFormatDesc* format,
                                        size_t size = ~0u) {
  if (!reference || !format || !hipify_has_software_textures()) return hipBindTexture(offset, reference, data, format, size);
  hipResourceDesc resource = {hipResourceTypeLinear, {}};
  resource.res.linear = {const_cast<void*>(data), *format, size};
  return hipify::images::bind(offset, reference, resource);
}
inline hipError_t hipify_hipBindTexture2D(size_t* offset, const textureReference* reference, const void* data, const hipChannelFormatDesc* format,
                                          size_t width, size_t height, size_t pitch) {
  if (!reference || !format || !hipify_has_software_textures()) return hipBindTexture2D(offset, reference, data, format, width, height, pitch);
  hipResourceDesc resource = {hipResourceTypePitch2D, {}};
  resource.res.pitch2D = {const_cast<void*>(data), *format, width, height, pitch};
  return hipify::images::bind(offset, reference, resource);
}
inline hipError_t hipify_hipBindTextureToArray(const textureReference* reference, hipArray_const_t array, const hipChannelFormatDesc* format) {
  if (!reference || !hipify_image_of(array)) return hipBindTextureToArray(reference, array, format);
  hipResourceDesc resource = {hipResourceTypeArray, {}};
  resource.res.array.array = const_cast<hipArray_t>(array);
  return hipify::images::bind(nullptr, reference, resource);
}

inline hipError_t hipify_hipUnbindTexture(const textureReference& reference) { return hipify_hipUnbindTexture(&reference); }
inline hipError_t hipify_hipBindTexture(size_t* offset, const textureReference& reference, const void* data, const hipChannelFormatDesc& format,
                                        size_t size = ~0u) {
  return hipify_hipBindTexture(offset, &reference, data, &format, size);
}
inline hipError_t hipify_hipBindTexture(size_t* offset, const textureReference& reference, const void* data, size_t size = ~0u) {
  return hipify_hipBindTexture(offset, &reference, data, &reference.channelDesc, size);
}
inline hipError_t hipify_hipBindTexture2D(size_t* offset, const textureReference& reference, const void* data, const hipChannelFormatDesc& format,
                                          size_t width, size_t height, size_t pitch) {
  return hipify_hipBindTexture2D(offset, &reference, data, &format, width, height, pitch);
}
inline hipError_t hipify_hipBindTexture2D(size_t* offset, const textureReference& reference, const void* data, size_t width, size_t height, size_t pitch) {
  return hipify_hipBindTexture2D(offset, &reference, data, &reference.channelDesc, width, height, pitch);
}
inline hipError_t hipify_hipBindTextureToArray(const textureReference& reference, hipArray_const_t array, const hipChannelFormatDesc& format) {
  return hipify_hipBindTextureToArray(&reference, array, &format);
}
inline hipError_t hipify_hipBindTextureToArray(const textureReference& reference, hipArray_const_t array) {
  hipChannelFormatDesc format;
  const hipError_t status = hipGetChannelDesc(&format, array);
  return status == hipSuccess ? hipify_hipBindTextureToArray(&reference, array, &format) : status;
}
#pragma GCC diagnostic pop
}
#define hipBindTexture hipify_hipBindTexture
#define hipBindTexture2D hipify_hipBindTexture2D
#define hipBindTextureToArray hipify_hipBindTextureToArray
#define hipUnbindTexture hipify_hipUnbindTexture
#endif
