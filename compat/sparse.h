// hipSPARSE calls whose parameters differ from cuSPARSE's.
#if HIPIFY_AMD && defined(__cplusplus)
#include <hipsparse/hipsparse.h>

#include <map>
#include <mutex>

namespace hipify {
// cuSPARSE remembers the analysis's buffer for the solve. hipSPARSE wants it passed again.
inline void* spsm_buffer(hipsparseSpSMDescr_t descriptor, void* analysed = nullptr) {
  static std::mutex lock;
  static std::map<hipsparseSpSMDescr_t, void*> buffers;
  const std::lock_guard<std::mutex> held(lock);
  return analysed ? buffers[descriptor] = analysed : buffers[descriptor];
}
}  // namespace hipify

#define HIPIFY_SPSM_PARAMETERS                                                                             \
  hipsparseHandle_t handle, hipsparseOperation_t op_a, hipsparseOperation_t op_b, const void* alpha,       \
      hipsparseConstSpMatDescr_t matrix_a, hipsparseConstDnMatDescr_t matrix_b, hipsparseDnMatDescr_t matrix_c, \
      hipDataType compute, hipsparseSpSMAlg_t algorithm, hipsparseSpSMDescr_t descriptor
inline hipsparseStatus_t hipify_spsm_analysis(HIPIFY_SPSM_PARAMETERS, void* buffer) {
  return hipsparseSpSM_analysis(handle, op_a, op_b, alpha, matrix_a, matrix_b, matrix_c, compute, algorithm, descriptor,
                                hipify::spsm_buffer(descriptor, buffer));
}
inline hipsparseStatus_t hipify_spsm_solve(HIPIFY_SPSM_PARAMETERS) {
  return hipsparseSpSM_solve(handle, op_a, op_b, alpha, matrix_a, matrix_b, matrix_c, compute, algorithm, descriptor,
                             hipify::spsm_buffer(descriptor));
}
#undef HIPIFY_SPSM_PARAMETERS

HIPIFY_FALLBACK hipsparseStatus_t hipsparseSpVV_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t op, hipsparseConstSpVecDescr_t x,
                                                           hipsparseConstDnVecDescr_t y, const void* result, hipDataType compute, size_t* bytes) {
  return hipsparseSpVV_bufferSize(handle, op, x, y, const_cast<void*>(result), compute, bytes);
}

// cuSPARSE gives these buffer sizes as int, and hipSPARSE as size_t.
namespace hipify {
template <class Query>
inline hipsparseStatus_t int_size(int* bytes, Query query) {
  size_t wide = 0;
  const hipsparseStatus_t status = query(&wide);
  *bytes = static_cast<int>(wide);
  return wide > __INT_MAX__ ? HIPSPARSE_STATUS_INSUFFICIENT_RESOURCES : status;
}
}  // namespace hipify

#define HIPIFY_INT_SIZES(letter, Scalar)                                                                       \
  HIPIFY_FALLBACK hipsparseStatus_t hipsparse##letter##csr2gebsr_bufferSize(                                   \
      hipsparseHandle_t handle, hipsparseDirection_t direction, int rows, int columns, hipsparseMatDescr_t matrix, \
      const Scalar* values, const int* starts, const int* indices, int block_rows, int block_columns, int* bytes) { \
    return hipify::int_size(bytes, [&](size_t* wide) {                                                         \
      return hipsparse##letter##csr2gebsr_bufferSize(handle, direction, rows, columns, matrix, values, starts, \
                                                     indices, block_rows, block_columns, wide);                \
    });                                                                                                        \
  }                                                                                                            \
  HIPIFY_FALLBACK hipsparseStatus_t hipsparse##letter##gebsr2gebsc_bufferSize(                                 \
      hipsparseHandle_t handle, int rows, int columns, int blocks, const Scalar* values, const int* starts,    \
      const int* indices, int block_rows, int block_columns, int* bytes) {                                     \
    return hipify::int_size(bytes, [&](size_t* wide) {                                                         \
      return hipsparse##letter##gebsr2gebsc_bufferSize(handle, rows, columns, blocks, values, starts, indices, \
                                                       block_rows, block_columns, wide);                       \
    });                                                                                                        \
  }
HIPIFY_INT_SIZES(S, float)
HIPIFY_INT_SIZES(D, double)
HIPIFY_INT_SIZES(C, hipComplex)
HIPIFY_INT_SIZES(Z, hipDoubleComplex)
#undef HIPIFY_INT_SIZES
#elif !HIPIFY_AMD
#define hipify_spsm_analysis cusparseSpSM_analysis
#define hipify_spsm_solve cusparseSpSM_solve
#endif
