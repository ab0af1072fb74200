// With a default stream for each thread, HIP's copies take only a symbol's address. CUDA's take the variable too.
#if HIPIFY_AMD && defined(__cplusplus)
#include <hip/hip_runtime_api.h>

extern "C++" {
#define HIPIFY_TO_SYMBOL const Symbol& symbol, const void* origin, size_t size, size_t offset = 0, hipMemcpyKind kind = hipMemcpyHostToDevice
#define HIPIFY_FROM_SYMBOL void* target, const Symbol& symbol, size_t size, size_t offset = 0, hipMemcpyKind kind = hipMemcpyDeviceToHost
template <class Symbol>
inline hipError_t hipMemcpyToSymbol_spt(HIPIFY_TO_SYMBOL) {
  return hipMemcpyToSymbol_spt((const void*)&symbol, origin, size, offset, kind);
}
template <class Symbol>
inline hipError_t hipMemcpyFromSymbol_spt(HIPIFY_FROM_SYMBOL) {
  return hipMemcpyFromSymbol_spt(target, (const void*)&symbol, size, offset, kind);
}
template <class Symbol>
inline hipError_t hipMemcpyToSymbolAsync_spt(HIPIFY_TO_SYMBOL, hipStream_t stream = hipStreamPerThread) {
  return hipMemcpyToSymbolAsync_spt((const void*)&symbol, origin, size, offset, kind, stream);
}
template <class Symbol>
inline hipError_t hipMemcpyFromSymbolAsync_spt(HIPIFY_FROM_SYMBOL, hipStream_t stream = hipStreamPerThread) {
  return hipMemcpyFromSymbolAsync_spt(target, (const void*)&symbol, size, offset, kind, stream);
}
#undef HIPIFY_FROM_SYMBOL
#undef HIPIFY_TO_SYMBOL
}
#endif
