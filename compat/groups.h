// Cooperative groups' collectives. They stand behind a using-directive, so they don't follow a group into a project's own calls.
#if HIPIFY_AMD_KERNELS
// A group's shuffles call these for what is no number.
#define HIPIFY_OBJECT_SHUFFLE(name, Selector)                                                           \
  template <class Value, class = char[__is_class(Value) || __is_union(Value) || __is_pointer(Value) ? 1 : -1]> \
  __device__ inline Value name(HIPIFY_MAYBE_UNDEF Value value, Selector selector, int lanes) {          \
    return hipify::map_words(value, [=](int word) { return name(word, selector, lanes); });             \
  }
HIPIFY_OBJECT_SHUFFLE(__shfl, int)
HIPIFY_OBJECT_SHUFFLE(__shfl_up, unsigned)
HIPIFY_OBJECT_SHUFFLE(__shfl_down, unsigned)
HIPIFY_OBJECT_SHUFFLE(__shfl_xor, int)
#undef HIPIFY_OBJECT_SHUFFLE

namespace hipify {
template <class Value>
__device__ inline Value read_across_tile(HIPIFY_MAYBE_UNDEF Value value, unsigned bits, unsigned lanes = warpSize) {
  return lanes <= 32 ? read_across(value, bits, lanes) : read_in_wave(value, __lane_id() ^ bits);
}

// An address, or 0 if its type aligns it to 16.
__device__ inline size_t misalignment(const void* address) { return reinterpret_cast<size_t>(address); }
template <class Value, size_t = sizeof(Value)>
__device__ inline size_t misalignment(const Value* address) { return alignof(Value) >= 16 ? 0 : reinterpret_cast<size_t>(address); }
}  // namespace hipify

// A group's shuffles take their distance modulo 32, so that none reads from the other warp of a wave.
#define HIPIFY_IN_WARP(distance, lanes, ...) ((lanes) <= 32 ? (distance) & 31u : (distance)), lanes
#define __shfl_up(value, ...) __shfl_up(value, HIPIFY_IN_WARP(__VA_ARGS__, warpSize, ))
#define __shfl_down(value, ...) __shfl_down(value, HIPIFY_IN_WARP(__VA_ARGS__, warpSize, ))
#define __shfl_xor(...) ::hipify::read_across_tile(__VA_ARGS__)

// From 7.13 on HIP has collectives too, which take a coalesced group for all active lanes of the wave. They get other
// names. The standard library has some of the same words, so it comes first.
#include <functional>
#define HIPIFY_COLLECTIVES(each)                                                                                   \
  each(plus) each(less) each(greater) each(bit_and) each(bit_or) each(bit_xor) each(reduce) each(inclusive_scan) \
  each(exclusive_scan) each(labeled_partition) each(memcpy_async) each(wait) each(wait_prior) HIPIFY_MEMBERS(each)
#define HIPIFY_MEMBERS(each) each(shfl) each(shfl_up) each(shfl_down) each(shfl_xor)
HIPIFY_COLLECTIVES(HIPIFY_SAVE)
#undef plus
#define plus hipify_amd_plus
#undef less
#define less hipify_amd_less
#undef greater
#define greater hipify_amd_greater
#undef bit_and
#define bit_and hipify_amd_bit_and
#undef bit_or
#define bit_or hipify_amd_bit_or
#undef bit_xor
#define bit_xor hipify_amd_bit_xor
#undef reduce
#define reduce hipify_amd_reduce
#undef inclusive_scan
#define inclusive_scan hipify_amd_inclusive_scan
#undef exclusive_scan
#define exclusive_scan hipify_amd_exclusive_scan
#undef labeled_partition
#define labeled_partition hipify_amd_labeled_partition
#undef memcpy_async
#define memcpy_async hipify_amd_memcpy_async
#undef wait
#define wait hipify_amd_wait
#undef wait_prior
#define wait_prior hipify_amd_wait_prior

// ROCm's groups take a shuffled value as a plain parameter, `T var`, and need HIPIFY_MAYBE_UNDEF there. In a member function clang counts
// `this` among the parameters, so the attribute goes on the next one. On the first it would keep the group in scratch memory.
#define HIPIFY_DECLARES_T ~, HIPIFY_MAYBE_UNDEF,
#define HIPIFY_SECOND(first, second, ...) second
#define HIPIFY_IF_DECLARED(...) HIPIFY_SECOND(__VA_ARGS__, , )
#undef shfl
#undef shfl_up
#undef shfl_down
#undef shfl_xor
#define shfl(value, ...) shfl(value, HIPIFY_IF_DECLARED(HIPIFY_DECLARES_##value) __VA_ARGS__)
#define shfl_up(value, ...) shfl_up(value, HIPIFY_IF_DECLARED(HIPIFY_DECLARES_##value) __VA_ARGS__)
#define shfl_down(value, ...) shfl_down(value, HIPIFY_IF_DECLARED(HIPIFY_DECLARES_##value) __VA_ARGS__)
#define shfl_xor(value, ...) shfl_xor(value, HIPIFY_IF_DECLARED(HIPIFY_DECLARES_##value) __VA_ARGS__)
#include <hip/hip_cooperative_groups.h>
HIPIFY_COLLECTIVES(HIPIFY_RESTORE)
#undef HIPIFY_COLLECTIVES
#undef HIPIFY_MEMBERS
#undef HIPIFY_IF_DECLARED
#undef HIPIFY_SECOND
#undef HIPIFY_DECLARES_T
#undef __shfl_xor
#undef __shfl_down
#undef __shfl_up
#undef HIPIFY_IN_WARP

namespace cooperative_groups {
namespace hipify_collectives {
#define HIPIFY_OPERATION(name, expression)                                          \
  template <class Value>                                                            \
  struct name {                                                                     \
    __device__ Value operator()(Value left, Value right) const { return expression; } \
  };
HIPIFY_OPERATION(plus, left + right)
HIPIFY_OPERATION(less, right < left ? right : left)
HIPIFY_OPERATION(greater, left < right ? right : left)
HIPIFY_OPERATION(bit_and, left & right)
HIPIFY_OPERATION(bit_or, left | right)
HIPIFY_OPERATION(bit_xor, left ^ right)
#undef HIPIFY_OPERATION

template <class Group, class Value>
__device__ inline Value read_member(const Group& group, HIPIFY_MAYBE_UNDEF Value value, unsigned member) {
  return hipify::map_words(value, [&](int word) { return group.shfl(word, static_cast<int>(member)); });
}

template <class Group, class Value>
__device__ inline Value read_partner(const Group& group, Value value, unsigned bit) { return read_member(group, value, group.thread_rank() ^ bit); }
template <unsigned Size, class Parent, class Value>
__device__ inline Value read_partner(const thread_block_tile<Size, Parent>&, Value value, unsigned bit) { return hipify::read_across_tile(value, bit, Size); }

template <class Group, class Value, class Operation = plus<Value>>
__device__ inline Value inclusive_scan(const Group& group, HIPIFY_MAYBE_UNDEF Value value, Operation operation = {}) {
  const unsigned self = group.thread_rank();
  for (unsigned gap = 1; gap < group.size(); gap *= 2) {
    const Value earlier = read_member(group, value, self >= gap ? self - gap : self);
    if (self >= gap) value = operation(earlier, value);
  }
  return value;
}

template <class Group, class Value, class Operation = plus<Value>>
__device__ inline Value exclusive_scan(const Group& group, HIPIFY_MAYBE_UNDEF Value value, Operation operation = {}) {
  const unsigned self = group.thread_rank();
  const Value earlier = read_member(group, inclusive_scan(group, value, operation), self ? self - 1 : 0);
  return self ? earlier : Value{};
}

template <class Group, class Value, class Operation>
__device__ inline auto reduce(const Group& group, HIPIFY_MAYBE_UNDEF Value given, Operation operation)
    -> decltype(operation(given, given)) {
  decltype(operation(given, given)) value = given;
  const unsigned members = group.size();
  if (members & (members - 1)) return read_member(group, inclusive_scan(group, value, operation), members - 1);
  for (unsigned bit = members / 2; bit > 0; bit /= 2) {
    value = operation(value, read_partner(group, value, bit));
  }
  return value;
}

// The lanes of the wave that pass the same low bits.
__device__ inline unsigned long long hipify_lanes_alike(unsigned long long value, unsigned bits) {
  unsigned long long lanes = __ballot(true);
  for (unsigned bit = 0; bit < bits; ++bit) {
    const unsigned long long set = __ballot(value >> bit & 1);
    lanes &= value >> bit & 1 ? set : ~set;
  }
  return lanes;
}

// The parts are numbered by their first lanes, or if there are two labels, by those.
struct hipify_part : coalesced_group {
  template <class Group>
  __device__ hipify_part(const Group& group, unsigned long long label, unsigned bits)
      : hipify_part(hipify_lanes_alike(group.shfl(static_cast<int>(__lane_id()), 0), 6), hipify_lanes_alike(label, bits), bits == 1 ? label : -1) {}

 private:
  __device__ hipify_part(unsigned long long parent, unsigned long long alike, int side) : coalesced_group(parent & alike) {
    const unsigned first = __builtin_ctzll(parent & alike);
    const unsigned long long firsts = __ballot(__lane_id() == first) & parent;
    const unsigned count = __builtin_popcountll(firsts), earlier = __builtin_popcountll(firsts & ((1ull << first) - 1));
    coalesced_info.tiled_info.meta_group_size = count;
    coalesced_info.tiled_info.meta_group_rank = side >= 0 && count == 2 ? side : earlier;
  }
};

template <class Group, class Label>
__device__ inline coalesced_group labeled_partition(const Group& group, HIPIFY_MAYBE_UNDEF Label label) {
  return hipify_part(group, (unsigned long long)(label), __is_same(Label, bool) ? 1 : 8 * sizeof(Label));
}

// HIP's `coalesced_threads` spans both warps of a wave.
__device__ inline coalesced_group hipify_coalesced_threads() {
  struct of_lanes : coalesced_group {
    __device__ explicit of_lanes(unsigned long long lanes) : coalesced_group(lanes) {}
  };
  return of_lanes(__ballot(true) & 0xffffffffull << (__lane_id() & 32u));
}

template <size_t Size, class Group>
__device__ inline void copy_pieces(const Group& group, void* target, const void* origin, size_t bytes) {
  typedef char __attribute__((ext_vector_type(Size), may_alias)) Piece;
  const unsigned members = group.size();
#pragma nounroll
  for (size_t at = group.thread_rank(); at < bytes / Size; at += members) static_cast<Piece*>(target)[at] = static_cast<const Piece*>(origin)[at];
}

// The copy is done at once, which its later wait can't tell from an asynchronous one. It takes the widest pieces that fit.
template <class Group, class Target, class Origin>
__device__ inline void memcpy_async(const Group& group, Target* target, const Origin* origin, size_t bytes) {
  const size_t offsets = hipify::misalignment(target) | hipify::misalignment(origin) | bytes;
  if (offsets % 16 == 0) copy_pieces<16>(group, target, origin, bytes);
  else if (offsets % 4 == 0) copy_pieces<4>(group, target, origin, bytes);
  else copy_pieces<1>(group, target, origin, bytes);
}
template <class Group>
__device__ inline void memcpy_async(const Group& group, void* target, const void* origin, size_t bytes) {
  memcpy_async<Group, void, void>(group, target, origin, bytes);
}
template <class Group, class Value>
__device__ inline void memcpy_async(const Group& group, Value* target, size_t room, const Value* origin, size_t count) {
  memcpy_async(group, target, origin, (room < count ? room : count) * sizeof(Value));
}
template <class Group>
__device__ inline void wait(const Group& group) { group.sync(); }
template <unsigned Stages, class Group>
__device__ inline void wait_prior(const Group& group) { group.sync(); }
}  // namespace hipify_collectives
using namespace hipify_collectives;

// HIP's own don't number the parts.
HIPIFY_CORRECTION __device__ coalesced_group binary_partition(const coalesced_group& group, HIPIFY_MAYBE_UNDEF bool side) {
  return hipify_part(group, side, 1);
}
template <unsigned Size, class Parent>
HIPIFY_CORRECTION __device__ coalesced_group binary_partition(const thread_block_tile<Size, Parent>& group, HIPIFY_MAYBE_UNDEF bool side) {
  return hipify_part(group, side, 1);
}

#if HIP_VERSION_MAJOR < 7
// ROCm 6.4's loses the lanes of a wave's second warp.
HIPIFY_CORRECTION __device__ coalesced_group tiled_partition(const coalesced_group& parent, unsigned size) {
  struct tile : coalesced_group {
    __device__ tile(const coalesced_group& parent, unsigned size)
        : coalesced_group(hipify_collectives::labeled_partition(parent, static_cast<unsigned char>(parent.thread_rank() / size))) {
      coalesced_info.tiled_info.meta_group_rank = parent.thread_rank() / size;
      coalesced_info.tiled_info.meta_group_size = (parent.size() + size - 1) / size;
    }
  };
  return tile(parent, size);
}
#endif
}  // namespace cooperative_groups
#elif defined(__CUDACC__)
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#endif

// The members that HIP's grid group lacks.
#if HIPIFY_AMD_KERNELS
__device__ inline dim3 hipify_dim_blocks(const cooperative_groups::grid_group&) { return dim3(gridDim.x, gridDim.y, gridDim.z); }
__device__ inline dim3 hipify_block_index(const cooperative_groups::grid_group&) { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
__device__ inline unsigned long long hipify_num_blocks(const cooperative_groups::grid_group&) { return 1ull * gridDim.x * gridDim.y * gridDim.z; }
__device__ inline unsigned long long hipify_block_rank(const cooperative_groups::grid_group&) {
  return blockIdx.x + (blockIdx.y + 1ull * blockIdx.z * gridDim.y) * gridDim.x;
}
#elif !HIPIFY_AMD && !defined(hipify_block_rank)
#define hipify_block_index(grid) (grid).block_index()
#define hipify_block_rank(grid) (grid).block_rank()
#define hipify_dim_blocks(grid) (grid).dim_blocks()
#define hipify_num_blocks(grid) (grid).num_blocks()
#endif
