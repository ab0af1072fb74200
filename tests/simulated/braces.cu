#include "expect.cuh"

template <class T> __host__ __device__ T first(int value) { T vector{value}; return vector; }
template <class T> __device__ T cleared() { T vector = {0}; return vector; }
#define NEXT(T, name, from) T name = {from + 1}

__global__ void fill(int value) {
  NEXT(char1, narrow, value);
  EXPECT(first<float4>(value).x == 3 && first<float4>(value).w == 0 && first<int2>(value).y == 0);
  EXPECT(cleared<float2>().y == 0 && narrow.x == 4 && first<int>(value) == 3);
}

int main() {
  fill<<<1, 1>>>(3 + first<int3>(7).z);
  return verdict();
}
