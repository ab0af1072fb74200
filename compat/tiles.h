// Tiles of several warps. HIP's end at a wave, and ROCm 7 lets one of 64 threads compile for a wave of 32. These meet in shared memory.
#if HIPIFY_AMD_KERNELS
namespace cooperative_groups {
// A tile has shared memory of its own, as CUDA's have from capability 8.0 on.
template <unsigned MostThreads = 1024>
struct block_tile_memory {};
template <unsigned MostThreads>
__device__ inline thread_block this_thread_block(block_tile_memory<MostThreads>&) { return this_thread_block(); }

template <unsigned Size>
class hipify_wide_tile {
  unsigned rank_in_parent, tiles_in_parent;

  __device__ static unsigned in_block() { return this_thread_block().thread_rank(); }
  // How many times the tile's threads have come to a barrier.
  __device__ static unsigned* arrivals() {
    static __shared__ unsigned counts[1024 / Size];
    return counts + in_block() / Size;
  }

  // HIP's smaller tiles take their parent as a block.
  template <unsigned, class> friend class thread_block_tile;
  __device__ operator thread_block() const { return this_thread_block(); }

 public:
  template <class Parent>
  __device__ hipify_wide_tile(const Parent& parent, int) : rank_in_parent(parent.thread_rank() / Size), tiles_in_parent((parent.size() + Size - 1) / Size) {
    parent.sync();
    if (thread_rank() == 0) *arrivals() = 0;
    parent.sync();
  }

  __device__ static constexpr unsigned size() { return Size; }
  __device__ static constexpr unsigned num_threads() { return Size; }
  __device__ static unsigned thread_rank() { return in_block() % Size; }
  __device__ unsigned meta_group_rank() const { return rank_in_parent; }
  __device__ unsigned meta_group_size() const { return tiles_in_parent; }

  __device__ static void sync() {
    const unsigned round = __scoped_atomic_fetch_add(arrivals(), 1u, __ATOMIC_ACQ_REL, __MEMORY_SCOPE_WRKGRP) / Size;
    while (__scoped_atomic_load_n(arrivals(), __ATOMIC_ACQUIRE, __MEMORY_SCOPE_WRKGRP) / Size == round) __builtin_amdgcn_s_sleep(1);
    __builtin_amdgcn_wave_barrier();
  }

  // One lane of each warp gives its value, and `take(warp, value)` gets each in turn.
  template <class Value, class Take>
  __device__ static void hipify_gather(const Value& own, unsigned lane, Take take) {
    static __shared__ char slots[32][sizeof(Value)] __attribute__((aligned(alignof(Value))));
    if (thread_rank() % 32 == lane) __builtin_memcpy(slots[in_block() / 32], static_cast<const void*>(&own), sizeof own);
    sync();
    for (unsigned warp = 0; warp < Size / 32; ++warp) take(warp, *reinterpret_cast<const Value*>(slots[in_block() / Size * (Size / 32) + warp]));
    sync();
  }

  // As in CUDA, all threads name the same member.
  template <class Value>
  __device__ Value shfl(Value value, unsigned member) const {
    hipify_gather(value, member % 32, [&](unsigned warp, const Value& given) { if (warp == member % Size / 32) value = given; });
    return value;
  }
  __device__ int any(int holds) const {
    int found = 0;
    hipify_gather(unsigned(__ballot(holds) >> (__lane_id() & 32)), 0, [&](unsigned, unsigned lanes) { found |= lanes != 0; });
    return found;
  }
  __device__ int all(int holds) const { return !any(!holds); }

  template <class Value, class Operation>
  __device__ static Value hipify_sum(Value value, Operation operation) {
    value = reduce(tiled_partition<32>(this_thread_block()), value, operation);
    hipify_gather(value, 0, [&](unsigned warp, const Value& given) { value = warp ? operation(value, given) : given; });
    return value;
  }
  template <bool IsInclusive, class Value, class Operation>
  __device__ static Value hipify_scan(Value value, Operation operation) {
    const auto warp = tiled_partition<32>(this_thread_block());
    const unsigned lane = warp.thread_rank(), own = thread_rank() / 32;
    Value earlier = value = inclusive_scan(warp, value, operation);
    hipify_gather(value, 31, [&](unsigned other, const Value& given) { if (other < own) earlier = other ? operation(earlier, given) : given; });
    if (own) value = operation(earlier, value);
    if (IsInclusive) return value;
    value = read_member(warp, value, lane ? lane - 1 : 0);
    return lane ? value : own ? earlier : Value{};
  }
};

#define HIPIFY_WIDE_TILE(size)                                                                                              \
  template <class Parent>                                                                                                   \
  class thread_block_tile<size, Parent> : public hipify_wide_tile<size> {                                                   \
    using hipify_wide_tile<size>::hipify_wide_tile;                                                                         \
  };                                                                                                                        \
  template <>                                                                                                               \
  class thread_block_tile<size, void> : public hipify_wide_tile<size> {                                                     \
   public:                                                                                                                  \
    template <class Parent>                                                                                                 \
    __device__ thread_block_tile(const thread_block_tile<size, Parent>& tile) : hipify_wide_tile<size>(tile) {}             \
  };                                                                                                                        \
  template <unsigned Size, class Parent, class = char[Size == size ? 1 : -1], char (*)[size] = nullptr>                     \
  HIPIFY_CORRECTION __device__ thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) { return {parent, 0}; } \
  namespace hipify_collectives {                                                                                            \
  template <class Parent, class Value, class Operation>                                                                     \
  __device__ inline auto reduce(const thread_block_tile<size, Parent>& tile, Value value, Operation operation)              \
      -> decltype(operation(value, value)) {                                                                                \
    return tile.template hipify_sum<decltype(operation(value, value))>(value, operation);                                   \
  }                                                                                                                         \
  template <class Parent, class Value, class Operation = plus<Value>>                                                       \
  __device__ inline Value inclusive_scan(const thread_block_tile<size, Parent>& tile, Value value, Operation operation = {}) { \
    return tile.template hipify_scan<true>(value, operation);                                                               \
  }                                                                                                                         \
  template <class Parent, class Value, class Operation = plus<Value>>                                                       \
  __device__ inline Value exclusive_scan(const thread_block_tile<size, Parent>& tile, Value value, Operation operation = {}) { \
    return tile.template hipify_scan<false>(value, operation);                                                              \
  }                                                                                                                         \
  }
#if HIPIFY_WAVE_SIZE == 32
HIPIFY_WIDE_TILE(64)
#endif
HIPIFY_WIDE_TILE(128)
HIPIFY_WIDE_TILE(256)
HIPIFY_WIDE_TILE(512)
#undef HIPIFY_WIDE_TILE
}  // namespace cooperative_groups
#endif
