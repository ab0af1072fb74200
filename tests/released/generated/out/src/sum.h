#pragma once

#define HIPIFY_USE_WARP
#include "../hipify_compat.h"
#include <hip/hip_runtime.h>
__device__ inline int sum(int v) { return v + hipify_shfl_down_sync(0xffffffff, v, 1); }
