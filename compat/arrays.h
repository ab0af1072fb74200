// Arrays, texture objects and surface objects in plain memory, for the GPUs that have no texture unit, and for gfx90a, whose unit differs
// from CUDA's. The part `textures` reads them. -DHIPIFY_SOFTWARE_TEXTURES=1 gives them to every GPU, and =0 to none.
#if HIPIFY_AMD
#include <hip/hip_runtime_api.h>
#include <stdlib.h>
#include <string.h>

// The runtime's own arrays and objects start with an address, which this is not.
#define HIPIFY_IMAGE_MARK 0xfe5a7e87a11a75edull

// Its rows lie one after the other, and then its slices, layers or faces.
typedef struct hipify_image {
  unsigned long long mark;
  char* data;
  size_t pitch;
  int size[3], channels;
  hipChannelFormatDesc format;
  hipExtent extent;
  unsigned flags;
} hipify_image;

// What a texture object or a surface object points to, in the GPU's memory.
typedef struct hipify_sampler {
  hipify_image image;
  hipTextureDesc reading;
  hipResourceDesc resource;
} hipify_sampler;

#ifdef __cplusplus
#define HIPIFY_OR(value) = value
extern "C++" {
#else
#define HIPIFY_OR(value)
#endif
#define HIPIFY_CALL static inline hipError_t
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

static inline int hipify_has_software_textures(void) {
#ifdef HIPIFY_SOFTWARE_TEXTURES
  return HIPIFY_SOFTWARE_TEXTURES;
#else
  int device;
  hipDeviceProp_t gpu;
  if (hipGetDevice(&device) != hipSuccess || hipGetDeviceProperties(&gpu, device) != hipSuccess) return 0;
  return !strncmp(gpu.gcnArchName, "gfx90a", 6) || !strncmp(gpu.gcnArchName, "gfx94", 5) || !strncmp(gpu.gcnArchName, "gfx95", 5);
#endif
}

static inline const hipify_image* hipify_image_of(hipArray_const_t array) {
  const hipify_image* image = (const hipify_image*)array;
  return image && image->mark == HIPIFY_IMAGE_MARK ? image : NULL;
}
static inline size_t hipify_texel_bytes(hipChannelFormatDesc format) { return (size_t)(format.x + format.y + format.z + format.w) / 8; }

// Whether it is an image that CUDA takes: of one, two or four equal channels.
static inline int hipify_describe(hipify_image* image, void* data, hipChannelFormatDesc format, hipExtent extent, size_t pitch) {
  const int bits = format.x, channels = 1 + (format.y > 0) + (format.z > 0) + (format.w > 0);
  memset(image, 0, sizeof *image);
  image->mark = HIPIFY_IMAGE_MARK, image->data = (char*)data, image->format = format, image->extent = extent, image->channels = channels;
  image->pitch = pitch ? pitch : extent.width * hipify_texel_bytes(format);
  image->size[0] = (int)extent.width, image->size[1] = extent.height ? (int)extent.height : 1, image->size[2] = extent.depth ? (int)extent.depth : 1;
  return (bits == 8 || bits == 16 || bits == 32) && channels != 3 && hipify_texel_bytes(format) * 8 == (size_t)(bits * channels) &&
         extent.width > 0 && (extent.width | extent.height | extent.depth) >> 31 == 0;
}

static inline hipChannelFormatDesc hipify_format_of(hipArray_Format code, unsigned channels) {
  const int bits = code == HIP_AD_FORMAT_HALF ? 16 : code == HIP_AD_FORMAT_FLOAT ? 32 : 8 << (code & 8 ? code - 8 : code - 1);
  const hipChannelFormatKind kind = code >= HIP_AD_FORMAT_HALF ? hipChannelFormatKindFloat : code & 8 ? hipChannelFormatKindSigned : hipChannelFormatKindUnsigned;
  const hipChannelFormatDesc format = {bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0, channels > 3 ? bits : 0, kind};
  return format;
}

// ---- Arrays
HIPIFY_CALL hipify_new_array(hipArray_t* array, const hipChannelFormatDesc* format, size_t width, size_t height, size_t depth, unsigned flags) {
  const hipExtent extent = {width, height, depth};
  hipify_image image;
  hipError_t status;
  void* data;
  if (!array || !format || !hipify_describe(&image, NULL, *format, extent, 0)) return hipErrorInvalidValue;
  if ((status = hipMalloc(&data, image.pitch * image.size[1] * image.size[2])) != hipSuccess) return status;
  image.data = (char*)data, image.flags = flags;
  if (!(*array = (hipArray_t)malloc(sizeof image))) return (void)hipFree(data), hipErrorOutOfMemory;
  memcpy((void*)*array, &image, sizeof image);
  return hipSuccess;
}
HIPIFY_CALL hipify_hipMallocArray(hipArray_t* array, const hipChannelFormatDesc* format, size_t width, size_t height HIPIFY_OR(0), unsigned flags HIPIFY_OR(0)) {
  return hipify_has_software_textures() ? hipify_new_array(array, format, width, height, 0, flags) : hipMallocArray(array, format, width, height, flags);
}
HIPIFY_CALL hipify_hipMalloc3DArray(hipArray_t* array, const hipChannelFormatDesc* format, hipExtent extent, unsigned flags HIPIFY_OR(0)) {
  if (!hipify_has_software_textures()) return hipMalloc3DArray(array, format, extent, flags);
  return hipify_new_array(array, format, extent.width, extent.height, extent.depth, flags);
}
HIPIFY_CALL hipify_hipArray3DCreate(hipArray_t* array, const HIP_ARRAY3D_DESCRIPTOR* shape) {
  if (!shape || !hipify_has_software_textures()) return hipArray3DCreate(array, shape);
  const hipChannelFormatDesc format = hipify_format_of(shape->Format, shape->NumChannels);
  return hipify_new_array(array, &format, shape->Width, shape->Height, shape->Depth, shape->Flags);
}
HIPIFY_CALL hipify_hipArrayCreate(hipArray_t* array, const HIP_ARRAY_DESCRIPTOR* shape) {
  if (!shape || !hipify_has_software_textures()) return hipArrayCreate(array, shape);
  const hipChannelFormatDesc format = hipify_format_of(shape->Format, shape->NumChannels);
  return hipify_new_array(array, &format, shape->Width, shape->Height, 0, 0);
}
HIPIFY_CALL hipify_hipFreeArray(hipArray_t array) {
  const hipify_image* image = hipify_image_of(array);
  if (!image) return array ? hipFreeArray(array) : hipSuccess;
  const hipError_t status = hipFree(image->data);
  free(array);
  return status;
}
HIPIFY_CALL hipify_hipArrayDestroy(hipArray_t array) { return hipify_image_of(array) ? hipify_hipFreeArray(array) : hipArrayDestroy(array); }
HIPIFY_CALL hipify_hipArrayGetInfo(hipChannelFormatDesc* format, hipExtent* extent, unsigned* flags, hipArray_t array) {
  const hipify_image* image = hipify_image_of(array);
  if (!image) return hipArrayGetInfo(format, extent, flags, array);
  if (format) *format = image->format;
  if (extent) *extent = image->extent;
  if (flags) *flags = image->flags;
  return hipSuccess;
}
HIPIFY_CALL hipify_hipGetChannelDesc(hipChannelFormatDesc* format, hipArray_const_t array) {
  return hipify_image_of(array) ? hipify_hipArrayGetInfo(format, NULL, NULL, (hipArray_t)array) : hipGetChannelDesc(format, array);
}

static inline hipArray_Format hipify_code_of(hipChannelFormatDesc format) {
  if (format.f == hipChannelFormatKindFloat) return format.x == 16 ? HIP_AD_FORMAT_HALF : HIP_AD_FORMAT_FLOAT;
  return (hipArray_Format)((format.f == hipChannelFormatKindSigned ? HIP_AD_FORMAT_SIGNED_INT8 : HIP_AD_FORMAT_UNSIGNED_INT8) + format.x / 16);
}
HIPIFY_CALL hipify_hipArrayGetDescriptor(HIP_ARRAY_DESCRIPTOR* shape, hipArray_t array) {
  const hipify_image* image = hipify_image_of(array);
  if (!shape || !image) return hipArrayGetDescriptor(shape, array);
  shape->Width = image->extent.width, shape->Height = image->extent.height;
  shape->Format = hipify_code_of(image->format), shape->NumChannels = (unsigned)image->channels;
  return hipSuccess;
}
HIPIFY_CALL hipify_hipArray3DGetDescriptor(HIP_ARRAY3D_DESCRIPTOR* shape, hipArray_t array) {
  const hipify_image* image = hipify_image_of(array);
  if (!shape || !image) return hipArray3DGetDescriptor(shape, array);
  shape->Width = image->extent.width, shape->Height = image->extent.height, shape->Depth = image->extent.depth;
  shape->Format = hipify_code_of(image->format), shape->NumChannels = (unsigned)image->channels, shape->Flags = image->flags;
  return hipSuccess;
}

// ---- Copies. Each becomes the same copy of the array's memory.
// Where some rows start. If they don't fit, it is NULL, which every copy refuses.
static inline char* hipify_rows_at(const hipify_image* image, size_t x, size_t y, size_t width, size_t height) {
  return x + width <= image->pitch && y + height <= (size_t)image->size[1] ? image->data + y * image->pitch + x : NULL;
}
static inline char* hipify_bytes_at(const hipify_image* image, size_t x, size_t y, size_t count) {
  return y * image->pitch + x + count <= image->pitch * image->size[1] ? image->data + y * image->pitch + x : NULL;
}

#define HIPIFY_LIST(...) __VA_ARGS__
#define HIPIFY_ROWS(Async, last_parameter, last)                                                                                             \
  HIPIFY_CALL hipify_hipMemcpy2DToArray##Async(hipArray_t array, size_t x, size_t y, const void* origin, size_t pitch, size_t width,         \
                                               size_t height, hipMemcpyKind kind HIPIFY_LIST last_parameter) {                               \
    const hipify_image* image = hipify_image_of(array);                                                                                      \
    if (!image) return hipMemcpy2DToArray##Async(array, x, y, origin, pitch, width, height, kind HIPIFY_LIST last);                          \
    return hipMemcpy2D##Async(hipify_rows_at(image, x, y, width, height), image->pitch, origin, pitch, width, height, kind HIPIFY_LIST last); \
  }                                                                                                                                          \
  HIPIFY_CALL hipify_hipMemcpy2DFromArray##Async(void* target, size_t pitch, hipArray_const_t array, size_t x, size_t y, size_t width,       \
                                                 size_t height, hipMemcpyKind kind HIPIFY_LIST last_parameter) {                             \
    const hipify_image* image = hipify_image_of(array);                                                                                      \
    if (!image) return hipMemcpy2DFromArray##Async(target, pitch, array, x, y, width, height, kind HIPIFY_LIST last);                        \
    return hipMemcpy2D##Async(target, pitch, hipify_rows_at(image, x, y, width, height), image->pitch, width, height, kind HIPIFY_LIST last); \
  }
HIPIFY_ROWS(, (), ())
HIPIFY_ROWS(Async, (, hipStream_t stream HIPIFY_OR(0)), (, stream))
#undef HIPIFY_ROWS
#undef HIPIFY_LIST

HIPIFY_CALL hipify_hipMemcpy2DArrayToArray(hipArray_t target, size_t to_x, size_t to_y, hipArray_const_t origin, size_t x, size_t y, size_t width,
                                           size_t height, hipMemcpyKind kind HIPIFY_OR(hipMemcpyDeviceToDevice)) {
  const hipify_image* image = hipify_image_of(origin);
  if (image) return hipify_hipMemcpy2DToArray(target, to_x, to_y, hipify_rows_at(image, x, y, width, height), image->pitch, width, height, kind);
  if (!(image = hipify_image_of(target))) return hipMemcpy2DArrayToArray(target, to_x, to_y, origin, x, y, width, height, kind);
  return hipMemcpy2DFromArray(hipify_rows_at(image, to_x, to_y, width, height), image->pitch, origin, x, y, width, height, kind);
}
HIPIFY_CALL hipify_hipMemcpyToArray(hipArray_t array, size_t x, size_t y, const void* origin, size_t count, hipMemcpyKind kind) {
  const hipify_image* image = hipify_image_of(array);
  return image ? hipMemcpy(hipify_bytes_at(image, x, y, count), origin, count, kind) : hipMemcpyToArray(array, x, y, origin, count, kind);
}
HIPIFY_CALL hipify_hipMemcpyFromArray(void* target, hipArray_const_t array, size_t x, size_t y, size_t count, hipMemcpyKind kind) {
  const hipify_image* image = hipify_image_of(array);
  return image ? hipMemcpy(target, hipify_bytes_at(image, x, y, count), count, kind) : hipMemcpyFromArray(target, array, x, y, count, kind);
}
// The driver's copies from one place in an array, and to one.
#define HIPIFY_LINE(name, target, origin, kind, ...)                                           \
  HIPIFY_CALL hipify_##name(__VA_ARGS__, size_t count) {                                              \
    const hipify_image* image = hipify_image_of(array);                                               \
    return image ? hipMemcpy(target, origin, count, kind) : name(HIPIFY_PLACES, count);               \
  }
#define HIPIFY_LINE_ASYNC(name, target, origin, kind, ...)                                     \
  HIPIFY_CALL hipify_##name(__VA_ARGS__, size_t count, hipStream_t stream) {                          \
    const hipify_image* image = hipify_image_of(array);                                               \
    return image ? hipMemcpyAsync(target, origin, count, kind, stream) : name(HIPIFY_PLACES, count, stream); \
  }
#define HIPIFY_AT hipify_bytes_at(image, at, 0, count)
#define HIPIFY_PLACES array, at, origin
HIPIFY_LINE(hipMemcpyHtoA, HIPIFY_AT, origin, hipMemcpyHostToDevice, hipArray_t array, size_t at, const void* origin)
HIPIFY_LINE(hipMemcpyDtoA, HIPIFY_AT, origin, hipMemcpyDeviceToDevice, hipArray_t array, size_t at, hipDeviceptr_t origin)
HIPIFY_LINE_ASYNC(hipMemcpyHtoAAsync, HIPIFY_AT, origin, hipMemcpyHostToDevice, hipArray_t array, size_t at, const void* origin)
#undef HIPIFY_PLACES
#define HIPIFY_PLACES target, array, at
HIPIFY_LINE(hipMemcpyAtoH, target, HIPIFY_AT, hipMemcpyDeviceToHost, void* target, hipArray_t array, size_t at)
HIPIFY_LINE(hipMemcpyAtoD, target, HIPIFY_AT, hipMemcpyDeviceToDevice, hipDeviceptr_t target, hipArray_t array, size_t at)
HIPIFY_LINE_ASYNC(hipMemcpyAtoHAsync, target, HIPIFY_AT, hipMemcpyDeviceToHost, void* target, hipArray_t array, size_t at)
#undef HIPIFY_PLACES
#undef HIPIFY_LINE_ASYNC
#undef HIPIFY_LINE
HIPIFY_CALL hipify_hipMemcpyAtoA(hipArray_t target, size_t to, hipArray_t origin, size_t at, size_t count) {
  const hipify_image* image = hipify_image_of(origin);
  if (image) return hipify_hipMemcpyDtoA(target, to, HIPIFY_AT, count);
  image = hipify_image_of(target);
  return image ? hipMemcpyAtoD(hipify_bytes_at(image, to, 0, count), origin, at, count) : hipMemcpyAtoA(target, to, origin, at, count);
}
#undef HIPIFY_AT

// With an array on either side, the width and that side's place count texels.
static inline const hipMemcpy3DParms* hipify_box_in_memory(const hipMemcpy3DParms* given, hipMemcpy3DParms* copy) {
  const hipify_image *from = given ? hipify_image_of(given->srcArray) : NULL, *to = given ? hipify_image_of(given->dstArray) : NULL;
  if (!from && !to) return given;
  const size_t bytes = hipify_texel_bytes((from ? from : to)->format);
  *copy = *given;
#define HIPIFY_SIDE(image, side)                                                                                      \
  if (image) {                                                                                                        \
    const hipPitchedPtr memory = {image->data, image->pitch, image->pitch, (size_t)image->size[1]};                   \
    copy->side##Array = NULL, copy->side##Ptr = memory, copy->side##Pos.x *= bytes;                                   \
  }
  HIPIFY_SIDE(from, src)
  HIPIFY_SIDE(to, dst)
#undef HIPIFY_SIDE
  if (!copy->srcArray && !copy->dstArray) copy->extent.width *= bytes;
  return copy;
}
HIPIFY_CALL hipify_hipMemcpy3D(const hipMemcpy3DParms* given) {
  hipMemcpy3DParms copy;
  return hipMemcpy3D(hipify_box_in_memory(given, &copy));
}
HIPIFY_CALL hipify_hipMemcpy3DAsync(const hipMemcpy3DParms* given, hipStream_t stream HIPIFY_OR(0)) {
  hipMemcpy3DParms copy;
  return hipMemcpy3DAsync(hipify_box_in_memory(given, &copy), stream);
}

#if HIP_VERSION_MAJOR >= 7
// Between GPUs, the addresses say where each side lies.
static inline int hipify_peers_box(const hipMemcpy3DPeerParms* given, hipMemcpy3DParms* box) {
  if (!given || (!hipify_image_of(given->srcArray) && !hipify_image_of(given->dstArray))) return 0;
  box->srcArray = given->srcArray, box->srcPos = given->srcPos, box->srcPtr = given->srcPtr;
  box->dstArray = given->dstArray, box->dstPos = given->dstPos, box->dstPtr = given->dstPtr;
  box->extent = given->extent, box->kind = hipMemcpyDeviceToDevice;
  return 1;
}
HIPIFY_CALL hipify_hipMemcpy3DPeer(hipMemcpy3DPeerParms* given) {
  hipMemcpy3DParms box;
  return hipify_peers_box(given, &box) ? hipify_hipMemcpy3D(&box) : hipMemcpy3DPeer(given);
}
HIPIFY_CALL hipify_hipMemcpy3DPeerAsync(hipMemcpy3DPeerParms* given, hipStream_t stream HIPIFY_OR(0)) {
  hipMemcpy3DParms box;
  return hipify_peers_box(given, &box) ? hipify_hipMemcpy3DAsync(&box, stream) : hipMemcpy3DPeerAsync(given, stream);
}
#define hipMemcpy3DPeer hipify_hipMemcpy3DPeer
#define hipMemcpy3DPeerAsync hipify_hipMemcpy3DPeerAsync
#endif

#define HIPIFY_SIDE(side, more)                                                                                       \
  if (copy.side##MemoryType == hipMemoryTypeArray && (image = hipify_image_of(copy.side##Array))) {                   \
    copy.side##MemoryType = hipMemoryTypeDevice, copy.side##Device = image->data, copy.side##Pitch = image->pitch;    \
    copy.side##Array = NULL, more;                                                                                    \
  }
#define HIPIFY_DRIVER_COPY(name, Copy, from_rows, to_rows, parameters, ...) \
  HIPIFY_CALL hipify_##name parameters {                                    \
    const hipify_image* image;                                              \
    if (!given) return hipErrorInvalidValue;                                \
    Copy copy = *given;                                                     \
    HIPIFY_SIDE(src, from_rows)                                             \
    HIPIFY_SIDE(dst, to_rows)                                               \
    return name(__VA_ARGS__);                                               \
  }
HIPIFY_DRIVER_COPY(hipMemcpyParam2D, hip_Memcpy2D, (void)0, (void)0, (const hip_Memcpy2D* given), &copy)
HIPIFY_DRIVER_COPY(hipDrvMemcpy2DUnaligned, hip_Memcpy2D, (void)0, (void)0, (const hip_Memcpy2D* given), &copy)
HIPIFY_DRIVER_COPY(hipMemcpyParam2DAsync, hip_Memcpy2D, (void)0, (void)0, (const hip_Memcpy2D* given, hipStream_t stream HIPIFY_OR(0)), &copy, stream)
HIPIFY_DRIVER_COPY(hipDrvMemcpy3D, HIP_MEMCPY3D, copy.srcHeight = image->size[1], copy.dstHeight = image->size[1], (const HIP_MEMCPY3D* given), &copy)
HIPIFY_DRIVER_COPY(hipDrvMemcpy3DAsync, HIP_MEMCPY3D, copy.srcHeight = image->size[1], copy.dstHeight = image->size[1],
                   (const HIP_MEMCPY3D* given, hipStream_t stream), &copy, stream)
#undef HIPIFY_DRIVER_COPY
#undef HIPIFY_SIDE

// ---- Objects. One on the runtime's own array, as with mipmaps and graphics, is the runtime's too.
static inline int hipify_serves(hipResourceType type, hipArray_const_t array) {
  return type == hipResourceTypeArray ? hipify_image_of(array) != NULL : type != hipResourceTypeMipmappedArray && hipify_has_software_textures();
}

HIPIFY_CALL hipify_new_sampler(void* object, const hipResourceDesc* resource, const hipTextureDesc* reading) {
  hipify_sampler sampler;
  hipError_t status;
  void* place;
  memset(&sampler, 0, sizeof sampler);
  if (resource->resType == hipResourceTypeArray) {
    sampler.image = *hipify_image_of(resource->res.array.array);
  } else if (resource->resType == hipResourceTypeLinear) {
    const size_t bytes = hipify_texel_bytes(resource->res.linear.desc), count = bytes ? resource->res.linear.sizeInBytes / bytes : 0;
    const hipExtent extent = {count >> 31 ? 0x7fffffff : count, 0, 0};
    if (!hipify_describe(&sampler.image, resource->res.linear.devPtr, resource->res.linear.desc, extent, 0)) return hipErrorInvalidValue;
  } else {
    const hipExtent extent = {resource->res.pitch2D.width, resource->res.pitch2D.height, 0};
    if (!hipify_describe(&sampler.image, resource->res.pitch2D.devPtr, resource->res.pitch2D.desc, extent, resource->res.pitch2D.pitchInBytes)) {
      return hipErrorInvalidValue;
    }
  }
  sampler.resource = *resource;
  if (reading) sampler.reading = *reading;
  if ((status = hipMalloc(&place, sizeof sampler)) != hipSuccess) return status;
  memcpy(object, &place, sizeof place);
  return hipMemcpy(place, &sampler, sizeof sampler, hipMemcpyHostToDevice);
}
static inline int hipify_read_sampler(hipify_sampler* sampler, const void* object) {
  return object && hipify_has_software_textures() && hipMemcpy(&sampler->image.mark, object, 8, hipMemcpyDefault) == hipSuccess &&
         sampler->image.mark == HIPIFY_IMAGE_MARK && hipMemcpy(sampler, object, sizeof *sampler, hipMemcpyDefault) == hipSuccess;
}

HIPIFY_CALL hipify_hipCreateTextureObject(hipTextureObject_t* object, const hipResourceDesc* resource, const hipTextureDesc* reading,
                                          const struct hipResourceViewDesc* view) {
  if (!object || !resource || !reading || !hipify_serves(resource->resType, resource->res.array.array)) {
    return hipCreateTextureObject(object, resource, reading, view);
  }
  return view ? hipErrorNotSupported : hipify_new_sampler(object, resource, reading);
}
HIPIFY_CALL hipify_hipCreateSurfaceObject(hipSurfaceObject_t* object, const hipResourceDesc* resource) {
  const int is_ours = object && resource && resource->resType == hipResourceTypeArray && hipify_image_of(resource->res.array.array);
  return is_ours ? hipify_new_sampler(object, resource, NULL) : hipCreateSurfaceObject(object, resource);
}
HIPIFY_CALL hipify_hipTexObjectCreate(hipTextureObject_t* object, const HIP_RESOURCE_DESC* given, const HIP_TEXTURE_DESC* how, const HIP_RESOURCE_VIEW_DESC* view) {
  hipResourceDesc resource;
  hipTextureDesc reading;
  if (!object || !given || !how || !hipify_serves((hipResourceType)given->resType, given->res.array.hArray)) return hipTexObjectCreate(object, given, how, view);
  memset(&resource, 0, sizeof resource), memset(&reading, 0, sizeof reading);
  resource.resType = (hipResourceType)given->resType;
  if (resource.resType == hipResourceTypeArray) {
    resource.res.array.array = given->res.array.hArray;
  } else if (resource.resType == hipResourceTypeLinear) {
    resource.res.linear.devPtr = given->res.linear.devPtr, resource.res.linear.sizeInBytes = given->res.linear.sizeInBytes;
    resource.res.linear.desc = hipify_format_of(given->res.linear.format, given->res.linear.numChannels);
  } else {
    resource.res.pitch2D.devPtr = given->res.pitch2D.devPtr, resource.res.pitch2D.pitchInBytes = given->res.pitch2D.pitchInBytes;
    resource.res.pitch2D.width = given->res.pitch2D.width, resource.res.pitch2D.height = given->res.pitch2D.height;
    resource.res.pitch2D.desc = hipify_format_of(given->res.pitch2D.format, given->res.pitch2D.numChannels);
  }
  memcpy(reading.addressMode, how->addressMode, sizeof reading.addressMode), memcpy(reading.borderColor, how->borderColor, sizeof reading.borderColor);
  reading.filterMode = (enum hipTextureFilterMode)how->filterMode;
  reading.readMode = how->flags & HIP_TRSF_READ_AS_INTEGER ? hipReadModeElementType : hipReadModeNormalizedFloat;
  reading.normalizedCoords = (how->flags & HIP_TRSF_NORMALIZED_COORDINATES) != 0, reading.sRGB = (how->flags & HIP_TRSF_SRGB) != 0;
  return view ? hipErrorNotSupported : hipify_new_sampler(object, &resource, &reading);
}

#define HIPIFY_DESTROY(name, Object)                                                                 \
  HIPIFY_CALL hipify_##name(Object object) {                                                         \
    hipify_sampler sampler;                                                                          \
    return !object ? hipSuccess : hipify_read_sampler(&sampler, object) ? hipFree(object) : name(object); \
  }
HIPIFY_DESTROY(hipDestroyTextureObject, hipTextureObject_t)
HIPIFY_DESTROY(hipTexObjectDestroy, hipTextureObject_t)
HIPIFY_DESTROY(hipDestroySurfaceObject, hipSurfaceObject_t)
#undef HIPIFY_DESTROY
#define HIPIFY_GET(name, Description, member)                                                        \
  HIPIFY_CALL hipify_##name(Description* description, hipTextureObject_t object) {                   \
    hipify_sampler sampler;                                                                          \
    if (!description || !hipify_read_sampler(&sampler, object)) return name(description, object);    \
    return *description = sampler.member, hipSuccess;                                                \
  }
HIPIFY_GET(hipGetTextureObjectResourceDesc, hipResourceDesc, resource)
HIPIFY_GET(hipGetTextureObjectTextureDesc, hipTextureDesc, reading)
#undef HIPIFY_GET
#define HIPIFY_UNKNOWN(name, Description)                                                            \
  HIPIFY_CALL hipify_##name(Description* description, hipTextureObject_t object) {                   \
    hipify_sampler sampler;                                                                          \
    return hipify_read_sampler(&sampler, object) ? hipErrorNotSupported : name(description, object); \
  }
HIPIFY_UNKNOWN(hipGetTextureObjectResourceViewDesc, struct hipResourceViewDesc)
HIPIFY_UNKNOWN(hipTexObjectGetResourceDesc, HIP_RESOURCE_DESC)
HIPIFY_UNKNOWN(hipTexObjectGetResourceViewDesc, HIP_RESOURCE_VIEW_DESC)
HIPIFY_UNKNOWN(hipTexObjectGetTextureDesc, HIP_TEXTURE_DESC)
#undef HIPIFY_UNKNOWN

#pragma GCC diagnostic pop
#undef HIPIFY_CALL
#undef HIPIFY_OR
#ifdef __cplusplus
}
#endif

// With a stream for each thread, some of these are macros already.
#undef hipMemcpy2DFromArray
#undef hipMemcpy2DFromArrayAsync
#undef hipMemcpy2DToArray
#undef hipMemcpy2DToArrayAsync
#undef hipMemcpy3D
#undef hipMemcpy3DAsync
#undef hipMemcpyFromArray
#undef hipMemcpyToArray
#define hipArray3DCreate hipify_hipArray3DCreate
#define hipArray3DGetDescriptor hipify_hipArray3DGetDescriptor
#define hipArrayCreate hipify_hipArrayCreate
#define hipArrayDestroy hipify_hipArrayDestroy
#define hipArrayGetDescriptor hipify_hipArrayGetDescriptor
#define hipArrayGetInfo hipify_hipArrayGetInfo
#define hipCreateSurfaceObject hipify_hipCreateSurfaceObject
#define hipCreateTextureObject hipify_hipCreateTextureObject
#define hipDestroySurfaceObject hipify_hipDestroySurfaceObject
#define hipDestroyTextureObject hipify_hipDestroyTextureObject
#define hipDrvMemcpy2DUnaligned hipify_hipDrvMemcpy2DUnaligned
#define hipDrvMemcpy3D hipify_hipDrvMemcpy3D
#define hipDrvMemcpy3DAsync hipify_hipDrvMemcpy3DAsync
#define hipFreeArray hipify_hipFreeArray
#define hipGetChannelDesc hipify_hipGetChannelDesc
#define hipGetTextureObjectResourceDesc hipify_hipGetTextureObjectResourceDesc
#define hipGetTextureObjectResourceViewDesc hipify_hipGetTextureObjectResourceViewDesc
#define hipGetTextureObjectTextureDesc hipify_hipGetTextureObjectTextureDesc
#define hipMalloc3DArray hipify_hipMalloc3DArray
#define hipMallocArray hipify_hipMallocArray
#define hipMemcpy2DArrayToArray hipify_hipMemcpy2DArrayToArray
#define hipMemcpy2DFromArray hipify_hipMemcpy2DFromArray
#define hipMemcpy2DFromArrayAsync hipify_hipMemcpy2DFromArrayAsync
#define hipMemcpy2DToArray hipify_hipMemcpy2DToArray
#define hipMemcpy2DToArrayAsync hipify_hipMemcpy2DToArrayAsync
#define hipMemcpy3D hipify_hipMemcpy3D
#define hipMemcpy3DAsync hipify_hipMemcpy3DAsync
#define hipMemcpyAtoA hipify_hipMemcpyAtoA
#define hipMemcpyAtoD hipify_hipMemcpyAtoD
#define hipMemcpyAtoH hipify_hipMemcpyAtoH
#define hipMemcpyAtoHAsync hipify_hipMemcpyAtoHAsync
#define hipMemcpyDtoA hipify_hipMemcpyDtoA
#define hipMemcpyFromArray hipify_hipMemcpyFromArray
#define hipMemcpyHtoA hipify_hipMemcpyHtoA
#define hipMemcpyHtoAAsync hipify_hipMemcpyHtoAAsync
#define hipMemcpyParam2D hipify_hipMemcpyParam2D
#define hipMemcpyParam2DAsync hipify_hipMemcpyParam2DAsync
#define hipMemcpyToArray hipify_hipMemcpyToArray
#define hipTexObjectCreate hipify_hipTexObjectCreate
#define hipTexObjectDestroy hipify_hipTexObjectDestroy
#define hipTexObjectGetResourceDesc hipify_hipTexObjectGetResourceDesc
#define hipTexObjectGetResourceViewDesc hipify_hipTexObjectGetResourceViewDesc
#define hipTexObjectGetTextureDesc hipify_hipTexObjectGetTextureDesc
#endif
