#pragma once

__device__ inline float warp_sum(float value) {
  for (int step = warpSize / 2; step > 0; step /= 2) value += __shfl_xor_sync(0xffffffff, value, step);
  return value;
}
