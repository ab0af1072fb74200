// GLM before 1.0 marks its functions for the GPU only if it takes the compiler for nvcc.
#if HIPIFY_AMD_KERNELS && __has_include(<glm/simd/platform.h>)
#include <glm/simd/platform.h>
#if !defined(GLM_COMPILER_HIP) && defined(GLM_COMPILER_CUDA80)
#undef GLM_COMPILER
#define GLM_COMPILER GLM_COMPILER_CUDA80
#endif
#endif
