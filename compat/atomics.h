// Atomics that HIP lacks. A block's atomic becomes the device's, which promises more.
#if HIPIFY_AMD_KERNELS
// CUDA's vector additions are atomic for each element, not as a whole.
HIPIFY_FALLBACK __device__ float2 atomicAdd(float2* address, float2 value) {
  float* elements = reinterpret_cast<float*>(address);
  return make_float2(atomicAdd(elements, value.x), atomicAdd(elements + 1, value.y));
}
HIPIFY_FALLBACK __device__ float4 atomicAdd(float4* address, float4 value) {
  float* elements = reinterpret_cast<float*>(address);
  return make_float4(atomicAdd(elements, value.x), atomicAdd(elements + 1, value.y),
                     atomicAdd(elements + 2, value.z), atomicAdd(elements + 3, value.w));
}
HIPIFY_FALLBACK __device__ unsigned short atomicCAS(unsigned short* address, unsigned short expected, unsigned short value) {
  return hipify::atomic_update(address, [=](unsigned short seen) { return seen == expected ? value : seen; });
}
HIPIFY_FALLBACK __device__ unsigned atomicInc_system(unsigned* address, unsigned limit) {
  return hipify::atomic_update(address, [=](unsigned seen) { return seen >= limit ? 0 : seen + 1; });
}
HIPIFY_FALLBACK __device__ unsigned atomicDec_system(unsigned* address, unsigned limit) {
  return hipify::atomic_update(address, [=](unsigned seen) { return seen == 0 || seen > limit ? limit : seen - 1; });
}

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
