// Makes hipBLAS take what cuBLAS takes: __half, hipComplex, hipDataType and compute types.
#ifndef HIPBLAS_V2
#define HIPBLAS_V2
#endif
#ifndef HIPBLAS_USE_HIP_HALF
#define HIPBLAS_USE_HIP_HALF
#endif

// hipBLAS refuses these choices of precision on AMD. Plain arithmetic is at least as exact as each asks.
#if HIPIFY_AMD
#define HIPIFY_BLAS_CHOICE(plain, asked) HIPBLAS_##plain
#else
#define HIPIFY_BLAS_CHOICE(plain, asked) HIPBLAS_##asked
#endif
#define HIPIFY_BLAS_PEDANTIC_MATH HIPIFY_BLAS_CHOICE(DEFAULT_MATH, PEDANTIC_MATH)
#define HIPIFY_BLAS_TENSOR_OP_MATH HIPIFY_BLAS_CHOICE(DEFAULT_MATH, TENSOR_OP_MATH)
#define HIPIFY_BLAS_TF32_TENSOR_OP_MATH HIPIFY_BLAS_CHOICE(DEFAULT_MATH, TF32_TENSOR_OP_MATH)
#define HIPIFY_BLAS_COMPUTE_16F_PEDANTIC HIPIFY_BLAS_CHOICE(COMPUTE_16F, COMPUTE_16F_PEDANTIC)
#define HIPIFY_BLAS_COMPUTE_32F_FAST_16BF HIPIFY_BLAS_CHOICE(COMPUTE_32F, COMPUTE_32F_FAST_16BF)
#define HIPIFY_BLAS_COMPUTE_32F_FAST_16F HIPIFY_BLAS_CHOICE(COMPUTE_32F, COMPUTE_32F_FAST_16F)
#define HIPIFY_BLAS_COMPUTE_32F_FAST_TF32 HIPIFY_BLAS_CHOICE(COMPUTE_32F, COMPUTE_32F_FAST_TF32)
#define HIPIFY_BLAS_COMPUTE_32F_PEDANTIC HIPIFY_BLAS_CHOICE(COMPUTE_32F, COMPUTE_32F_PEDANTIC)
#define HIPIFY_BLAS_COMPUTE_32I_PEDANTIC HIPIFY_BLAS_CHOICE(COMPUTE_32I, COMPUTE_32I_PEDANTIC)
#define HIPIFY_BLAS_COMPUTE_64F_PEDANTIC HIPIFY_BLAS_CHOICE(COMPUTE_64F, COMPUTE_64F_PEDANTIC)

#if HIPIFY_AMD && defined(__cplusplus)
#include <hipblas/hipblas.h>

namespace hipify {
inline hipblasComputeType_t compute_type(hipDataType type) {
  switch (type) {
    case HIP_R_16F: return HIPBLAS_COMPUTE_16F;
    case HIP_R_32I: return HIPBLAS_COMPUTE_32I;
    case HIP_R_64F:
    case HIP_C_64F: return HIPBLAS_COMPUTE_64F;
    default: return HIPBLAS_COMPUTE_32F;
  }
}
}  // namespace hipify

// cuBLAS also takes a data type where the compute type goes.
#define HIPIFY_GEMM_SHAPE \
  hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int rows, int columns, int depth
inline hipblasStatus_t hipblasGemmEx(HIPIFY_GEMM_SHAPE, const void* alpha, const void* matrix_a, hipDataType type_a,
                                     int lda, const void* matrix_b, hipDataType type_b, int ldb, const void* beta,
                                     void* matrix_c, hipDataType type_c, int ldc, hipDataType compute,
                                     hipblasGemmAlgo_t algorithm) {
  return hipblasGemmEx(handle, op_a, op_b, rows, columns, depth, alpha, matrix_a, type_a, lda, matrix_b, type_b, ldb,
                       beta, matrix_c, type_c, ldc, hipify::compute_type(compute), algorithm);
}

inline hipblasStatus_t hipblasGemmStridedBatchedEx(HIPIFY_GEMM_SHAPE, const void* alpha, const void* matrix_a,
                                                   hipDataType type_a, int lda, long long stride_a, const void* matrix_b,
                                                   hipDataType type_b, int ldb, long long stride_b, const void* beta,
                                                   void* matrix_c, hipDataType type_c, int ldc, long long stride_c,
                                                   int batches, hipDataType compute, hipblasGemmAlgo_t algorithm) {
  return hipblasGemmStridedBatchedEx(handle, op_a, op_b, rows, columns, depth, alpha, matrix_a, type_a, lda, stride_a,
                                     matrix_b, type_b, ldb, stride_b, beta, matrix_c, type_c, ldc, stride_c, batches,
                                     hipify::compute_type(compute), algorithm);
}

// And its arrays of matrices are const.
namespace hipify {
inline hipblasComputeType_t compute_type(hipblasComputeType_t type) { return type; }
}  // namespace hipify
template <class Compute>
inline hipblasStatus_t hipblasGemmBatchedEx(HIPIFY_GEMM_SHAPE, const void* alpha, const void* const* matrices_a,
                                            hipDataType type_a, int lda, const void* const* matrices_b,
                                            hipDataType type_b, int ldb, const void* beta, void* const* matrices_c,
                                            hipDataType type_c, int ldc, int batches, Compute compute,
                                            hipblasGemmAlgo_t algorithm) {
  return hipblasGemmBatchedEx(handle, op_a, op_b, rows, columns, depth, alpha, const_cast<const void**>(matrices_a),
                              type_a, lda, const_cast<const void**>(matrices_b), type_b, ldb, beta,
                              const_cast<void**>(matrices_c), type_c, ldc, batches, hipify::compute_type(compute),
                              algorithm);
}

HIPIFY_FALLBACK hipblasStatus_t hipblasGemmBatchedEx_64(
    hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int64_t rows, int64_t columns, int64_t depth,
    const void* alpha, const void* const* matrices_a, hipDataType type_a, int64_t lda, const void* const* matrices_b, hipDataType type_b,
    int64_t ldb, const void* beta, void* const* matrices_c, hipDataType type_c, int64_t ldc, int64_t batches,
    hipblasComputeType_t compute, hipblasGemmAlgo_t algorithm) {
  return hipblasGemmBatchedEx_64(handle, op_a, op_b, rows, columns, depth, alpha, const_cast<const void**>(matrices_a), type_a, lda,
                                 const_cast<const void**>(matrices_b), type_b, ldb, beta, const_cast<void**>(matrices_c), type_c, ldc,
                                 batches, compute, algorithm);
}

// So are the factors from which it inverts and solves.
#define HIPIFY_FROM_FACTORS(letter, Scalar)                                                                                      \
  HIPIFY_FALLBACK hipblasStatus_t hipblas##letter##getriBatched(hipblasHandle_t handle, int size, const Scalar* const* factors,  \
                                                                int lda, const int* pivots, Scalar* const* inverses, int ldc,    \
                                                                int* info, int batches) {                                        \
    return hipblas##letter##getriBatched(handle, size, const_cast<Scalar* const*>(factors), lda, const_cast<int*>(pivots),       \
                                         inverses, ldc, info, batches);                                                          \
  }                                                                                                                              \
  HIPIFY_FALLBACK hipblasStatus_t hipblas##letter##getrsBatched(hipblasHandle_t handle, hipblasOperation_t op, int size,         \
                                                                int count, const Scalar* const* factors, int lda,                \
                                                                const int* pivots, Scalar* const* sides, int ldb, int* info,     \
                                                                int batches) {                                                   \
    return hipblas##letter##getrsBatched(handle, op, size, count, const_cast<Scalar* const*>(factors), lda, pivots, sides, ldb,  \
                                         info, batches);                                                                         \
  }
HIPIFY_FROM_FACTORS(S, float)
HIPIFY_FROM_FACTORS(D, double)
HIPIFY_FROM_FACTORS(C, hipComplex)
HIPIFY_FROM_FACTORS(Z, hipDoubleComplex)
#undef HIPIFY_FROM_FACTORS

// Both compute in single precision, whatever the matrices hold.
template <class Scalar>
inline hipblasStatus_t hipify_gemm_ex(HIPIFY_GEMM_SHAPE, const Scalar* alpha, const void* matrix_a, hipDataType type_a,
                                      int lda, const void* matrix_b, hipDataType type_b, int ldb, const Scalar* beta,
                                      void* matrix_c, hipDataType type_c, int ldc) {
  return hipblasGemmEx(handle, op_a, op_b, rows, columns, depth, alpha, matrix_a, type_a, lda, matrix_b, type_b, ldb,
                       beta, matrix_c, type_c, ldc, HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);
}
#define hipify_sgemm_ex hipify_gemm_ex<float>
#define hipify_cgemm_ex hipify_gemm_ex<hipComplex>
#undef HIPIFY_GEMM_SHAPE
#elif !HIPIFY_AMD
#define hipify_sgemm_ex cublasSgemmEx
#define hipify_cgemm_ex cublasCgemmEx
#endif
