// cuRAND's header is C too. hipRAND's names __half, which HIP declares only for C++.
#if HIPIFY_AMD && !defined(__cplusplus)
#include <hip/hip_fp16.h>
typedef struct { unsigned short bits; } hipify_half;
#define __half hipify_half
#include <hiprand/hiprand.h>
#undef __half
#endif
