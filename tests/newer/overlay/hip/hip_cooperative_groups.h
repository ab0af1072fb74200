// HIP 7.13 and 7.15 add collectives. They don't keep to 32 lanes, so here they are deleted, and a call of one is an error.
#pragma once
#include_next <hip/hip_cooperative_groups.h>
#include <functional>
#include <type_traits>

namespace cooperative_groups {
template <class T> struct plus {};
template <class T> struct less {};
template <class T> struct greater {};
template <class T> struct bit_and {};
template <class T> struct bit_or {};
template <class T> struct bit_xor {};

template <class G, class T, class F> __device__ T reduce(const G&, T&&, F&&) = delete;
template <class G, class T, class F> __device__ T inclusive_scan(const G&, T&&, F&&) = delete;
template <class G, class T, class F> __device__ T exclusive_scan(const G&, T&&, F&&) = delete;
template <class G, class T> __device__ T inclusive_scan(const G&, T&&) = delete;
template <class G, class T> __device__ T exclusive_scan(const G&, T&&) = delete;
template <class G, class T, class N> __device__ void memcpy_async(const G&, T*, const T*, const N&) = delete;
template <class G, class T, class N, class M> __device__ void memcpy_async(const G&, T*, const N&, const T*, const M&) = delete;

// A shuffle with no width, which the port's macros must take too.
__device__ inline int from_lane_below(int number) { return __shfl_up(number, 1); }
}  // namespace cooperative_groups
