// cuRAND gives all 64 bits of a Sobol64 state's next number, and hipRAND only the lower 32.
#if HIPIFY_AMD_KERNELS
#include <hiprand/hiprand_kernel.h>

HIPIFY_CORRECTION __host__ __device__ unsigned long long hiprand(hiprandStateSobol64_t* state) { return rocrand(state); }
HIPIFY_CORRECTION __host__ __device__ unsigned long long hiprand(hiprandStateScrambledSobol64_t* state) {
  return rocrand(state);
}
#endif

// cuRAND's constants for scrambling are not const.
#if HIPIFY_AMD && defined(__cplusplus)
#include <hiprand/hiprand.h>

HIPIFY_FALLBACK hiprandStatus_t hiprandGetScrambleConstants32(unsigned** constants) {
  return hiprandGetScrambleConstants32(const_cast<const unsigned**>(constants));
}
HIPIFY_FALLBACK hiprandStatus_t hiprandGetScrambleConstants64(unsigned long long** constants) {
  return hiprandGetScrambleConstants64(const_cast<const unsigned long long**>(constants));
}
#endif
