// The softmax of each row of a matrix, with one warp for a row.
#pragma once

constexpr int kColumns = 128;
constexpr int kRowsPerBlock = 4;

__device__ inline float fast_exp(float x) {
  float power;
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(power) : "f"(x * 1.442695f));
  return power;
}

template <class Combine>
__device__ float across_warp(float value, Combine combine) {
  for (int step = warpSize / 2; step > 0; step /= 2) value = combine(value, __shfl_xor_sync(0xffffffff, value, step));
  return value;
}

__global__ void softmax(float* matrix) {
  __shared__ alignas(16) float rows[kRowsPerBlock][kColumns];
  const int warp = threadIdx.x / warpSize, lane = threadIdx.x % warpSize;
  float* row = matrix + (blockIdx.x * kRowsPerBlock + warp) * kColumns;

  float largest = -INFINITY, sum = 0;
  for (int i = lane; i < kColumns; i += warpSize) largest = fmaxf(largest, rows[warp][i] = row[i]);
  largest = across_warp(largest, [](float a, float b) { return fmaxf(a, b); });
  for (int i = lane; i < kColumns; i += warpSize) sum += rows[warp][i] = fast_exp(rows[warp][i] - largest);
  sum = across_warp(sum, [](float a, float b) { return a + b; });
  for (int i = lane; i < kColumns; i += warpSize) row[i] = rows[warp][i] / sum;
}
