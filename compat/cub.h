// CUB's warp-striped arrangement, over 32 lanes. hipCUB's is striped over the whole wave.
#if HIPIFY_AMD_KERNELS
namespace hipify {
// Where a thread's item is in the block's tile.
__device__ inline int striped_place(int thread, int item, int count) { return (thread & ~31) * count + (thread & 31) + item * 32; }

// Between the blocked arrangement, in which a lane holds items in a row, and the striped one.
template <bool IsFromBlocked, class Input, class Output, int Count>
__device__ inline void exchange(const Input (&input)[Count], Output (&output)[Count]) {
  const unsigned threads = blockDim.x * blockDim.y * blockDim.z, lanes = threads < 32 ? threads : 32;
  Input items[Count];
  for (int item = 0; item < Count; ++item) items[item] = input[item];
  for (int item = 0; item < Count; ++item) {
    const unsigned place = IsFromBlocked ? item * lanes + hipify_lane_id() : hipify_lane_id() * Count + item;
    const unsigned lane = IsFromBlocked ? place / Count : place % lanes;
    const unsigned wanted = IsFromBlocked ? place % Count : place / lanes;
    for (unsigned slot = 0; slot < Count; ++slot) {
      const Input offered = read_lane(items[slot], lane);
      if (slot == wanted) output[item] = offered;
    }
  }
}
}  // namespace hipify

template <class Value, int Count, class Iterator>
__device__ inline void hipify_load_warp_striped(int thread, Iterator tile, Value (&items)[Count], int size = __INT_MAX__) {
  for (int item = 0; item < Count; ++item) {
    const int place = hipify::striped_place(thread, item, Count);
    if (place < size) items[item] = tile[place];
  }
}
template <class Value, class Filler, int Count, class Iterator>
__device__ inline void hipify_load_warp_striped(int thread, Iterator tile, Value (&items)[Count], int size, Filler filler) {
  for (Value& item : items) item = filler;
  hipify_load_warp_striped(thread, tile, items, size);
}
template <class Value, int Count, class Iterator>
__device__ inline void hipify_store_warp_striped(int thread, Iterator tile, Value (&items)[Count], int size = __INT_MAX__) {
  for (int item = 0; item < Count; ++item) {
    const int place = hipify::striped_place(thread, item, Count);
    if (place < size) tile[place] = items[item];
  }
}

#define HIPIFY_CUB_EXCHANGE(name, member, is_from_blocked)                                                \
  template <class Exchange, class Input, class Output, int Count>                                     \
  __device__ inline void name(Exchange&&, const Input (&input)[Count], Output (&output)[Count]) {     \
    hipify::exchange<is_from_blocked>(input, output);                                                 \
  }                                                                                                   \
  template <class Exchange, class Value, int Count>                                                   \
  __device__ inline void name(Exchange&&, Value (&items)[Count]) {                                    \
    hipify::exchange<is_from_blocked>(items, items);                                                  \
  }
#elif defined(__CUDACC__)
#define hipify_load_warp_striped cub::LoadDirectWarpStriped
#define hipify_store_warp_striped cub::StoreDirectWarpStriped
#define HIPIFY_CUB_EXCHANGE(name, member, is_from_blocked) \
  template <class Exchange, class... Items>            \
  __device__ inline void name(Exchange&& exchange, Items&... items) { exchange.member(items...); }
#endif
#ifdef HIPIFY_CUB_EXCHANGE
HIPIFY_CUB_EXCHANGE(hipify_blocked_to_warp_striped, BlockedToWarpStriped, true)
HIPIFY_CUB_EXCHANGE(hipify_warp_striped_to_blocked, WarpStripedToBlocked, false)
#undef HIPIFY_CUB_EXCHANGE
#endif
