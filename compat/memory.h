// Loads and stores with a cache hint. Hints that only tune speed become plain accesses. Those that
// programs use to see other blocks' writes become volatile ones.
#if HIPIFY_AMD_KERNELS
namespace hipify {
// Keeps a parameter out of deduction, so that `__stcs(floats, 0)` converts as it does in CUDA.
template <class Value> struct as_given { using type = Value; };
}  // namespace hipify

HIPIFY_FALLBACK __device__ ushort4 __ldg(const ushort4* address) { return *address; }
template <class Value> __device__ inline Value __ldca(const Value* address) { return *address; }
template <class Value> __device__ inline Value __ldcs(const Value* address) { return *address; }
template <class Value> __device__ inline Value __ldlu(const Value* address) { return *address; }
template <class Value> __device__ inline Value __ldcg(const Value* address) { return hipify::load_volatile(address); }
template <class Value> __device__ inline Value __ldcv(const Value* address) { return hipify::load_volatile(address); }

#define HIPIFY_STORE(name, statement)                                                              \
  template <class Value>                                                                           \
  __device__ inline void name(Value* address, typename hipify::as_given<Value>::type value) { statement; }
HIPIFY_STORE(__stwb, *address = value)
HIPIFY_STORE(__stcs, *address = value)
HIPIFY_STORE(__stcg, hipify::store_volatile(address, value))
HIPIFY_STORE(__stwt, hipify::store_volatile(address, value))
#undef HIPIFY_STORE

// The copy is made at once, so there is nothing to wait for. Its last bytes may be zeros.
__device__ inline void __pipeline_memcpy_async(void* target, const void* origin, size_t size, size_t zeros = 0) {
  hipify::copy_or_clear(target, origin, size, size - zeros);
}
__device__ inline void __pipeline_commit() {}
__device__ inline void __pipeline_wait_prior(size_t) {}

// An address in shared memory is an offset, which is the low half of the generic one. The others are generic.
HIPIFY_FALLBACK __device__ size_t __cvta_generic_to_shared(const void* address) { return reinterpret_cast<size_t>(address) & 0xffffffffu; }
HIPIFY_FALLBACK __device__ void* __cvta_shared_to_generic(size_t offset) { return (char*)(__attribute__((address_space(3))) char*)(offset); }
#define HIPIFY_GENERIC(space)                                                                                                   \
  HIPIFY_FALLBACK __device__ size_t __cvta_generic_to_##space(const void* address) { return reinterpret_cast<size_t>(address); } \
  HIPIFY_FALLBACK __device__ void* __cvta_##space##_to_generic(size_t address) { return reinterpret_cast<void*>(address); }
HIPIFY_GENERIC(constant)
HIPIFY_GENERIC(global)
#undef HIPIFY_GENERIC
#endif
