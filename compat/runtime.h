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

// HIP's takes no function that gives a block's shared memory. With one, the largest size that keeps the most threads busy wins.
static inline hipError_t hipify_best_block_size(int* blocks, int* threads, hipFunction_t function, size_t (*shared_for)(int), size_t shared, int limit) {
  hipError_t status = hipModuleOccupancyMaxPotentialBlockSize(blocks, threads, function, shared_for ? 0 : shared, limit);
  int most = 0, best = 0, each = 0, unit = 0;
  if (!shared_for || status != hipSuccess) return status;
  status = hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(&unit, function, *threads, 0);
  for (int size = *threads; size > 0 && status == hipSuccess; size = (size - 1) / 32 * 32) {
    status = hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(&each, function, size, shared_for(size));
    if (each * size > most * best) most = each, best = size;
  }
  *blocks = unit > 0 ? *blocks / unit * most : 0, *threads = best;
  return status;
}

// AMD's GPUs set no cache aside for data that is to persist, and say so in `persistingL2CacheMaxSize`.
static inline hipError_t cudaCtxResetPersistingL2Cache(void) { return hipSuccess; }
#ifdef __cplusplus
extern "C++" {
enum hipify_persisting_cache { cudaLimitPersistingL2CacheSize };
inline hipError_t hipDeviceSetLimit(hipify_persisting_cache, size_t) { return hipSuccess; }
inline hipError_t hipDeviceGetLimit(size_t* size, hipify_persisting_cache) { return *size = 0, hipSuccess; }
}
#endif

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
#define hipify_best_block_size cuOccupancyMaxPotentialBlockSize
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
