// CUB's warp-striped arrangement, votes and shuffles span 32 lanes.
#include <cub/cub.cuh>

#include "expect.cuh"

constexpr int ITEMS = 3;
__device__ int tile[128 * ITEMS];

template <int Threads>
__global__ void exchange() {
  const int thread = threadIdx.x, lanes = Threads < 32 ? Threads : 32;
  using Exchange = cub::BlockExchange<double, Threads, ITEMS>;
  __shared__ typename Exchange::TempStorage storage;
  double blocked[ITEMS], striped[ITEMS];
  for (int item = 0; item < ITEMS; ++item) blocked[item] = thread * ITEMS + item;
  Exchange(storage).BlockedToWarpStriped(blocked, striped);
  for (int item = 0; item < ITEMS; ++item) EXPECT(striped[item] == thread / 32 * 32 * ITEMS + thread % 32 + item * lanes);
  __syncthreads();
  Exchange(storage).WarpStripedToBlocked(striped, striped);
  for (int item = 0; item < ITEMS; ++item) EXPECT(striped[item] == blocked[item]);
}

__global__ void store_and_load(int size) {
  const int thread = threadIdx.x, first = thread / 32 * 32 * ITEMS + thread % 32;
  int items[ITEMS] = {first + 1, first + 33, first + 65};
  cub::StoreDirectWarpStriped(thread, tile, items, size);
  __syncthreads();
  for (int at = thread; at < 128 * ITEMS; at += 128) EXPECT(tile[at] == (at < size ? at + 1 : 0));
  cub::LoadDirectWarpStriped(thread, tile, items, size, -1);
  for (int item = 0; item < ITEMS; ++item) EXPECT(items[item] == (first + 32 * item < size ? first + 32 * item + 1 : -1));
}

__global__ void vote_and_shuffle() {
  const int thread = threadIdx.x, lane = thread % 32;
  EXPECT(cub::WARP_BALLOT(lane == 1, ~0u) == 2 && cub::WARP_ANY(thread == 1, ~0u) == (thread < 32));
  EXPECT(cub::WARP_ALL(thread < 32, ~0u) == (thread < 32));
  EXPECT(cub::ShuffleDown<32>(thread, 2, 15, ~0u) == (lane + 2 <= 15 ? thread + 2 : thread));
  EXPECT(cub::ShuffleUp<32>(thread, 2, 8, ~0u) == (lane - 2 >= 8 ? thread - 2 : thread));
  EXPECT(cub::ShuffleDown<8>(thread + .5, 2, 7, ~0u) == (lane % 8 < 6 ? thread + 2 : thread) + .5);
  EXPECT(cub::ShuffleUp<8>(thread, 1, 0, ~0u) == (lane % 8 ? thread - 1 : thread));
}

// A block of 96 threads is no whole number of waves.
__global__ void transpose() {
  using Load = cub::BlockLoad<int, 96, ITEMS, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using Store = cub::BlockStore<int, 96, ITEMS, cub::BLOCK_STORE_WARP_TRANSPOSE>;
  __shared__ typename Load::TempStorage for_load;
  __shared__ typename Store::TempStorage for_store;
  int items[ITEMS];
  Load(for_load).Load(tile, items);
  for (int item = 0; item < ITEMS; ++item) EXPECT(items[item]++ == threadIdx.x * ITEMS + item + 1);
  __syncthreads();
  Store(for_store).Store(tile, items);
  __syncthreads();
  EXPECT(tile[threadIdx.x] == threadIdx.x + 2);
}

int main() {
  vote_and_shuffle<<<1, 128>>>();
  exchange<128><<<1, 128>>>();
  exchange<16><<<1, 16>>>();
  store_and_load<<<1, 128>>>(300);
  transpose<<<1, 96>>>();
  return verdict();
}
