// The kernels of operations.cu as one would write them for AMD's GPUs. Their results may differ: fp8 has gfx942's own encoding,
// a matrix product has one tile for a whole wave, and no care is taken of lanes that have ended or of subnormal numbers.
#include <hip/hip_runtime.h>
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#include <hip/hip_fp8.h>

#include "kernel.h"

template <class Element, int Count> using vector = Element __attribute__((ext_vector_type(Count)));

template <int Control, class Value>
__device__ Value dpp(Value value) {
  return __builtin_bit_cast(Value, __builtin_amdgcn_update_dpp(0, __builtin_bit_cast(int, value), Control, 15, 15, true));
}
template <class Value>
__device__ Value sum_of_32(Value value) {
  value += dpp<0xb1>(value);
  value += dpp<0x4e>(value);
  value += dpp<0x141>(value);
  value += dpp<0x140>(value);
  return value + __builtin_bit_cast(Value, __builtin_amdgcn_ds_swizzle(__builtin_bit_cast(int, value), 0x401f));
}

KERNEL butterfly_sum(float* p) { p[ME] = sum_of_32(p[ME]); }
KERNEL downward_sum(float* p) {
  float sum = p[ME];
  for (int step = 16; step; step /= 2) sum += __shfl_down(sum, step, 32);
  p[ME] = sum;
}
KERNEL broadcast(float* p) { p[ME] = __shfl(p[ME], 0, 32); }
KERNEL reduce_add(int* p) { p[ME] = sum_of_32(p[ME]); }
KERNEL count_votes(int* p) { p[ME] = __popcll(__ballot(p[ME] > 0)); }
KERNEL tile_sum(float* p) { p[ME] = sum_of_32(p[ME]); }

KERNEL group_copy(const float4* from, float4* to) {
  __shared__ float4 all[1024];
  for (int at = ME; at < 1024; at += blockDim.x) all[at] = from[at];
  __syncthreads();
  to[ME] = all[ME * 3];
}
__device__ void reverse(const float4* from, float4* to) {
  __shared__ float4 all[256];
  all[ME] = from[ME];
  __syncthreads();
  to[ME] = all[255 - ME];
}
KERNEL pipeline_copy(const float4* from, float4* to) { reverse(from, to); }
KERNEL ptx_copy(const float4* from, float4* to) { reverse(from, to); }
KERNEL uncached_loads(const float4* from, float4* to) { to[ME] = from[ME] + from[ME + 256] + from[ME + 512] + from[ME + 768]; }

#ifdef __GFX11__
KERNEL dot_of_bytes(int* p, const int* a, const int* b) { p[ME] = __builtin_amdgcn_sudot4(true, a[ME], true, b[ME], p[ME], false); }
#else
KERNEL dot_of_bytes(int* p, const int* a, const int* b) { p[ME] = __builtin_amdgcn_sdot4(a[ME], b[ME], p[ME], false); }
#endif
KERNEL subtract_bytes(vector<signed char, 4>* p, const vector<signed char, 4>* a) { p[ME] = __builtin_elementwise_sub_sat(p[ME], a[ME]); }
KERNEL byte_distances(unsigned* p, const unsigned* a) { p[ME] = __builtin_amdgcn_sad_u8(p[ME], a[ME], 0); }
KERNEL larger_shorts(vector<short, 2>* p, const vector<short, 2>* a) { p[ME] = __builtin_elementwise_max(p[ME], a[ME]); }
KERNEL permute_bytes(unsigned* p, const unsigned* a, const unsigned* by) {
  const unsigned pairs = (by[ME] | by[ME] << 8) & 0x00ff00ff;
  p[ME] = __builtin_amdgcn_perm(a[ME], p[ME], (pairs | pairs << 4) & 0x07070707);
}

KERNEL add_float(float* p, const float* a) { unsafeAtomicAdd(p + ME % 7, a[ME]); }
KERNEL add_halves(__half2* p, const __half2* a) { unsafeAtomicAdd(p + ME % 7, a[ME]); }
KERNEL add_bf16s(__hip_bfloat162* p, const __hip_bfloat162* a) { unsafeAtomicAdd(p + ME % 7, a[ME]); }
KERNEL larger_halves(vector<_Float16, 2>* p, const vector<_Float16, 2>* a) { p[ME] = __builtin_elementwise_max(p[ME], a[ME]); }
KERNEL larger_half(__half* p, const __half* a) { p[ME] = __hmax(p[ME], a[ME]); }
KERNEL fused_bf16s(__hip_bfloat162* p, const __hip_bfloat162* a) { p[ME] = __hfma2(p[ME], a[ME], a[ME + 256]); }
KERNEL to_bf16(__hip_bfloat16* p, const float* a) { p[ME] = __float2bfloat16(a[ME]); }
KERNEL to_fp8(__hip_fp8_e4m3_fnuz* p, const float* a) { p[ME] = __hip_fp8_e4m3_fnuz(a[ME]); }
KERNEL from_fp8(const __hip_fp8_e4m3_fnuz* p, float* a) { a[ME] = float(p[ME]); }
KERNEL quick_division(float* p) { p[ME] *= __builtin_amdgcn_rcpf(p[ME + 256]); }

KERNEL ptx_power(float* p) { p[ME] = __builtin_amdgcn_exp2f(p[ME]); }
KERNEL ptx_inverse(float* p) { p[ME] = __builtin_amdgcn_rcpf(p[ME]); }
KERNEL ptx_logic(unsigned* p) { p[ME] = (p[ME] & 0x000f000f) | 0x64006400; }
KERNEL ptx_fused_halves(__half2* p) { p[ME] = __hfma2(p[ME], p[ME + 256], p[ME + 512]); }
KERNEL add_256_bits(unsigned* p, const unsigned* q) {
  unsigned sum[8], term[8], carry = 0;
  for (int i = 0; i < 8; ++i) sum[i] = p[ME * 8 + i], term[i] = q[ME * 8 + i];
  for (int i = 0; i < 8; ++i) p[ME * 8 + i] = __builtin_addc(sum[i], term[i], carry, &carry);
}

#ifdef __GFX9__
using Run = vector<_Float16, 4>;
KERNEL wmma_halves(const __half* a, const __half* b, float* c, int depth) {
  const unsigned lane = ME % 64, start = lane % 16 * depth + lane / 16 * 4;
  vector<float, 4> sums = {};
#pragma unroll 1
  for (int step = 0; step < depth; step += 16) {
    sums = __builtin_amdgcn_mfma_f32_16x16x16f16(*(Run*)(a + ME / 64 * 16 * depth + start + step), *(Run*)(b + start + step), sums, 0, 0, 0);
  }
  for (int i = 0; i < 4; ++i) c[ME / 64 * 256 + (lane / 16 * 4 + i) * 16 + lane % 16] = sums[i];
}
KERNEL mma_halves(const Run* a, const Run* b, vector<float, 4>* c) { c[ME] = __builtin_amdgcn_mfma_f32_16x16x16f16(a[ME], b[ME], c[ME], 0, 0, 0); }
#endif
#ifdef __gfx942__
KERNEL mma_bytes(const long* a, const long* b, vector<int, 4>* c) { c[ME] = __builtin_amdgcn_mfma_i32_16x16x32_i8(a[ME], b[ME], c[ME], 0, 0, 0); }
#endif
