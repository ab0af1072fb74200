// PTX's loads, stores, copies and atomics.
#include "expect.cuh"

__device__ __align__(16) uint32_t words[8] = {0x80f1, 2, 3, 4, 5, 6, 7, 8};
__device__ uint32_t totals[6];
__device__ double sum;

__global__ void accesses() {
  __shared__ __align__(16) uint32_t tile[12];
  uint32_t a, b, c, d;
  uint64_t wide;
  float real;
  asm volatile("ld.global.s8 %0, [%1];" : "=r"(a) : "l"(words)); EXPECT(a == 0xfffffff1);
  asm volatile("ld.global.nc.L2::128B.u16 %0, [%1+0];" : "=l"(wide) : "l"(words)); EXPECT(wide == 0x80f1);
  asm volatile("ld.f32 %0, [%1 + -4];" : "=f"(real) : "l"(words + 2)); EXPECT(__float_as_uint(real) == 2);
  asm volatile("ld.acquire.sys.global.v4.b32 {%0, %1, %2, %3}, [%4+%5];" : "=r"(a), "=r"(b), "=r"(c), "=r"(d) : "l"(words), "n"(16));
  EXPECT(a == 5 && b == 6 && c == 7 && d == 8);
  asm volatile("st.release.gpu.u8 [%0+5], %1;" ::"l"(words), "r"(0x301) : "memory"); EXPECT(words[1] == 0x102);
  asm volatile("st.global.cs.v2.f32 [%0], {%1, 1.0};" ::"l"(words + 6), "f"(2.f) : "memory");
  EXPECT(words[6] == 0x40000000 && words[7] == 0x3f800000);
  // The address is read before either of the registers that it came from is written.
  uint64_t address = uint64_t(words + 2), other;
  asm volatile("ld.v2.u32 {%0, %1}, [%2];" : "=l"(address), "=l"(other) : "l"(address)); EXPECT(address == 3 && other == 4);

  uint32_t start;
  asm("{ .reg .u64 offset; cvta.to.shared.u64 offset, %1; cvt.u32.u64 %0, offset; }" : "=r"(start) : "l"(tile));
  EXPECT(start == __cvta_generic_to_shared(tile) && __cvta_shared_to_generic(start + 4) == tile + 1);
  asm("cvta.shared.u64 %0, %1;" : "=l"(wide) : "l"(uint64_t(start))); EXPECT(wide == uint64_t(tile));
  for (uint32_t& each : tile) each = 99;
  asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16;" ::"r"(start), "l"(words));
  asm volatile("cp.async.ca.shared.global [%0+16], [%1], %2, %3;" ::"r"(start), "l"(words + 2), "n"(8), "r"(given(4)));
  asm volatile("{ .reg .pred p; setp.eq.u32 p, %2, 0; cp.async.ca.shared.global [%0+24], [%1], 4, p; }" ::"r"(start), "l"(words), "r"(given(0)));
  asm volatile("cp.async.commit_group;");
  asm volatile("cp.async.wait_group %0;" ::"n"(0) : "memory");
  EXPECT(tile[0] == 0x80f1 && tile[3] == 4 && tile[4] == 3 && tile[5] == 0 && tile[6] == 0 && tile[7] == 99);
  asm volatile("st.shared.v2.u16 [%0+32], {1, 2};" ::"r"(start) : "memory"); EXPECT(tile[8] == 0x20001);
  asm volatile("ld.volatile.shared::cta.u32 %0, [%1+12];" : "=r"(a) : "r"(start) : "memory"); EXPECT(a == 4);
  asm volatile("atom.shared.cas.b16 %0, [%1+34], 2, 7;" : "=h"(*reinterpret_cast<uint16_t*>(&a)) : "r"(start) : "memory");
  EXPECT(tile[8] == 0x70001);
  asm volatile("atom.shared.exch.b32 %0, [%1], 0;" : "=r"(a) : "r"(start) : "memory"); EXPECT(a == 0x80f1 && tile[0] == 0);
  asm volatile("atom.shared.dec.u32 %0, [%1], 9;" : "=r"(a) : "r"(start) : "memory"); EXPECT(a == 0 && tile[0] == 9);
  asm volatile("prefetch.global.L2 [%0];" ::"l"(words));
}

__global__ void atomics() {
  uint32_t before;
  asm volatile("atom.relaxed.gpu.global.add.u32 %0, [%1], 2;" : "=r"(before) : "l"(totals) : "memory"); EXPECT(before % 2 == 0);
  asm volatile("red.release.sys.min.s32 [%0+4], %1;" ::"l"(totals), "r"(5 - int(threadIdx.x)) : "memory");
  asm volatile("red.global.inc.u32 [%0+8], 6;" ::"l"(totals) : "memory");
  asm volatile("red.global.add.noftz.f16x2 [%0+12], %1;" ::"l"(totals), "r"(0x3c004000) : "memory");
  asm volatile("red.global.add.f32 [%0+16], 0.5;" ::"l"(totals) : "memory");
  asm volatile("red.add.f64 [%0], %1;" ::"l"(&sum), "d"(0.25) : "memory");
  asm volatile("membar.gl;");
  asm volatile("bar.sync 0;" ::: "memory");
  EXPECT(totals[0] == 192 && int(totals[1]) == -90 && totals[2] == 96 % 7 && totals[3] == 0x56005a00);
  EXPECT(__uint_as_float(totals[4]) == 48 && sum == 24);
  asm volatile("{ .reg .pred p; setp.lt.u32 p, %1, 70; bar.red.popc.u32 %0, 0, p; }" : "=r"(before) : "r"(threadIdx.x)); EXPECT(before == 70);
}

int main() {
  accesses<<<1, 1>>>();
  atomics<<<1, 96>>>();
  return verdict();
}
