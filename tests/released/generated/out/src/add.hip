#define HIPIFY_USE_WARP
#include "../hipify_compat.h"
#include "sum.h"

__global__ void add(int* v) { *v = sum(*v); }
