// Operations as programs use them. native.hip has the kernels of the same names, written for AMD's GPUs.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <cuda_pipeline.h>
#include <mma.h>

#include "kernel.h"

namespace cg = cooperative_groups;
using namespace nvcuda;

KERNEL butterfly_sum(float* p) {
  float sum = p[ME];
  for (int step = 16; step; step /= 2) sum += __shfl_xor_sync(~0u, sum, step);
  p[ME] = sum;
}
KERNEL downward_sum(float* p) {
  float sum = p[ME];
  for (int step = 16; step; step /= 2) sum += __shfl_down_sync(~0u, sum, step);
  p[ME] = sum;
}
KERNEL broadcast(float* p) { p[ME] = __shfl_sync(~0u, p[ME], 0); }
KERNEL reduce_add(int* p) { p[ME] = __reduce_add_sync(~0u, p[ME]); }
KERNEL count_votes(int* p) { p[ME] = __popc(__ballot_sync(~0u, p[ME] > 0)); }
KERNEL tile_sum(float* p) { p[ME] = cg::reduce(cg::tiled_partition<32>(cg::this_thread_block()), p[ME], cg::plus<float>()); }

KERNEL group_copy(const float4* from, float4* to) {
  __shared__ float4 all[1024];
  cg::memcpy_async(cg::this_thread_block(), all, from, sizeof all);
  cg::wait(cg::this_thread_block());
  to[ME] = all[ME * 3];
}
KERNEL pipeline_copy(const float4* from, float4* to) {
  __shared__ float4 all[256];
  __pipeline_memcpy_async(all + ME, from + ME, 16);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();
  to[ME] = all[255 - ME];
}
KERNEL ptx_copy(const float4* from, float4* to) {
  __shared__ float4 all[256];
  const unsigned address = __cvta_generic_to_shared(all + ME);
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16; cp.async.wait_all;" ::"r"(address), "l"(from + ME));
  __syncthreads();
  to[ME] = all[255 - ME];
}
KERNEL uncached_loads(const float4* from, float4* to) {
  float4 sum = __ldcg(from + ME);
  for (int row = 1; row < 4; ++row) {
    const float4 term = __ldcg(from + ME + 256 * row);
    sum = make_float4(sum.x + term.x, sum.y + term.y, sum.z + term.z, sum.w + term.w);
  }
  to[ME] = sum;
}

KERNEL dot_of_bytes(int* p, const int* a, const int* b) { p[ME] = __dp4a(a[ME], b[ME], p[ME]); }
KERNEL subtract_bytes(unsigned* p, const unsigned* a) { p[ME] = __vsubss4(p[ME], a[ME]); }
KERNEL byte_distances(unsigned* p, const unsigned* a) { p[ME] = __vsadu4(p[ME], a[ME]); }
KERNEL larger_shorts(unsigned* p, const unsigned* a) { p[ME] = __vmaxs2(p[ME], a[ME]); }
KERNEL permute_bytes(unsigned* p, const unsigned* a, const unsigned* by) { p[ME] = __byte_perm(p[ME], a[ME], by[ME]); }

KERNEL add_float(float* p, const float* a) { atomicAdd(p + ME % 7, a[ME]); }
KERNEL add_halves(__half2* p, const __half2* a) { atomicAdd(p + ME % 7, a[ME]); }
KERNEL add_bf16s(__nv_bfloat162* p, const __nv_bfloat162* a) { atomicAdd(p + ME % 7, a[ME]); }
KERNEL larger_halves(__half2* p, const __half2* a) { p[ME] = __hmax2(p[ME], a[ME]); }
KERNEL larger_half(__half* p, const __half* a) { p[ME] = __hmax(p[ME], a[ME]); }
KERNEL fused_bf16s(__nv_bfloat162* p, const __nv_bfloat162* a) { p[ME] = __hfma2(p[ME], a[ME], a[ME + 256]); }
KERNEL to_bf16(__nv_bfloat16* p, const float* a) { p[ME] = __float2bfloat16(a[ME]); }
KERNEL to_fp8(__nv_fp8_e4m3* p, const float* a) { p[ME] = __nv_fp8_e4m3(a[ME]); }
KERNEL from_fp8(const __nv_fp8_e4m3* p, float* a) { a[ME] = float(p[ME]); }
KERNEL quick_division(float* p) { p[ME] = __fdividef(p[ME], p[ME + 256]); }

KERNEL ptx_power(float* p) { asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(p[ME])); }
KERNEL ptx_inverse(float* p) { asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(p[ME])); }
KERNEL ptx_logic(unsigned* p) { asm("lop3.b32 %0, %0, 0x000f000f, 0x64006400, 0xea;" : "+r"(p[ME])); }
KERNEL ptx_fused_halves(unsigned* p) { asm("fma.rn.f16x2 %0, %0, %1, %2;" : "+r"(p[ME]) : "r"(p[ME + 256]), "r"(p[ME + 512])); }
KERNEL add_256_bits(unsigned* p, const unsigned* q) {
  unsigned sum[8], term[8];
  for (int i = 0; i < 8; ++i) sum[i] = p[ME * 8 + i], term[i] = q[ME * 8 + i];
  asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(sum[0]) : "r"(term[0]));
#pragma unroll
  for (int i = 1; i < 8; ++i) asm volatile("addc.cc.u32 %0, %0, %1;" : "+r"(sum[i]) : "r"(term[i]));
  for (int i = 0; i < 8; ++i) p[ME * 8 + i] = sum[i];
}

template <class Element, class Sum>
__device__ void multiply_tiles(const Element* a, const Element* b, Sum* c, int depth) {
  wmma::fragment<wmma::matrix_a, 16, 16, 16, Element, wmma::row_major> rows;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, Element, wmma::col_major> columns;
  wmma::fragment<wmma::accumulator, 16, 16, 16, Sum> sums;
  wmma::fill_fragment(sums, 0);
#pragma unroll 1
  for (int step = 0; step < depth; step += 16) {
    wmma::load_matrix_sync(rows, a + ME / 32 * 16 * depth + step, depth);
    wmma::load_matrix_sync(columns, b + step, depth);
    wmma::mma_sync(sums, rows, columns, sums);
  }
  wmma::store_matrix_sync(c + ME / 32 * 256, sums, 16, wmma::mem_row_major);
}
KERNEL wmma_halves(const __half* a, const __half* b, float* c, int depth) { multiply_tiles(a, b, c, depth); }
KERNEL wmma_bf16s(const __nv_bfloat16* a, const __nv_bfloat16* b, float* c, int depth) { multiply_tiles(a, b, c, depth); }
KERNEL wmma_bytes(const signed char* a, const signed char* b, int* c, int depth) { multiply_tiles(a, b, c, depth); }

KERNEL mma_halves(const uint4* a, const uint2* b, float4* c) {
  const uint4 x = a[ME];
  const uint2 y = b[ME];
  float4 d = c[ME];
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
               : "+f"(d.x), "+f"(d.y), "+f"(d.z), "+f"(d.w) : "r"(x.x), "r"(x.y), "r"(x.z), "r"(x.w), "r"(y.x), "r"(y.y));
  c[ME] = d;
}
KERNEL mma_bytes(const uint4* a, const uint2* b, int4* c) {
  const uint4 x = a[ME];
  const uint2 y = b[ME];
  int4 d = c[ME];
  asm volatile("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
               : "+r"(d.x), "+r"(d.y), "+r"(d.z), "+r"(d.w) : "r"(x.x), "r"(x.y), "r"(x.z), "r"(x.w), "r"(y.x), "r"(y.y));
  c[ME] = d;
}
