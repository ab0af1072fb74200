// cuRAND's header is C too. hipRAND's names __half, which HIP declares only for C++.
#if HIPIFY_AMD && !defined(__cplusplus)
#include <hip/hip_fp16.h>
typedef struct { unsigned short bits; } hipify_half;
#define __half hipify_half
#include <hiprand/hiprand.h>
#undef __half
#endif

// The constants of cuRAND's header for kernels. Its roots are negative, where rocRAND's are not.
#if HIPIFY_AMD
#define CURAND_2PI 6.2831855f
#define CURAND_2PI_DOUBLE 6.283185307179586
#define CURAND_2POW32 4294967296.f
#define CURAND_2POW32_DOUBLE 4294967296.
#define CURAND_2POW32_INV 2.3283064e-10f
#define CURAND_2POW32_INV_2PI (2.3283064e-10f * 6.2831855f)
#define CURAND_2POW32_INV_DOUBLE 2.3283064365386963e-10
#define CURAND_2POW53_INV_2PI_DOUBLE (1.1102230246251565e-16 * 6.283185307179586)
#define CURAND_2POW53_INV_DOUBLE 1.1102230246251565e-16
#define CURAND_PI_DOUBLE 3.141592653589793
#define CURAND_SQRT2 (-1.4142135f)
#define CURAND_SQRT2_DOUBLE (-1.4142135623730951)
#endif
