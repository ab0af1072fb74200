#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include <functional>
#include <numeric>

namespace cg = cooperative_groups;

__global__ void qualified(int* numbers) {
  __shared__ int copy[32];
  auto block = cg::this_thread_block();
  auto tile = cg::tiled_partition<32>(block);
  cg::memcpy_async(block, copy, numbers, sizeof copy);
  cg::memcpy_async(block, copy, 32, numbers, 16);
  cg::wait(block);
  numbers[0] = cg::reduce(tile, copy[0], cg::plus<int>()) + cg::reduce(cg::coalesced_threads(), copy[1], cg::greater<int>());
  numbers[1] = cg::inclusive_scan(tile, copy[2]) + cg::exclusive_scan(tile, copy[3], cg::bit_xor<int>());
  numbers[2] = cg::this_grid().block_rank();
}

__global__ void unqualified(int* numbers) {
  using namespace cooperative_groups;
  auto tile = tiled_partition<16>(this_thread_block());
  numbers[0] = reduce(tile, numbers[1], less<int>()) + inclusive_scan(tile, numbers[2], plus<int>()) + exclusive_scan(tile, 1);
}

int on_host(int* first, int* last) { return std::reduce(first, last, 0, std::plus<int>()) + std::less<int>()(1, 2); }
