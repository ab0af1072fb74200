// CUB's warp-striped arrangement is striped over 32 lanes.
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

int main() {
  exchange<128><<<1, 128>>>();
  exchange<16><<<1, 16>>>();
  store_and_load<<<1, 128>>>(300);
  return verdict();
}
