// Counts the expectations that a program checks in its kernels, and prints the first few that fail.
#pragma once
#include <cstdint>
#include <cstdio>

__device__ unsigned expectations, failures;

__device__ __noinline__ void expect(bool holds, int line) {
  atomicAdd(&expectations, 1u);
  if (!holds && atomicAdd(&failures, 1u) < 20) printf("thread %d fails line %d\n", int(threadIdx.x), line);
}
#define EXPECT(...) expect((__VA_ARGS__), __LINE__)

// Hides a constant from the optimiser.
template <class Value>
__device__ __noinline__ Value given(Value value) {
  volatile Value hidden = value;
  return hidden;
}

// The exit status. A program that checks nothing fails too.
inline int verdict() {
  unsigned checked = 0, failed = 0;
  cudaDeviceSynchronize();
  cudaMemcpyFromSymbol(&checked, expectations, sizeof checked);
  cudaMemcpyFromSymbol(&failed, failures, sizeof failed);
  printf("%u of %u expectations failed\n", failed, checked);
  return failed != 0 || checked == 0;
}
