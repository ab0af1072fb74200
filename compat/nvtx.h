// NVTX's calls that rocTX lacks. A range keeps its text, and loses its colour, category and domain.
#if HIPIFY_AMD
#include <roctracer/roctx.h>
#include <stdint.h>

typedef enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;
typedef enum { NVTX_MESSAGE_UNKNOWN, NVTX_MESSAGE_TYPE_ASCII, NVTX_MESSAGE_TYPE_UNICODE, NVTX_MESSAGE_TYPE_REGISTERED } nvtxMessageType_t;
typedef enum {
  NVTX_PAYLOAD_UNKNOWN, NVTX_PAYLOAD_TYPE_UNSIGNED_INT64, NVTX_PAYLOAD_TYPE_INT64, NVTX_PAYLOAD_TYPE_DOUBLE,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32, NVTX_PAYLOAD_TYPE_INT32, NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;
typedef struct hipify_nvtx_domain* nvtxDomainHandle_t;
typedef struct {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType, reserved0;
  union { uint64_t ullValue; int64_t llValue; double dValue; uint32_t uiValue; int32_t iValue; float fValue; } payload;
  int32_t messageType;
  union { const char* ascii; const void* unicode; } message;
} nvtxEventAttributes_t;
#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

static inline const char* hipify_nvtx_text(const nvtxEventAttributes_t* event) {
  return event->messageType == NVTX_MESSAGE_TYPE_ASCII && event->message.ascii ? event->message.ascii : "";
}
static inline void nvtxMarkEx(const nvtxEventAttributes_t* event) { roctxMarkA(hipify_nvtx_text(event)); }
static inline int nvtxRangePushEx(const nvtxEventAttributes_t* event) { return roctxRangePushA(hipify_nvtx_text(event)); }
static inline roctx_range_id_t nvtxRangeStartEx(const nvtxEventAttributes_t* event) { return roctxRangeStartA(hipify_nvtx_text(event)); }

static inline nvtxDomainHandle_t nvtxDomainCreateA(const char* name) { return (void)name, (nvtxDomainHandle_t)0; }
#define nvtxDomainDestroy(domain) ((void)(domain))
#define nvtxDomainMarkEx(domain, event) ((void)(domain), nvtxMarkEx(event))
#define nvtxDomainRangeEnd(domain, range) ((void)(domain), roctxRangeStop(range))
#define nvtxDomainRangePop(domain) ((void)(domain), roctxRangePop())
#define nvtxDomainRangePushEx(domain, event) ((void)(domain), nvtxRangePushEx(event))
#define nvtxDomainRangeStartEx(domain, event) ((void)(domain), nvtxRangeStartEx(event))

// A name is only a label in NVIDIA's profiler.
#define HIPIFY_NVTX_NAME(thing, name) ((void)(thing), (void)(name))
#define nvtxNameCategoryA HIPIFY_NVTX_NAME
#define nvtxNameCuContextA HIPIFY_NVTX_NAME
#define nvtxNameCuDeviceA HIPIFY_NVTX_NAME
#define nvtxNameCuEventA HIPIFY_NVTX_NAME
#define nvtxNameCuStreamA HIPIFY_NVTX_NAME
#define nvtxNameCudaDeviceA HIPIFY_NVTX_NAME
#define nvtxNameCudaEventA HIPIFY_NVTX_NAME
#define nvtxNameCudaStreamA HIPIFY_NVTX_NAME
#define nvtxNameOsThreadA HIPIFY_NVTX_NAME
#endif
