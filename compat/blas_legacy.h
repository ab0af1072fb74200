// cuBLAS's first API, on real numbers: one handle for the program, letters for options, and the last error kept aside.
#if HIPIFY_AMD
#include <hip/hip_runtime_api.h>
#include <hipblas/hipblas.h>

#ifdef __cplusplus
extern "C" {
#endif
__attribute__((weak)) hipblasHandle_t hipify_blas_handle = 0;
__attribute__((weak)) hipblasStatus_t hipify_blas_status = HIPBLAS_STATUS_SUCCESS;
#ifdef __cplusplus
}
#endif

static inline hipblasStatus_t cublasInit(void) { return hipify_blas_handle ? HIPBLAS_STATUS_SUCCESS : hipblasCreate(&hipify_blas_handle); }
static inline hipblasHandle_t hipify_blas(void) { return cublasInit(), hipify_blas_handle; }
static inline hipblasStatus_t cublasShutdown(void) {
  const hipblasStatus_t status = hipify_blas_handle ? hipblasDestroy(hipify_blas_handle) : HIPBLAS_STATUS_SUCCESS;
  hipify_blas_handle = 0;
  return status;
}
static inline hipblasStatus_t cublasGetError(void) {
  const hipblasStatus_t status = hipify_blas_status;
  hipify_blas_status = HIPBLAS_STATUS_SUCCESS;
  return status;
}
// An error stays until it is read.
static inline void hipify_blas_record(hipblasStatus_t status) {
  if (status != HIPBLAS_STATUS_SUCCESS) hipify_blas_status = status;
}
static inline hipblasStatus_t cublasSetKernelStream(hipStream_t stream) { return hipblasSetStream(hipify_blas(), stream); }
static inline hipblasStatus_t cublasAlloc(int count, int size, void** address) {
  return hipMalloc(address, (size_t)count * size) == hipSuccess ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_ALLOC_FAILED;
}
static inline hipblasStatus_t cublasFree(void* address) {
  return hipFree(address) == hipSuccess ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_INTERNAL_ERROR;
}

#define HIPIFY_IS(letter, lower) (((letter) | 32) == (lower))
#define HIPIFY_OP(letter) (HIPIFY_IS(letter, 'n') ? HIPBLAS_OP_N : HIPIFY_IS(letter, 't') ? HIPBLAS_OP_T : HIPBLAS_OP_C)
#define HIPIFY_FILL(letter) (HIPIFY_IS(letter, 'u') ? HIPBLAS_FILL_MODE_UPPER : HIPBLAS_FILL_MODE_LOWER)
#define HIPIFY_SIDE(letter) (HIPIFY_IS(letter, 'l') ? HIPBLAS_SIDE_LEFT : HIPBLAS_SIDE_RIGHT)
#define HIPIFY_DIAGONAL(letter) (HIPIFY_IS(letter, 'u') ? HIPBLAS_DIAG_UNIT : HIPBLAS_DIAG_NON_UNIT)
#define HIPIFY_ACTION(name, parameters, ...) \
  static inline void hipify_blas_##name parameters { hipify_blas_record(hipblas##name(hipify_blas(), __VA_ARGS__)); }
#define HIPIFY_RESULT(Result, name, parameters, ...)                         \
  static inline Result hipify_blas_##name parameters {                       \
    Result result = 0;                                                       \
    hipify_blas_record(hipblas##name(hipify_blas(), __VA_ARGS__, &result));  \
    return result;                                                           \
  }
#define HIPIFY_ROUTINES(T, P, p)                                                                                              \
  HIPIFY_RESULT(int, I##p##amax, (int n, const T* x, int ix), n, x, ix)                                                       \
  HIPIFY_RESULT(int, I##p##amin, (int n, const T* x, int ix), n, x, ix)                                                       \
  HIPIFY_RESULT(T, P##asum, (int n, const T* x, int ix), n, x, ix)                                                            \
  HIPIFY_RESULT(T, P##nrm2, (int n, const T* x, int ix), n, x, ix)                                                            \
  HIPIFY_RESULT(T, P##dot, (int n, const T* x, int ix, const T* y, int iy), n, x, ix, y, iy)                                  \
  HIPIFY_ACTION(P##axpy, (int n, T a, const T* x, int ix, T* y, int iy), n, &a, x, ix, y, iy)                                 \
  HIPIFY_ACTION(P##copy, (int n, const T* x, int ix, T* y, int iy), n, x, ix, y, iy)                                          \
  HIPIFY_ACTION(P##rot, (int n, T* x, int ix, T* y, int iy, T c, T s), n, x, ix, y, iy, &c, &s)                               \
  HIPIFY_ACTION(P##scal, (int n, T a, T* x, int ix), n, &a, x, ix)                                                            \
  HIPIFY_ACTION(P##swap, (int n, T* x, int ix, T* y, int iy), n, x, ix, y, iy)                                                \
  HIPIFY_ACTION(P##gemv, (char t, int m, int n, T a, const T* A, int la, const T* x, int ix, T b, T* y, int iy),              \
                HIPIFY_OP(t), m, n, &a, A, la, x, ix, &b, y, iy)                                                              \
  HIPIFY_ACTION(P##ger, (int m, int n, T a, const T* x, int ix, const T* y, int iy, T* A, int la), m, n, &a, x, ix, y, iy, A, la) \
  HIPIFY_ACTION(P##symv, (char f, int n, T a, const T* A, int la, const T* x, int ix, T b, T* y, int iy),                     \
                HIPIFY_FILL(f), n, &a, A, la, x, ix, &b, y, iy)                                                               \
  HIPIFY_ACTION(P##trsv, (char f, char t, char d, int n, const T* A, int la, T* x, int ix),                                   \
                HIPIFY_FILL(f), HIPIFY_OP(t), HIPIFY_DIAGONAL(d), n, A, la, x, ix)                                            \
  HIPIFY_ACTION(P##gemm, (char ta, char tb, int m, int n, int k, T a, const T* A, int la, const T* B, int lb, T b, T* C, int lc), \
                HIPIFY_OP(ta), HIPIFY_OP(tb), m, n, k, &a, A, la, B, lb, &b, C, lc)                                           \
  HIPIFY_ACTION(P##symm, (char s, char f, int m, int n, T a, const T* A, int la, const T* B, int lb, T b, T* C, int lc),      \
                HIPIFY_SIDE(s), HIPIFY_FILL(f), m, n, &a, A, la, B, lb, &b, C, lc)                                            \
  HIPIFY_ACTION(P##syrk, (char f, char t, int n, int k, T a, const T* A, int la, T b, T* C, int lc),                          \
                HIPIFY_FILL(f), HIPIFY_OP(t), n, k, &a, A, la, &b, C, lc)                                                     \
  HIPIFY_ACTION(P##trsm, (char s, char f, char t, char d, int m, int n, T a, const T* A, int la, T* B, int lb),               \
                HIPIFY_SIDE(s), HIPIFY_FILL(f), HIPIFY_OP(t), HIPIFY_DIAGONAL(d), m, n, &a, (T*)A, la, B, lb)
HIPIFY_ROUTINES(float, S, s)
HIPIFY_ROUTINES(double, D, d)
#undef HIPIFY_ROUTINES
#undef HIPIFY_RESULT
#undef HIPIFY_ACTION
#undef HIPIFY_DIAGONAL
#undef HIPIFY_SIDE
#undef HIPIFY_FILL
#undef HIPIFY_OP
#undef HIPIFY_IS
#endif
