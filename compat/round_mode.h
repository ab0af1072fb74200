// CUDA's runtime declares the rounding modes. ROCm 7 has them with its smallest floats.
#if HIPIFY_AMD_KERNELS && __has_include(<hip/amd_detail/amd_hip_mx_common.h>)
#include <hip/amd_detail/amd_hip_mx_common.h>
#endif
