// What hipBLASLt lacks: some attributes of a product, and descriptors that lie in their caller's memory.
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

// hipBLASLt allocates every descriptor. So such a variable owns one, which its address stands for.
template <class Handle, hipblasStatus_t (*Destroy)(Handle)>
struct hipify_lt_owner {
  struct address {
    hipify_lt_owner& owner;
    operator Handle() const { return owner.handle; }
    Handle* emptied() const { return owner.clear(), &owner.handle; }
  };
  hipify_lt_owner() = default;
  hipify_lt_owner(const hipify_lt_owner&) = delete;
  void operator=(const hipify_lt_owner&) = delete;
  ~hipify_lt_owner() { clear(); }
  address operator&() { return {*this}; }

 private:
  Handle handle = nullptr;
  void clear() { if (handle) (void)Destroy(handle), handle = nullptr; }
};
using hipify_lt_product = hipify_lt_owner<hipblasLtMatmulDesc_t, hipblasLtMatmulDescDestroy>;
using hipify_lt_layout = hipify_lt_owner<hipblasLtMatrixLayout_t, hipblasLtMatrixLayoutDestroy>;
using hipify_lt_preference = hipify_lt_owner<hipblasLtMatmulPreference_t, hipblasLtMatmulPreferenceDestroy>;
using hipify_lt_transform = hipify_lt_owner<hipblasLtMatrixTransformDesc_t, hipblasLtMatrixTransformDescDestroy>;

inline hipblasStatus_t cublasLtMatmulDescInit(hipify_lt_product::address it, hipblasComputeType_t sums, hipDataType factors) {
  return hipblasLtMatmulDescCreate(it.emptied(), sums, factors);
}
inline hipblasStatus_t cublasLtMatrixLayoutInit(hipify_lt_layout::address it, hipDataType type, uint64_t rows, uint64_t columns, int64_t stride) {
  return hipblasLtMatrixLayoutCreate(it.emptied(), type, rows, columns, stride);
}
inline hipblasStatus_t cublasLtMatmulPreferenceInit(hipify_lt_preference::address it) { return hipblasLtMatmulPreferenceCreate(it.emptied()); }
inline hipblasStatus_t cublasLtMatrixTransformDescInit(hipify_lt_transform::address it, hipDataType factors) {
  return hipblasLtMatrixTransformDescCreate(it.emptied(), factors);
}
#endif
