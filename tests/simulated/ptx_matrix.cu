// PTX's matrix instructions. Each register is filled by the PTX ISA's formula for its shape, and the result is
// compared with a plain product.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "expect.cuh"

// Every warp has its own matrices, of small whole numbers.
__device__ int a(int row, int step) { return (row * 7 + step * 3 + threadIdx.x / 32) % 11 - 5; }
__device__ int b(int step, int column) { return (step * 5 + column * column + threadIdx.x / 32) % 7 - 3; }
__device__ int c(int row, int column) { return row * 8 - column; }
__device__ int product(int row, int column, int depth) {
  int sum = c(row, column);
  for (int step = 0; step < depth; ++step) sum += a(row, step) * b(step, column);
  return sum;
}

__device__ uint32_t half_bits(int value) { return __half_as_ushort(__float2half(value)); }
__device__ uint32_t halves(int low, int high) { return half_bits(low) | half_bits(high) << 16; }
__device__ uint32_t brains(int low, int high) { return __float_as_uint(low) >> 16 | __float_as_uint(high); }

#define GROUP (threadIdx.x % 32 / 4)
#define MEMBER (threadIdx.x % 4)
template <class Sum>
__device__ void fill(Sum (&sums)[4]) {
  for (int i = 0; i < 4; ++i) sums[i] = c(GROUP + i / 2 * 8, MEMBER * 2 + i % 2);
}
template <class Sum>
__device__ void check(const Sum (&sums)[4], int count, int depth) {
  for (int i = 0; i < count; ++i) EXPECT(sums[i] == product(GROUP + i / 2 * 8, MEMBER * 2 + i % 2, depth));
}

__global__ void small_floats() {
  uint32_t left[4], right[2];
  float sums[4];
  const auto load = [&](auto pack) {
    for (int i = 0; i < 4; ++i) left[i] = pack(a(GROUP + i % 2 * 8, MEMBER * 2 + i / 2 * 8), a(GROUP + i % 2 * 8, MEMBER * 2 + i / 2 * 8 + 1));
    for (int i = 0; i < 2; ++i) right[i] = pack(b(MEMBER * 2 + i * 8, GROUP), b(MEMBER * 2 + i * 8 + 1, GROUP));
    fill(sums);
  };
  load([](int low, int high) { return brains(low, high); });
  asm("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(left[0]), "r"(left[1]), "r"(left[2]), "r"(left[3]), "r"(right[0]), "r"(right[1]));
  check(sums, 4, 16);

  load([](int low, int high) { return halves(low, high); });
  uint32_t packed[2] = {halves(sums[0], sums[1]), halves(sums[2], sums[3])};
  asm("mma.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 {%0,%1}, {%2,%3,%4,%5}, {%6,%7}, {%8,%9};"
      : "=r"(packed[0]), "=r"(packed[1])
      : "r"(left[0]), "r"(left[1]), "r"(left[2]), "r"(left[3]), "r"(right[0]), "r"(right[1]), "r"(packed[0]), "r"(packed[1]));
  for (int i = 0; i < 2; ++i) EXPECT(packed[i] == halves(product(GROUP + i * 8, MEMBER * 2, 16), product(GROUP + i * 8, MEMBER * 2 + 1, 16)));
  asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3]) : "r"(left[0]), "r"(left[1]), "r"(right[0]));
  check(sums, 4, 8);

  for (int i = 0; i < 4; ++i) left[i] = __float_as_uint(a(GROUP + i % 2 * 8, MEMBER + i / 2 * 4)) | 0x1fff;
  for (int i = 0; i < 2; ++i) right[i] = __float_as_uint(b(MEMBER + i * 4, GROUP));
  fill(sums);
  asm("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(left[0]), "r"(left[1]), "r"(left[2]), "r"(left[3]), "r"(right[0]), "r"(right[1]));
  check(sums, 4, 8);
}

__global__ void integers_and_doubles() {
  uint32_t left[4] = {}, right[2] = {};
  for (int i = 0; i < 16; ++i) left[i / 4] |= uint8_t(a(GROUP + i / 4 % 2 * 8, MEMBER * 4 + i % 4 + i / 8 * 16)) << i % 4 * 8;
  for (int i = 0; i < 8; ++i) right[i / 4] |= uint8_t(b(MEMBER * 4 + i % 4 + i / 4 * 16, GROUP)) << i % 4 * 8;
  int sums[4];
  fill(sums);
  asm("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
      : "r"(left[0]), "r"(left[1]), "r"(left[2]), "r"(left[3]), "r"(right[0]), "r"(right[1]));
  check(sums, 4, 32);
  asm("mma.sync.aligned.m8n8k16.row.col.satfinite.s32.u8.s8.s32 {%0,%1}, {%2}, {%3}, {%4,%5};"
      : "=r"(sums[0]), "=r"(sums[1]) : "r"(~0u), "r"(~0u), "r"(INT32_MIN + 5), "r"(0));
  EXPECT(sums[0] == INT32_MIN && sums[1] == -255 * 16);

  double reals[4];
  fill(reals);
  asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
      : "+d"(reals[0]), "+d"(reals[1]) : "d"(double(a(GROUP, MEMBER))), "d"(double(b(MEMBER, GROUP))));
  check(reals, 2, 4);
}

// Here each of the four products adds its own number to A.
__global__ void quads() {
  const int lane = threadIdx.x % 32, upper = lane / 16 * 4, own = lane / 4 % 4;
  uint32_t left[2], right[2];
  for (int i = 0; i < 2; ++i) left[i] = halves(a(upper + 2 * i, lane % 4) + own, a(upper + 2 * i + 1, lane % 4) + own);
  for (int i = 0; i < 2; ++i) right[i] = halves(b(2 * i, lane % 4 + upper), b(2 * i + 1, lane % 4 + upper));
  float d[8] = {};
  asm("mma.sync.aligned.m8n8k4.col.col.f32.f16.f16.f32 {%0,%1,%2,%3,%4,%5,%6,%7}, {%8,%9}, {%10,%11}, {%0,%1,%2,%3,%4,%5,%6,%7};"
      : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3]), "+f"(d[4]), "+f"(d[5]), "+f"(d[6]), "+f"(d[7])
      : "r"(left[0]), "r"(left[1]), "r"(right[0]), "r"(right[1]));
  for (int i = 0; i < 8; ++i) {
    const int row = (lane & 1) + (i & 2) + upper, column = (i & 4) + (lane & 2) + (i & 1);
    int sum = 0;
    for (int step = 0; step < 4; ++step) sum += (a(row, step) + own) * b(step, column);
    EXPECT(d[i] == sum);
  }
}

__global__ void moves() {
  __shared__ __align__(16) uint16_t rows[96][16];
  const uint32_t first = threadIdx.x / 32 * 32;
  for (int column = 0; column < 8; ++column) rows[threadIdx.x][column] = threadIdx.x * 8 + column;
  __syncwarp();
  const uint32_t address = __cvta_generic_to_shared(rows[threadIdx.x]);
  const auto at = [&](int block, int row, int column) -> uint32_t { return (first + block * 8 + row) * 8 + column; };
  uint32_t got[4], turned;
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];" : "=r"(got[0]), "=r"(got[1]), "=r"(got[2]), "=r"(got[3]) : "r"(address));
  for (int i = 0; i < 4; ++i) EXPECT(got[i] == (at(i, GROUP, MEMBER * 2) | at(i, GROUP, MEMBER * 2 + 1) << 16));
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(turned) : "r"(got[1]));
  asm volatile("ldmatrix.sync.aligned.x2.trans.m8n8.b16 {%0,%1}, [%2];" : "=r"(got[0]), "=r"(got[1]) : "l"(rows[threadIdx.x]));
  for (int i = 0; i < 2; ++i) EXPECT(got[i] == (at(i, MEMBER * 2, GROUP) | at(i, MEMBER * 2 + 1, GROUP) << 16));
  EXPECT(turned == got[1]);
  asm volatile("stmatrix.sync.aligned.m8n8.x1.shared.b16 [%0+16], {%1};" ::"r"(address), "r"(got[0]) : "memory");
  __syncwarp();
  EXPECT(rows[first + GROUP][8 + MEMBER] == at(0, MEMBER, GROUP));
}

int main() {
  small_floats<<<1, 96>>>();
  integers_and_doubles<<<1, 96>>>();
  quads<<<1, 96>>>();
  moves<<<1, 96>>>();
  return verdict();
}
