// Calls the helpers that are templates or overloads, so that the compiler generates code for them.
namespace cg = cooperative_groups;

template <class Scalar, class Pair>
__device__ void small_floats(Scalar* scalars, Pair* pairs) {
  scalars[0] = __hfma_relu(__hadd_rn(scalars[0], htanh(scalars[1])), __hmax_nan(scalars[2], scalars[3]), __ldg(scalars));
  pairs[0] = __hcmadd(__hmax2(pairs[0], h2tanh(pairs[1])), __hfma2_sat(pairs[1], pairs[2], pairs[3]), __ldcs(pairs));
  atomicAdd(scalars, hipify_shfl_xor_sync(__hlt2_mask(pairs[0], pairs[1]), scalars[1], 1));
  atomicAdd_block(pairs, hipify_shfl_down(pairs[1], 1));
}

__global__ void uses(int* ints, unsigned short* shorts, float4* vectors, double* reals, __half* halves, __hip_bfloat16* brains) {
  small_floats(halves, reinterpret_cast<__half2*>(halves));
  small_floats(brains, reinterpret_cast<__hip_bfloat162*>(brains));
  const auto block = cg::this_thread_block();
  const auto tile = cg::tiled_partition<32>(block);
  ints[0] = cg::reduce(tile, ints[0], cg::greater<int>()) + cg::exclusive_scan(cg::labeled_partition(tile, ints[1]), ints[2]);
  cg::memcpy_async(block, ints, ints + 64, 256);
  cg::wait(block);
  ints[1] = hipify_reduce_min_sync(hipify_match_any_sync(tile.ballot(1), reals[0]), ints[0]) + __vsadu4(ints[0], __popc(ints[1]));
  ints[2] = __nv_atomic_fetch_max(ints, __nv_atomic_load_n(ints + 1, __NV_ATOMIC_ACQUIRE), __NV_ATOMIC_RELAXED);
  reals[0] = __dsqrt_ru(__ddiv_rd(reals[0], __fmaf_rz(1, 2, vectors->x))) + atomicCAS(shorts, 1, 2);
  __stcg(vectors, atomicAdd(vectors + 1, __ldcg(vectors + 2)));
  __nanosleep(__isGlobal(ints));
  hipify_syncwarp();
}
