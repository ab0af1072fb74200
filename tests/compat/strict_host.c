// Host code, for C and C++, on which NVIDIA's headers give no warning.
// With RESTORES_WARNINGS, no pragma of those headers reaches the code.
#ifdef RESTORES_WARNINGS
#pragma GCC diagnostic push
#endif
#include <cuComplex.h>
#include <cublas_v2.h>
#include <cuda.h>
#include <cuda_profiler_api.h>
#include <cuda_runtime.h>
#include <cufft.h>
#include <curand.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include <nvtx3/nvToolsExt.h>
#ifdef __cplusplus
#include <cuda_fp16.h>
#endif
#ifdef RESTORES_WARNINGS
#pragma GCC diagnostic pop
#endif

#include <stdio.h>
#include <string.h>

__attribute__((deprecated("by the project"))) void old_way(void);

void contexts(CUdevice device) {
  CUcontext context;
  void* pinned;
  cuInit(0);
  cuDevicePrimaryCtxRetain(&context, device);
  cuCtxSetCurrent(context);
  cuCtxPushCurrent(context);
  cuCtxSynchronize();
  cuMemAllocHost(&pinned, 4);
  cuCtxPopCurrent(&context);
  cuDevicePrimaryCtxRelease(device);
#ifdef CALLS_OWN_DEPRECATED
  old_way();
#endif
}

void statuses(void** data) {
  struct cudaDeviceProp properties;
  cudaProfilerStart();
  nvtxRangePushA("work");
  cudaGetDeviceProperties(&properties, 0);
  cudaMalloc(data, properties.totalGlobalMem / 2);
  cudaMallocHost(data + 1, 4);
  cudaMemAdvise(*data, 4, cudaMemAdviseSetReadMostly, 0);
  cudaFreeHost(data[1]);
  printf("%s %d %s\n", properties.name, properties.warpSize, cudaGetErrorString(cudaGetLastError()));
  nvtxRangePop();
  cudaProfilerStop();
}

void libraries(cublasHandle_t blas, cufftHandle plan, curandGenerator_t generator, cusparseHandle_t sparse, float* data) {
  const float one = 1;
  cublasSaxpy(blas, 4, &one, data, 1, data + 4, 1);
  cublasSetMathMode(blas, CUBLAS_DEFAULT_MATH);
  cufftExecR2C(plan, data, (cufftComplex*)data);
  curandGenerateUniform(generator, data, 4);
  cusparseDestroy(sparse);
}

float values(float4* vector, struct cudaResourceDesc* resource, struct cudaMemcpy3DParms* copy) {
  const float3 position = {1, 2, 3};
  memset(vector, 0, sizeof *vector);
  memset(resource, 0, sizeof *resource);
  memset(copy, 0, sizeof *copy);
  return position.x + make_float2(1, 2).y + cuCabsf(make_cuComplex(3, 4));
}

__host__ __device__ static inline int anywhere(int number) { return number; }

#ifndef RESTORES_WARNINGS
const char* name_of(cudaError_t status, enum cudaMemcpyKind kind) {
  switch (kind) {
    case cudaMemcpyHostToHost:
    case cudaMemcpyHostToDevice:
    case cudaMemcpyDeviceToHost:
    case cudaMemcpyDeviceToDevice:
    case cudaMemcpyDefault: break;
  }
  switch (status) {
    case cudaSuccess: return "done";
    case cudaErrorInvalidValue: return "invalid";
    case cudaErrorSyncDepthExceeded: return "too deep";
    default: return anywhere(status) ? "other" : "";
  }
}

const char* text_of(cublasStatus_t status) {
  switch (status) {
    case CUBLAS_STATUS_SUCCESS: return "done";
    case CUBLAS_STATUS_NOT_INITIALIZED:
    case CUBLAS_STATUS_ALLOC_FAILED:
    case CUBLAS_STATUS_INVALID_VALUE:
    case CUBLAS_STATUS_ARCH_MISMATCH:
    case CUBLAS_STATUS_MAPPING_ERROR:
    case CUBLAS_STATUS_EXECUTION_FAILED:
    case CUBLAS_STATUS_INTERNAL_ERROR:
    case CUBLAS_STATUS_NOT_SUPPORTED:
    case CUBLAS_STATUS_LICENSE_ERROR: break;
  }
  return "failed";
}

void print(CUdeviceptr address, cudaTextureObject_t texture) { printf("%llx %llu\n", address, texture); }
#endif
