// The warp functions, against CUDA's documented results, which are worked out for one 32-lane warp at a time.
#include <cuda_fp16.h>

#include "expect.cuh"

__device__ unsigned lane() { return threadIdx.x % 32; }
// The value in a lane of the calling thread's own warp.
__device__ int in_lane(unsigned other) { return int((threadIdx.x / 32 * 32 + other) * 37 % 11) - 4 + int(threadIdx.x / 32) * 3; }

__device__ void shuffles(unsigned members) {
  const int mine = in_lane(lane());
  const auto check = [&](int got, unsigned source) { EXPECT(!(members >> source & 1) || got == in_lane(source)); };
  const unsigned steps[] = {0, 1, 3, 8, 16, 31};
  for (unsigned size = 1; size <= 32; size *= 2) {
    const unsigned first = lane() / size * size, last = first + size - 1;
    for (unsigned step : steps) {
      check(__shfl_sync(members, mine, step + size, size), first + step % size);
      check(__shfl_up_sync(members, mine, step, size), lane() < first + step ? lane() : lane() - step);
      check(__shfl_down_sync(members, mine, step, size), lane() + step > last ? lane() : lane() + step);
      check(__shfl_xor_sync(members, mine, step, size), (lane() ^ step) > last ? lane() : lane() ^ step);
    }
  }
  const unsigned leader = __ffs(members) - 1;
  check(__shfl_down_sync(members, mine, warpSize / 2), lane() < 16 ? lane() + 16 : lane());
  EXPECT(__shfl_sync(members, mine * 1e100, leader) == in_lane(leader) * 1e100);
  EXPECT(__half2float(__shfl_sync(members, __float2half(mine), leader)) == in_lane(leader));
}

__device__ void votes(unsigned members) {
  const int mine = in_lane(lane());
  unsigned positive = 0, equal = 0, either = 0, both = ~0u, odd = 0;
  int sum = 0, least = INT32_MAX, most = INT32_MIN;
  for (unsigned other = 0; other < 32; ++other) {
    if (!(members >> other & 1)) continue;
    const int value = in_lane(other);
    positive |= unsigned(value > 0) << other;
    equal |= unsigned(value == mine) << other;
    sum += value, either |= value, both &= value, odd ^= value;
    least = min(value, least);
    most = max(value, most);
  }
  const bool is_upper = threadIdx.x >= 32;
  EXPECT(__ballot_sync(members, mine > 0) == positive);
  EXPECT(__any_sync(members, is_upper) == is_upper);
  EXPECT(__all_sync(members, is_upper) == is_upper);
  EXPECT(__uni_sync(members, is_upper));
  EXPECT(__all_sync(members, mine > 0) == (positive == members));
  EXPECT(__match_any_sync(members, mine) == equal);
  EXPECT(__match_any_sync(members, mine * (1ll << 40)) == equal);
  int agree;
  EXPECT(__match_all_sync(members, int(is_upper), &agree) == members && agree);
  EXPECT(__match_all_sync(members, mine, &agree) == (equal == members ? members : 0));
  EXPECT(__reduce_add_sync(members, mine) == sum);
  EXPECT(__reduce_min_sync(members, mine) == least);
  EXPECT(__reduce_max_sync(members, mine) == most);
  EXPECT(__reduce_and_sync(members, unsigned(mine)) == both);
  EXPECT(__reduce_or_sync(members, unsigned(mine)) == either);
  EXPECT(__reduce_xor_sync(members, unsigned(mine)) == odd);
  __syncwarp(members);
}

// The lanes in a warp's mask run the functions together, and the others have left.
__global__ void only(unsigned lower, unsigned upper) {
  const unsigned members = threadIdx.x < 32 ? lower : upper;
  if (!(members >> lane() & 1)) return;
  EXPECT(__activemask() == members);
  shuffles(members);
  votes(members);
}

__global__ void on_two_branches() {
  if (threadIdx.x < 32) shuffles(~0u);
  else votes(~0u);
}

// Every lane runs, and each half of a warp names only itself.
__global__ void in_halves() { votes(lane() < 16 ? 0xffffu : 0xffff0000u); }

int main() {
  for (unsigned members : {~0u, 0xffffu, 0xaaaaaaaau, 0x80010006u}) {
    only<<<1, 96>>>(members, members);
    only<<<1, 64>>>(members, 0xfff0u);
  }
  // The block ends inside a warp.
  only<<<1, 52>>>(~0u, 0xfffffu);
  on_two_branches<<<1, 64>>>();
  in_halves<<<1, 64>>>();

  cudaDeviceProp properties;
  int size, threads;
  cudaGetDeviceProperties(&properties, 0);
  cudaDeviceGetAttribute(&size, cudaDevAttrWarpSize, 0);
  cudaDeviceGetAttribute(&threads, cudaDevAttrMaxThreadsPerBlock, 0);
  return verdict() || size != 32 || properties.warpSize != 32 || threads != 1024;
}
