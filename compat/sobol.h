// cuRAND gives all 64 bits of a Sobol64 state's next number, and hipRAND only the lower 32.
#if HIPIFY_AMD_KERNELS
#include <hiprand/hiprand_kernel.h>

HIPIFY_CORRECTION __host__ __device__ unsigned long long hiprand(hiprandStateSobol64_t* state) { return rocrand(state); }
HIPIFY_CORRECTION __host__ __device__ unsigned long long hiprand(hiprandStateScrambledSobol64_t* state) {
  return rocrand(state);
}
#endif
