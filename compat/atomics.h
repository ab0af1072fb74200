// Atomics that HIP lacks. A block's atomic becomes the device's, which promises more.
#if HIPIFY_AMD_KERNELS
// CUDA's vector additions are atomic for each element, not as a whole.
#define HIPIFY_VECTOR_ATOMIC(name)                                                                                                   \
  HIPIFY_FALLBACK __device__ float2 name(float2* address, float2 value) {                                                            \
    float* elements = reinterpret_cast<float*>(address);                                                                             \
    return make_float2(name(elements, value.x), name(elements + 1, value.y));                                                        \
  }                                                                                                                                  \
  HIPIFY_FALLBACK __device__ float4 name(float4* address, float4 value) {                                                            \
    float* elements = reinterpret_cast<float*>(address);                                                                             \
    return make_float4(name(elements, value.x), name(elements + 1, value.y), name(elements + 2, value.z), name(elements + 3, value.w)); \
  }
HIPIFY_VECTOR_ATOMIC(atomicAdd)
HIPIFY_VECTOR_ATOMIC(atomicAdd_system)
#undef HIPIFY_VECTOR_ATOMIC
#define HIPIFY_SIGNED_ATOMIC(name)                                                                       \
  HIPIFY_FALLBACK __device__ long long name(long long* address, long long value) {                       \
    return name(reinterpret_cast<unsigned long long*>(address), static_cast<unsigned long long>(value)); \
  }
HIPIFY_SIGNED_ATOMIC(atomicAnd)
HIPIFY_SIGNED_ATOMIC(atomicOr)
HIPIFY_SIGNED_ATOMIC(atomicXor)
HIPIFY_SIGNED_ATOMIC(atomicAnd_system)
HIPIFY_SIGNED_ATOMIC(atomicOr_system)
HIPIFY_SIGNED_ATOMIC(atomicXor_system)
#undef HIPIFY_SIGNED_ATOMIC
HIPIFY_FALLBACK __device__ unsigned short atomicCAS(unsigned short* address, unsigned short expected, unsigned short value) {
  return hipify::atomic_update(address, [=](unsigned short seen) { return seen == expected ? value : seen; });
}
HIPIFY_FALLBACK __device__ unsigned atomicInc_system(unsigned* address, unsigned limit) {
  return hipify::atomic_update(address, [=](unsigned seen) { return seen >= limit ? 0 : seen + 1; });
}
HIPIFY_FALLBACK __device__ unsigned atomicDec_system(unsigned* address, unsigned limit) {
  return hipify::atomic_update(address, [=](unsigned seen) { return seen == 0 || seen > limit ? limit : seen - 1; });
}

// nvcc's built-in atomics. Every scope becomes the system's, which promises the most.
enum { __NV_ATOMIC_RELAXED, __NV_ATOMIC_CONSUME, __NV_ATOMIC_ACQUIRE, __NV_ATOMIC_RELEASE, __NV_ATOMIC_ACQ_REL, __NV_ATOMIC_SEQ_CST };
enum { __NV_THREAD_SCOPE_THREAD, __NV_THREAD_SCOPE_BLOCK, __NV_THREAD_SCOPE_CLUSTER, __NV_THREAD_SCOPE_DEVICE, __NV_THREAD_SCOPE_SYSTEM };
static_assert(__NV_ATOMIC_RELAXED == __ATOMIC_RELAXED && __NV_ATOMIC_SEQ_CST == __ATOMIC_SEQ_CST, "the orders differ");

template <class Value>
__device__ inline Value __nv_atomic_load_n(const Value* address, int order, int = 0) { return __atomic_load_n(address, order); }
template <class Value>
__device__ inline void __nv_atomic_load(Value* address, Value* result, int order, int = 0) { __atomic_load(address, result, order); }
template <class Value, class Operand>
__device__ inline void __nv_atomic_store_n(Value* address, Operand value, int order, int = 0) {
  __atomic_store_n(address, static_cast<Value>(value), order);
}
template <class Value>
__device__ inline void __nv_atomic_store(Value* address, Value* value, int order, int = 0) { __atomic_store(address, value, order); }
template <class Value, class Operand>
__device__ inline bool __nv_atomic_compare_exchange_n(Value* address, Value* expected, Operand value, bool is_weak, int order,
                                                      int failure_order, int = 0) {
  HIPIFY_ON_ANY_MEMORY {
    return __atomic_compare_exchange_n(address, expected, static_cast<Value>(value), is_weak, order, failure_order);
  }
}
__device__ inline void __nv_atomic_thread_fence(int order, int = 0) { __atomic_thread_fence(order); }

#define HIPIFY_BUILTIN_ATOMIC(name, builtin)                                                    \
  template <class Value, class Operand>                                                         \
  __device__ inline Value __nv_atomic_##name(Value* address, Operand value, int order, int = 0) { \
    HIPIFY_ON_ANY_MEMORY { return __atomic_##builtin(address, static_cast<Value>(value), order); } \
  }
#define HIPIFY_BUILTIN_ATOMICS(name) HIPIFY_BUILTIN_ATOMIC(fetch_##name, fetch_##name) HIPIFY_BUILTIN_ATOMIC(name, fetch_##name)
HIPIFY_BUILTIN_ATOMIC(exchange_n, exchange_n)
HIPIFY_BUILTIN_ATOMICS(add)
HIPIFY_BUILTIN_ATOMICS(sub)
HIPIFY_BUILTIN_ATOMICS(and)
HIPIFY_BUILTIN_ATOMICS(or)
HIPIFY_BUILTIN_ATOMICS(xor)
HIPIFY_BUILTIN_ATOMICS(min)
HIPIFY_BUILTIN_ATOMICS(max)
#undef HIPIFY_BUILTIN_ATOMICS
#undef HIPIFY_BUILTIN_ATOMIC

#define HIPIFY_BLOCK_ATOMIC(name)                                            \
  template <class Value, class... Operands>                                  \
  __device__ inline Value name##_block(Value* address, Operands... operands) { \
    return name(address, static_cast<Value>(operands)...);                   \
  }
HIPIFY_BLOCK_ATOMIC(atomicAdd)
HIPIFY_BLOCK_ATOMIC(atomicAnd)
HIPIFY_BLOCK_ATOMIC(atomicCAS)
HIPIFY_BLOCK_ATOMIC(atomicDec)
HIPIFY_BLOCK_ATOMIC(atomicExch)
HIPIFY_BLOCK_ATOMIC(atomicInc)
HIPIFY_BLOCK_ATOMIC(atomicMax)
HIPIFY_BLOCK_ATOMIC(atomicMin)
HIPIFY_BLOCK_ATOMIC(atomicOr)
HIPIFY_BLOCK_ATOMIC(atomicSub)
HIPIFY_BLOCK_ATOMIC(atomicXor)
#undef HIPIFY_BLOCK_ATOMIC
#endif
