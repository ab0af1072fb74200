// HIP's quick division is the precise one, which takes three times as long.
#if HIPIFY_AMD_KERNELS
HIPIFY_CORRECTION __device__ float __fdividef(float dividend, float divisor) { return hipify::quick_quotient(dividend, divisor); }
#endif
