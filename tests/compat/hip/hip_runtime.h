// A CPU model of one wave, standing in for ROCm's header. Each lane is a coroutine. A cross-lane
// operation suspends its lane, and runs once for all the lanes that wait on the same branch.
#pragma once
#include <math.h>
#include <ucontext.h>

#include <cstdint>
#include <functional>
#include <vector>

#include "hip_runtime_api.h"

#define __device__
#define __host__

namespace wave {
struct Lane {
  ucontext_t context;
  std::vector<char> stack = std::vector<char>(1 << 16);
  bool is_done = false;
  // A test says which side of a branch a lane is on. The lower number runs first.
  int branch = 0;
  int offered = 0, source = 0, read = 0;
  std::uint64_t ballot = 0;
};

// What a lane reads from one that is not running. Real hardware promises nothing either.
constexpr int poison = 0x0badf00d;

inline std::vector<Lane> lanes;
inline unsigned current, width;
inline ucontext_t scheduler;
inline std::function<void()> kernel;

inline void take_branch(int branch) { lanes[current].branch = branch; }

inline Lane& exchange(int offered, int source) {
  Lane& lane = lanes[current];
  lane.offered = offered;
  lane.source = source;
  swapcontext(&lane.context, &scheduler);
  return lane;
}

// Runs a kernel on the first `threads` lanes of a wave.
inline void run(unsigned wave_width, unsigned threads, std::function<void()> body) {
  width = wave_width;
  kernel = body;
  lanes = std::vector<Lane>(threads);
  for (current = 0; current < threads; ++current) {
    Lane& lane = lanes[current];
    getcontext(&lane.context);
    lane.context.uc_stack = {lane.stack.data(), 0, lane.stack.size()};
    lane.context.uc_link = &scheduler;
    makecontext(&lane.context, [] { kernel(), lanes[current].is_done = true; }, 0);
    swapcontext(&scheduler, &lane.context);
  }
  for (;;) {
    int branch = INT32_MAX;
    for (const Lane& lane : lanes) branch = !lane.is_done && lane.branch < branch ? lane.branch : branch;
    if (branch == INT32_MAX) return;
    std::uint64_t running = 0, ballot = 0;
    for (unsigned id = 0; id < threads; ++id) {
      if (lanes[id].is_done || lanes[id].branch != branch) continue;
      running |= 1ull << id;
      ballot |= std::uint64_t(lanes[id].offered != 0) << id;
    }
    for (Lane& lane : lanes) {
      const unsigned source = lane.source % width;
      lane.read = running >> source & 1 ? lanes[source].offered : poison;
      lane.ballot = ballot;
    }
    for (current = 0; current < threads; ++current) {
      if (running >> current & 1) swapcontext(&scheduler, &lanes[current].context);
    }
  }
}
}  // namespace wave

inline unsigned __lane_id() { return wave::current; }
inline unsigned long long __ballot(int predicate) { return wave::exchange(predicate, 0).ballot; }
inline int wave_bpermute(int address, int word) { return wave::exchange(word, address >> 2).read; }
#define __builtin_amdgcn_ds_bpermute wave_bpermute
#define __builtin_amdgcn_wave_barrier() wave::exchange(0, 0)
#define __builtin_amdgcn_fence(order, scope) __atomic_thread_fence(order)

inline struct { unsigned x, y, z; } threadIdx, blockDim;
struct char4 { signed char x, y, z, w; };
struct uchar4 { unsigned char x, y, z, w; };
struct short2 { short x, y; };
struct ushort2 { unsigned short x, y; };
struct __half { unsigned short bits; };
