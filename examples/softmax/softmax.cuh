// The softmax of each row of a matrix, with one warp for a row.
#pragma once

constexpr int kColumns = 128;
constexpr int kRowsPerBlock = 4;

__device__ inline float fast_exp(float x) {
  float power;
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(power) : "f"(x * 1.442695f));
  return power;
}

struct Max { __device__ float operator()(float a, float b) const { return fmaxf(a, b); } };
struct Sum { __device__ float operator()(float a, float b) const { return a + b; } };

template <class T>
struct Warp {
  template <class Combine>
  static __device__ T reduce(T value) {
    for (int step = warpSize / 2; step > 0; step /= 2) value = Combine()(value, __shfl_xor_sync(0xffffffff, value, step));
    return value;
  }
};

template <class T>
__global__ void softmax(T* matrix) {
  const int warp = threadIdx.x / warpSize, lane = threadIdx.x % warpSize;
  T* row = matrix + (blockIdx.x * kRowsPerBlock + warp) * kColumns;

  T largest = -INFINITY, sum = 0;
  for (int i = lane; i < kColumns; i += warpSize) largest = fmaxf(largest, row[i]);
  largest = Warp<T>::reduce<Max>(largest);
  for (int i = lane; i < kColumns; i += warpSize) sum += row[i] = fast_exp(row[i] - largest);
  sum = Warp<T>::reduce<Sum>(sum);
  for (int i = lane; i < kColumns; i += warpSize) row[i] /= sum;
}
