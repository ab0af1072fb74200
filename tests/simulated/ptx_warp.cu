// PTX's shuffles and votes stay within a warp of 32 lanes.
#include "expect.cuh"

__global__ void exchanges() {
  const uint32_t self = threadIdx.x, first = self / 32 * 32;
  uint32_t lane, got, mask;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane)); EXPECT(lane == self % 32);
  asm("{ .reg .b32 below; mov.b32 below, %%lanemask_lt; and.b32 %0, below, %1; }" : "=r"(got) : "r"(~0u)); EXPECT(got == (1u << lane) - 1);
  asm volatile("shfl.sync.bfly.b32 %0, %1, 16, 0x1f, 0xffffffff;" : "=r"(got) : "r"(self)); EXPECT(got == (self ^ 16));
  asm volatile("shfl.sync.idx.b32 %0, %1, 3, 0x181f, -1;" : "=r"(got) : "r"(self)); EXPECT(got == self / 8 * 8 + 3);
  asm volatile("shfl.sync.down.b32 %0, %1, 4, 31, -1;" : "=r"(got) : "r"(self)); EXPECT(got == (lane < 28 ? self + 4 : self));
  float scan = 1;
  for (int gap = 1; gap < 32; gap *= 2) {
    asm volatile("{ .reg .f32 r0; .reg .pred p; shfl.sync.up.b32 r0|p, %0, %1, 0, -1; @p add.f32 %0, r0, %0; }" : "+f"(scan) : "r"(gap));
  }
  EXPECT(scan == lane + 1);
  asm volatile("{ .reg .pred p; setp.lt.u32 p, %1, 40; vote.sync.ballot.b32 %0, !p, -1; }" : "=r"(got) : "r"(self));
  EXPECT(got == (first == 0 ? 0 : first == 32 ? 0xffffff00 : ~0u));
  asm volatile("{ .reg .pred p; setp.lt.u32 p, %1, 40; vote.sync.uni.pred p, p, -1; selp.u32 %0, 1, 0, p; }" : "=r"(got) : "r"(self));
  EXPECT(got == (first != 32));
  asm volatile("match.any.sync.b32 %0, %1, -1;" : "=r"(got) : "r"(self % 2)); EXPECT(got == 0x55555555u << self % 2);
  asm volatile("{ .reg .pred p; match.all.sync.b32 %0|p, %2, -1; selp.u32 %1, 1, 0, p; }" : "=r"(mask), "=r"(got) : "r"(first));
  EXPECT(mask == ~0u && got == 1);
  asm volatile("redux.sync.max.s32 %0, %1, -1;" : "=r"(got) : "r"(self)); EXPECT(got == first + 31);
  asm volatile("bar.warp.sync -1;");
  if (lane < 3) {
    asm volatile("activemask.b32 %0;" : "=r"(mask));
    EXPECT(mask == 7);
  }
}

int main() {
  exchanges<<<1, 96>>>();
  return verdict();
}
