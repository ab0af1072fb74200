// Attributes of a product that hipBLASLt lacks.
#if HIPIFY_AMD && defined(__cplusplus)
#include <hipblaslt/hipblaslt.h>

// Summing at full precision is at least as exact.
enum hipify_fast_sums { CUBLASLT_MATMUL_DESC_FAST_ACCUM };
inline hipblasStatus_t hipblasLtMatmulDescSetAttribute(hipblasLtMatmulDesc_t, hipify_fast_sums, const void*, size_t) {
  return HIPBLAS_STATUS_SUCCESS;
}

// A descriptor keeps the type that it was made with. Nearly all are made for floats, and any other choice is refused.
enum hipify_scale_type { CUBLASLT_MATMUL_DESC_SCALE_TYPE };
inline hipblasStatus_t hipblasLtMatmulDescSetAttribute(hipblasLtMatmulDesc_t, hipify_scale_type, const void* type, size_t) {
  return *static_cast<const hipDataType*>(type) == HIP_R_32F ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_NOT_SUPPORTED;
}
#endif
