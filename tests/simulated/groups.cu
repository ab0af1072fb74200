// A cooperative group never reaches past its warp of 32 lanes.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "expect.cuh"

namespace cg = cooperative_groups;

__global__ void coalesced() {
  const int thread = threadIdx.x, first = thread / 32 * 32;
  const auto all = cg::coalesced_threads();
  EXPECT(all.size() == 32 && all.thread_rank() == thread % 32 && all.shfl(thread, 0) == first);
  EXPECT(all.shfl_down(thread, 1) == (thread % 32 == 31 ? thread : thread + 1));
  EXPECT(all.shfl_up(thread, 1) == (thread % 32 == 0 ? thread : thread - 1));
  EXPECT(~all.ballot(1) == 0 && all.match_any(thread / 16) == 0xffffu << (thread & 16));
  EXPECT(all.any(thread == 40) == (first == 32) && all.all(thread < 32) == (first == 0));
  if (thread % 4 == 1) {
    const auto some = cg::coalesced_threads();
    const int rank = thread % 32 / 4;
    EXPECT(some.size() == 8 && some.thread_rank() == rank && some.shfl(thread, 7) == first + 29);
    EXPECT(some.ballot(rank % 2) == 0xaa && cg::reduce(some, 1, cg::plus<int>()) == 8);
    EXPECT(cg::exclusive_scan(some, 3) == 3 * rank && cg::labeled_partition(some, rank % 2).size() == 4);
    const auto pair = cg::tiled_partition(some, 2);
    EXPECT(pair.size() == 2 && pair.shfl(rank, 0) == rank / 2 * 2);
  }
}

template <class Tile>
__device__ int highest_voter(const Tile& tile, bool votes) { return 31 - __clz(tile.ballot(votes)); }

__global__ void tiles() {
  const int thread = threadIdx.x, first = thread / 32 * 32;
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  const auto eight = cg::tiled_partition<8>(cg::this_thread_block());
  EXPECT(highest_voter(warp, thread % 32 < 5) == 4 && __popc(~eight.ballot(1)) == 24);
  int is_same;
  EXPECT(~warp.match_all(first, is_same) == 0 && is_same && sizeof(warp.match_any(thread)) == 4);
  EXPECT(warp.shfl(thread, given(35)) == first + 3 && warp.shfl_xor(thread, given(32)) == thread);
  EXPECT(warp.shfl_xor(thread, given(33)) == (thread ^ 1) && eight.shfl_down(thread, 8) == thread);
  EXPECT(cg::binary_partition(warp, thread % 4 == 0).size() == (thread % 4 == 0 ? 8 : 24));
  const auto side = cg::binary_partition(warp, thread % 4 == 0), whole = cg::binary_partition(eight, true);
  EXPECT(side.meta_group_size() == 2 && side.meta_group_rank() == (thread % 4 == 0));
  EXPECT(whole.meta_group_size() == 1 && whole.meta_group_rank() == 0 && whole.size() == 8);
  EXPECT(cg::binary_partition(side, thread % 32 < 16).size() == side.size() / 2);
  const auto labeled = cg::labeled_partition(warp, 9 - thread % 32 / 8);
  EXPECT(labeled.meta_group_size() == 4 && labeled.meta_group_rank() == thread % 32 / 8);
#if !defined(HIP_VERSION_MAJOR) || HIP_VERSION_MAJOR >= 7
  struct Best { double value; int place; };
  static __shared__ int places[128];
  EXPECT(warp.shfl_xor(Best{.5, thread}, 1).place == (thread ^ 1) && warp.shfl(places + thread, 2) == places + first + 2);
  EXPECT(eight.shfl(make_float2(0, thread), 1).y == thread / 8 * 8 + 1);
#endif
}

// Only the odd tiles go on, so none of this may wait for the whole block.
template <unsigned Size>
__global__ void wide_tiles() {
  __shared__ cg::block_tile_memory<256> scratch;
  __shared__ int posted[256];
  const int thread = threadIdx.x, rank = thread % Size, first = thread - rank;
  const cg::thread_block_tile<Size> tile = cg::tiled_partition<Size>(cg::this_thread_block(scratch));
  EXPECT(tile.size() == Size && tile.thread_rank() == rank);
  EXPECT(tile.meta_group_rank() == thread / Size && tile.meta_group_size() == 256 / Size);
  if (thread / Size % 2 == 0) return;
  posted[thread] = thread;
  cg::sync(tile);
  EXPECT(posted[first + Size - 1 - rank] == first + Size - 1 - rank && tile.shfl(thread, 45) == first + 45);
  EXPECT(tile.any(rank == 50) && !tile.any(false) && tile.all(true) && !tile.all(rank != 50));
  EXPECT(cg::reduce(tile, rank + .5, cg::plus<double>()) == Size * Size / 2 && cg::reduce(tile, thread, cg::less<int>()) == first);
  EXPECT(cg::inclusive_scan(tile, rank) == rank * (rank + 1) / 2 && cg::exclusive_scan(tile, rank + 1) == rank * (rank + 1) / 2);
#if !defined(HIP_VERSION_MAJOR) || HIP_VERSION_MAJOR >= 7
  const auto warp = cg::tiled_partition<32>(tile);
  EXPECT(warp.meta_group_rank() == rank / 32 && warp.meta_group_size() == Size / 32);
#endif
}

int main() {
  wide_tiles<64><<<1, 256>>>();
  wide_tiles<128><<<1, 256>>>();
  coalesced<<<1, 128>>>();
  tiles<<<1, 128>>>();
  return verdict();
}
