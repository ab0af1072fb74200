// What only the compiler can see: conversions with no cast in sight, overloads, and values that one lane sets.
#include <type_traits>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "expect.cuh"

#ifndef MASK1
#define MASK1 0x0f
#endif
enum Field { HW_ID = 1 };

#define NARROWED(value) ((unsigned char)(value))
#define VOTE(kind, test) __##kind##_sync(0xFFFFFFFFUL, test)
__device__ int level(signed char value) { return value; }
template <class Target, class Origin> __device__ Target as(Origin value) { return value; }
template <class Value> __device__ Value broadcast(Value value) { return __shfl_sync(~0ull, value, 0); }

__global__ void convert(int* tickets) {
  const half large = __float2half(given(300.0f));
  const __nv_bfloat16 wide = __float2bfloat16(given(1e10f));
  EXPECT(NARROWED(large * large) == 255 && NARROWED(-large) == 0 && level(large) == 127);
  EXPECT(as<int>(wide) == 0x7fffffff && as<unsigned short>(-wide) == 0 && level(wide) == 127);
  EXPECT(__bfloat16_as_ushort(as<__nv_bfloat16>(given(0x2020001))) == 0x4c01);
  EXPECT(__bfloat16_as_ushort(as<__nv_bfloat16>(given(0x202000000000001ll))) == 0x5c01);

  float sine, cosine;
  sincos(given(0.0f), &sine, &cosine);
  EXPECT(sine == 0 && cosine == 1 && (0x1234 & MASK1 << HW_ID) == 0x14);
  static_assert(std::is_same<decltype(rsqrt(sine) + j0(sine) + exp10(sine)), float>::value, "");

  EXPECT(VOTE(any, threadIdx.x == 40) == (threadIdx.x >= 32));
  int ticket;
  if (threadIdx.x % 32 == 0) ticket = atomicAdd(tickets, 1);
  EXPECT(broadcast(ticket) < 2);
}

int main() {
  int* tickets;
  cudaMalloc(&tickets, sizeof *tickets);
  cudaMemset(tickets, 0, sizeof *tickets);
  convert<<<1, 64>>>(tickets);
  return verdict();
}
