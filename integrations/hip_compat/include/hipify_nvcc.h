//
// What nvcc includes by itself.
#ifdef __HIP__
#include "cuda_runtime.h"
#endif
