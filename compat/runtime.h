// Constants of the runtime that HIP takes only as numbers: a share of shared memory, in percent.
enum { HIPIFY_CARVEOUT_DEFAULT = -1, HIPIFY_CARVEOUT_MAX_L1 = 0, HIPIFY_CARVEOUT_MAX_SHARED = 100 };

#if HIPIFY_AMD
#include <hip/hip_runtime_api.h>

// For sources that nvcc reads too. Some of CUDA's tags are plain type names in HIP, and a CUdeviceptr is a pointer.
#define HIPIFY_STRUCT
#define HIPIFY_ENUM
#define HIPIFY_ADDRESS(...) ((char*)(__VA_ARGS__))
#define HIPIFY_ADDRESS_IN(...) (*(char**)&(__VA_ARGS__))

// CUDA 13's cuCtxCreate takes options that HIP lacks. The struct has none of them, so setting one is an error.
typedef struct hipify_context_options { char none; } hipify_context_options;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
static inline hipError_t hipify_context_create(hipCtx_t* context, const hipify_context_options* options, unsigned flags,
                                               hipDevice_t device) {
  (void)options;
  return hipCtxCreate(context, flags, device);
}
#pragma GCC diagnostic pop

// CUDA's do nothing unless a profiler is attached. HIP's always fail, and leave that error for the next check.
static inline hipError_t hipify_profiler_start(void) { return hipSuccess; }
static inline hipError_t hipify_profiler_stop(void) { return hipSuccess; }

static inline size_t cublasGetCudartVersion(void) {
  int version = 0;
  return hipRuntimeGetVersion(&version) == hipSuccess ? (size_t)version : 0;
}
#define CubDebugExit(status) \
  if (HipcubDebug(status)) { exit(1); }
#else
#define hipify_profiler_start hipProfilerStart
#define hipify_profiler_stop hipProfilerStop
#define hipify_context_options CUctxCreateParams
#define hipify_context_create cuCtxCreate
#endif

#if HIPIFY_AMD_KERNELS
// CUDA has these in device code too. Only the host knows every error's text.
HIPIFY_FALLBACK __device__ const char* hipGetErrorName(hipError_t status) {
  return status == hipSuccess ? "hipSuccess" : "hipError";
}
HIPIFY_FALLBACK __device__ const char* hipGetErrorString(hipError_t status) {
  return status == hipSuccess ? "no error" : "an error that only the host can describe";
}
// Only a launch or a call of the runtime could leave an error, and HIP's device code has neither.
HIPIFY_FALLBACK __device__ hipError_t hipGetLastError() { return hipSuccess; }
HIPIFY_FALLBACK __device__ hipError_t hipPeekAtLastError() { return hipSuccess; }
#endif
