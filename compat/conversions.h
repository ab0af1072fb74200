// Conversions from float and double to integers. CUDA's saturate, and HIP's are undefined out of range.
#if HIPIFY_AMD_KERNELS
#define HIPIFY_TO_INTEGER(Real, name, Integer, mode)                                     \
  HIPIFY_CORRECTION __device__ Integer __##Real##2##name##_##mode(Real value) {          \
    return hipify::to_integer<Integer>(hipify::to_whole(value, hipify::rounding::mode)); \
  }
#define HIPIFY_TO_INTEGERS(Real, mode)          \
  HIPIFY_TO_INTEGER(Real, int, int, mode)       \
  HIPIFY_TO_INTEGER(Real, uint, unsigned, mode) \
  HIPIFY_TO_INTEGER(Real, ll, long long, mode)  \
  HIPIFY_TO_INTEGER(Real, ull, unsigned long long, mode)
#define HIPIFY_IN_MODE(mode) HIPIFY_TO_INTEGERS(float, mode) HIPIFY_TO_INTEGERS(double, mode)
HIPIFY_IN_MODE(rn)
HIPIFY_IN_MODE(rz)
HIPIFY_IN_MODE(ru)
HIPIFY_IN_MODE(rd)
#undef HIPIFY_IN_MODE
#undef HIPIFY_TO_INTEGERS
#undef HIPIFY_TO_INTEGER
#endif
