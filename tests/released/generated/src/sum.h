#pragma once

__device__ inline int sum(int v) { return v + __shfl_down_sync(0xffffffff, v, 1); }
